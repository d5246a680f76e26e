#include "operator/sparse.hpp"

#include "base/error_model.hpp"
#include "summary/summarize.hpp"

namespace scree::core {
namespace {

// The share of a column's sum of squares that its mean has, when that is kMildSparseOffset times its deviation.
constexpr double kMildShare = 1 - 1 / (1 + square(kMildSparseOffset));

// sum(w x) and sum(w x^2) over a column's entries, in units of a power of two that follows the greatest. Counts repeat,
// and so do their roundings, so each sum keeps what it loses.
struct ColumnSums {
  double unit = 1 / kTiny;
  double sum = 0;
  double sum_low = 0;
  double squares = 0;
  double squares_low = 0;

  void make_room(double new_unit) {
    const double ratio = new_unit / std::exchange(unit, new_unit);
    for (double *part : {&sum, &sum_low, &squares, &squares, &squares_low, &squares_low}) *part *= ratio;
  }

  void add_terms(double to_sum, double to_squares) {
    double lost = 0;
    two_sum(sum, to_sum, sum, lost);
    sum_low += lost;
    two_sum(squares, to_squares, squares, lost);
    squares_low += lost;
  }

  void add(double value, double weight) {
    if (std::abs(value) * unit > 0x1p40) make_room(1 / power_of_two(std::abs(value)));
    add_terms(value * unit * weight, square(value * unit) * weight);
  }

  void merge(ColumnSums other) {
    make_room(std::min(unit, other.unit));
    other.make_room(unit);
    add_terms(other.sum + other.sum_low, other.squares + other.squares_low);
  }
};

// Calls add(the worker's state for the column, value, row) for every entry, and returns the workers' states.
template <class State, class Add>
auto for_each_entry(const Compressed &matrix, Job &job, Add add) {
  struct Worker {
    std::vector<State> columns;
    Compressed::Scratch scratch;
  };
  const LineBlocks blocks(matrix);
  const Index columns = matrix.by_rows() ? matrix.line_length() : matrix.lines();
  const double entries = real(matrix.entries());
  job.step(100 * entries);
  return job.run_with(
      Workers(job.threads, 100 * entries, 5 * real(columns), entries).count, blocks.count(),
      [&] { return Worker{std::vector<State>(columns), {}}; },
      [&](Worker &worker, Index block) {
        const Range range = blocks.lines(block);
        const simd::Lines lines = matrix.load(range.first, range.count, worker.scratch);
        for (Index i = 0; i < range.count; ++i) {
          for (Index entry = lines.offsets[i]; entry < lines.offsets[i + 1]; ++entry) {
            const Index index = lines.indices[entry] - lines.origin;
            const auto [row, col] =
                matrix.by_rows() ? std::pair(range.first + i, index) : std::pair(index, range.first + i);
            add(worker.columns[col], lines.values[entry], row);
          }
        }
      });
}

// For each feature, with the weights as shares of the greatest.
std::vector<ColumnSums> column_sums(const Sample &sample, Job &job) {
  Vector weights(sample.x.rows());
  const Range rows = sample.row_range();
  for (Index i = 0; i < rows.count; ++i) weights[rows[i]] = sample.weight(rows[i]) / sample.heaviest();
  const auto parts =
      for_each_entry<ColumnSums>(*sample.x.sparse(), job, [&](ColumnSums &sums, double value, Index row) {
        if (weights[row] > 0) sums.add(value, weights[row]);
      });
  std::vector<ColumnSums> total(sample.features());
  for (Index j = 0; j < sample.features(); ++j) {
    for (const auto &part : parts) total[j].merge(part->columns[sample.column_range()[j]]);
    if (!std::isfinite(total[j].squares)) sample.fail_on(rows);
  }
  return total;
}

}  // namespace

// Measured beside dgemm: a fused product takes 200 flops' time for an entry, and a Gram matrix 100 for a pair of them.
void set_sparse_costs(Traits &traits, double entries) {
  const double longer = real(traits.length(other(traits.short_side)));
  traits.pass_cost = 200 * entries + 1000 * longer;
  traits.gram_cost = 100 * entries * (1 + entries / longer / 2);
  traits.has_copy = traits.has_copy && real(traits.rows) * real(traits.cols) <= std::max(0x1p22, 4 * entries);
}

std::vector<Index> nearly_full_columns(const Sample &sample) {
  Job job(kOneThread);
  const auto parts = for_each_entry<Index>(*sample.x.sparse(), job, [](Index &count, double, Index) { ++count; });
  std::vector<Index> full;
  for (Index j = 0; !parts.empty() && j < sample.features(); ++j) {
    if (real(parts[0]->columns[j]) > kMildShare * real(sample.rows())) full.push_back(j);
  }
  return full;
}

// The columns whose means would cancel, and the targets, are measured as dense ones.
Summary SparseOperator::local_norms(Job &job) {
  const Sample &data = *sample();
  const std::vector<ColumnSums> sums = column_sums(data, job);
  double weight = 0;
  for (Index i = 0; i < data.rows(); ++i) weight += data.weight(data.row_range()[i]) / data.heaviest();
  std::vector<Index> dense;
  for (Index j = 0; j < data.features(); ++j) {
    if (!(square(sums[j].sum) <= kMildShare * weight * sums[j].squares)) dense.push_back(j);
  }
  const Summary part = summarize(data.with_features(dense), Form::norms, job);
  for (Index k = 0; k < data.targets(); ++k) dense.push_back(data.features() + k);

  Summary whole(data.features(), data.targets(), Form::norms);
  std::tie(whole.totals, whole.epsilon) = std::tie(part.totals, part.epsilon);
  weight = part.totals.weight / data.heaviest();
  for (Index j = 0; j < data.features() && data.rows() > 0; ++j) {
    const auto [unit, high, low, squares, squares_low] = sums[j];
    const double size = std::sqrt(data.heaviest()) / unit;
    if (!std::isfinite(size)) fail_on_spread();
    whole.mean[j] = (high + low) / weight / unit;
    whole.magnitude[j] = power_of_two(size);
    whole.squares[j] = (squares + squares_low - square(high + low) / weight) * square(size / whole.magnitude[j]);
  }
  for (const auto moment : {&Summary::mean, &Summary::mean_low, &Summary::magnitude, &Summary::squares}) {
    for (Index i = 0; i < std::ssize(dense); ++i) (whole.*moment)[dense[i]] = (part.*moment)[i];
  }
  return whole;
}

const SparseProduct &SparseOperator::product(Job &job) {
  const Standardized &data = z(job);
  if (product_) return *product_;
  const Standardization &found = standardization(job);
  std::vector<Index> full;
  for (Index j = 0; j < found.features; ++j) {
    const double offset = std::abs(found.to_z(j, found.mean[j])) * std::sqrt(found.weight);
    if (offset > kMildSparseOffset * found.norm[j] / found.size) full.push_back(j);
  }
  return product_.emplace(data, std::move(full), data.sample.row_picks || data.sample.column_picks);
}

void SparseOperator::forget() {
  product_.reset();
  DenseOperator::forget();
}

Matrix<> SparseOperator::local_gram(Precision /*precision*/, Job &job) {
  const Index targets = traits.is_tall() ? sample()->targets() : 0;
  Matrix<> gram = product(job).gram(traits.short_side, targets, job);
  if (targets > 0)
    lapack::copy(product(job).times(Side::rows, this->targets(job), job), gram.col_range(gram.rows, targets));
  return gram;
}

double SparseOperator::gram_epsilon(Precision /*precision*/) const { return kSparseGramEpsilon; }

Matrix<> SparseOperator::local_times(Side side, In<> w, Precision /*precision*/, Job &job) {
  return product(job).times(side, w, job);
}

Matrix<> SparseOperator::local_normal_times(In<> w, Precision /*precision*/, Job &job) {
  return product(job).normal_times(traits.iteration_side, w, job);
}

double SparseOperator::local_offset(Precision /*precision*/, Job &job) { return product(job).offset(); }

}  // namespace scree::core

#include "models/hat_rows.hpp"

#include "factor/summarize.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

// Below this gap, 1 - sum(u^2) has lost digits. The leverages sum to the rank, so few rows can be that high.
constexpr double kLeastPlainGap = 0.05;

struct HighRow {
  Index position;
  double gap;
  Vector u;  // with the intercept's coordinate last
  Vector residual;
};

// Least squares, a block of rows at a time.
class Blocks {
 public:
  struct Worker {
    Panels<double>::Scratch x;
    Panels<double>::Scratch y;
    Matrix<> u;  // with the intercept's coordinate last
    Matrix<> residual;
    Vector gap;
    std::vector<HighRow> high = {};
    Matrix<> sums = {};
  };

  Blocks(const Sample &sample, const RidgeSpectrum &spectrum)
      : sample_(sample),
        spectrum_(spectrum),
        rank_(spectrum.filter.rank()),
        x_(sample, sample.x, spectrum.frame.feature_transform(sample), Cut::rows,
           spectrum.has_u() ? 128 : std::min<Index>(product_height(sample.features(), sizeof(double)), 256)),
        y_(sample, sample.y, spectrum.frame.target_transform(sample), Cut::rows, x_.height()),
        minus_c_(Matrix<>::of(
            rank_, sample.targets(), [&](Index j, Index k) { return -spectrum.row_c()(j, k); }, Layout::rows)) {
    if (spectrum.has_u()) return;
    const auto entry = [&](Index i, Index j) {
      return spectrum.v(i, j) * (spectrum.frame.size / spectrum.filter.d[j]);
    };
    to_u_ = Matrix<>::of(sample.features(), rank_, entry, Layout::rows);
  }

  Index count() const { return x_.count(); }

  Worker worker() const {
    return {spectrum_.has_u() ? Panels<double>::Scratch{} : x_.scratch(), y_.scratch(),
            Matrix<>::block_of_rows(x_.height(), rank_ + 1),
            Matrix<>::unset(x_.height(), sample_.targets(), Layout::rows), Vector(x_.height())};
  }

  // Fills the worker's u and, in its residual, y.
  RowRange load_u_and_y(Index block, Worker &worker) const {
    const RowRange rows = sample_.range(x_.first(block), x_.height());
    const View<double> u = worker.u.block(0, 0, rows.count, rank_);
    if (spectrum_.has_u()) {
      lapack::copy(spectrum_.u.row_range(rows.first, rows.count), u);
    } else {
      lapack::multiply<double>(x_.get(block, worker.x), to_u_, u, {.ahead = x_.after(block)});
    }
    for (Index i = 0; i < rows.count; ++i) {
      worker.u(i, rank_) = spectrum_.frame.centered ? std::sqrt(sample_.weight(rows[i]) / spectrum_.frame.weight) : 0;
    }
    if (!spectrum_.correction.empty()) {
      lapack::copy(lapack::product(worker.u.row_range(0, rows.count), spectrum_.correction, kOneThread, Layout::rows),
                   u);
    }
    lapack::copy(y_.get(block, worker.y), worker.residual.row_range(0, rows.count));
    return rows;
  }

  HatBlock load(Index block, Worker &worker) const {
    const RowRange rows = load_u_and_y(block, worker);
    const In<> u = worker.u.block(0, 0, rows.count, rank_);
    const View<double> residual = worker.residual.row_range(0, rows.count);
    const HatBlock loaded{rows, u, Values(worker.gap).first(rows.count), residual, spectrum_.spare() == 0};
    if (loaded.saturated) {
      residual.fill([](Index, Index) { return 0; });
      return loaded;
    }

    lapack::multiply<double>(u, minus_c_, residual, {.accumulate = true});
    for (Index i = 0; i < rows.count; ++i) {
      const double *const row = worker.u.at(i, 0);
      double leverage = 0;
#pragma omp simd reduction(+ : leverage)
      for (Index j = 0; j <= rank_; ++j) leverage += square(row[j]);
      worker.gap[i] = 1 - leverage;
    }
    return loaded;
  }

 private:
  const Sample &sample_;
  const RidgeSpectrum &spectrum_;
  Index rank_;
  Panels<double> x_;
  Panels<double> y_;
  Matrix<> minus_c_;
  Matrix<> to_u_;
};

// What add(worker, block) adds to the workers' sums, over all blocks and ranks.
template <class Add>
Matrix<> sum_over_blocks(const Blocks &blocks, Index rows, Index cols, int workers, Job &job, Add add) {
  const auto make = [&] {
    Blocks::Worker worker = blocks.worker();
    worker.sums = Matrix<>(rows, cols);
    return worker;
  };
  Matrix<> sums(rows, cols);
  for (const auto &part : job.run_with(workers, blocks.count(), make, add)) add_to(sums, part->sums);
  job.peers.sum(sums.flat());
  return sums;
}

// The error in each column of u. That of a Gram matrix grows with the square, up to what its test lets through.
Vector errors_in_u(const RidgeSpectrum &spectrum) {
  Vector errors = spectrum.amplification;
  for (double &error : errors) error = 16 * kEpsilon * std::max(error, std::min(square(error), 1e5));
  return errors;
}

// For each high row i, the sums over the other rows k of P_ik^2 and of P_ik residual_k, where P is the projection of
// least squares. As P^2 = P and P residual = 0, they are h gap and -h residual_i, free of cancellation.
Matrix<> sums_over_other_rows(const Blocks &blocks, const std::vector<HighRow> &high, const RidgeSpectrum &spectrum,
                              int workers, Job &job) {
  const Index mine = std::ssize(high);
  const Index offset = job.peers.before(mine);
  const Index count = -job.peers.least(-(offset + mine));
  const Index targets = spectrum.c.cols;
  if (count == 0) return {};
  const Matrix<> all_high(spectrum.filter.rank() + 1, count, Layout::rows);
  all_high.col_range(offset, mine).fill([&](Index j, Index i) { return high[i].u[j]; });
  job.peers.sum(all_high.flat());

  const Matrix<> sums =
      sum_over_blocks(blocks, count, 1 + targets, workers, job, [&](Blocks::Worker &worker, Index block) {
        const HatBlock rows = blocks.load(block, worker);
        const Matrix<> p = lapack::product(worker.u.row_range(0, rows.rows.count), all_high, kOneThread, Layout::rows);
        for (Index i = 0; i < mine; ++i) {
          const Index row = high[i].position - rows.rows.first;
          if (row >= 0 && row < p.rows) p(row, offset + i) = 0;
        }
        add_squares(p, worker.sums.flat().first(count));
        lapack::multiply<double>(p.transposed(), rows.residual, worker.sums.col_range(1, targets),
                                 {.accumulate = true});
      });

  return Matrix<>::copy_of(sums.row_range(offset, mine));
}

// The least sqrt(lambda) at which `holds(lambda)` is true, given that it stays so for greater ones.
template <class Holds>
double first_root_where(const Filter &filter, Holds holds) {
  if (filter.rank() == filter.free) return kInfinity;
  double low = filter.d.back() / 2;
  double high = std::min(filter.d[filter.free] * 1e4, 1e150);
  if (!holds(square(high))) return kInfinity;
  while (high > 1.5 * low) {
    const double middle = std::sqrt(low) * std::sqrt(high);
    (holds(square(middle)) ? high : low) = middle;
  }
  return high;
}

// Uses a high row with its refined gap, or with a gap of exactly 0 where it cannot be told from that.
void use_high_row(HighRow row, In<> sums, const Sample &sample, const RidgeSpectrum &spectrum, Values errors,
                  const std::function<void(int, const HatBlock &)> &use) {
  const Filter &filter = spectrum.filter;
  const std::span<double> u = std::span(row.u).first(filter.rank());
  const double worst = std::max(errors.empty() ? 0 : std::ranges::max(errors), 16 * kEpsilon);
  const double error = worst * std::sqrt(1 + real(filter.rank()));
  const double leverage = 1 - row.gap;
  const double gap = sums(0, 0) / leverage;
  const bool saturated = gap <= square(error);
  const auto refine = [&](bool to_zero) {
    row.gap = to_zero ? 0 : gap;
    for (Index k = 0; k < std::ssize(row.residual); ++k) row.residual[k] = to_zero ? 0 : -sums(0, 1 + k) / leverage;
  };

  double switch_at = kInfinity;
  if (saturated && gap > square(16 * kEpsilon)) {
    // A small gap may be rounding only while lambda lets the directions that blur it count.
    refine(false);
    switch_at = first_root_where(filter, [&](double lambda) {
      double blur = 0;
      for (Index j = 0; j < filter.rank(); ++j) blur = std::max(blur, errors[j] * (1 - filter.loss(j, lambda)));
      return square(blur * error / worst) < gap;
    });
  }
  HatBlock block{sample.range(row.position, 1),
                 as_column(u).transposed(),
                 {&row.gap, 1},
                 as_column(row.residual).transposed(),
                 false,
                 true,
                 switch_at};
  if (switch_at < kInfinity) use(0, block);

  refine(saturated);
  // A row that only an unpenalised column fits has no prediction without it: 0 / 0.
  if (saturated && filter.free > 0 && norm_of(u.subspan(filter.free)) <= error)
    std::ranges::fill(u.subspan(filter.free), 0);
  block.saturated = saturated;
  block.above = -1;
  block.up_to = switch_at;
  use(0, block);
}

}  // namespace

void prepare_hat_rows(const Sample &sample, RidgeSpectrum &spectrum, Job &job) {
  const Index rank = spectrum.filter.rank();
  if (spectrum.has_u() || rank == 0) return;
  if (spectrum.spare() > rank && std::ranges::max(spectrum.amplification) <= 1e4) return;

  const Blocks blocks(sample, spectrum);
  const Index targets = sample.targets();
  const Matrix<> sums =
      sum_over_blocks(blocks, rank + 1, rank + 1 + targets, hat_workers(sample, spectrum, 0, job.threads), job,
                      [&](Blocks::Worker &worker, Index block) {
                        const Index rows = blocks.load_u_and_y(block, worker).count;
                        const In<> u = worker.u.row_range(0, rows);
                        lapack::gram<double>(u, worker.sums.col_range(0, rank + 1), {.accumulate = true});
                        lapack::multiply<double>(u.transposed(), worker.residual.row_range(0, rows),
                                                 worker.sums.col_range(rank + 1, targets), {.accumulate = true});
                      });
  // Cholesky QR, after taking out the intercept's direction, which is exact.
  const Matrix<> r = Matrix<>::of(
      rank, rank, [&](Index i, Index j) { return i <= j ? sums(i, j) - sums(i, rank) * sums(j, rank) : 0; });
  require(lapack::cholesky(r, job.threads), SCREE_ERROR_CONVERGENCE,
          "the left singular vectors could not be made orthonormal");
  spectrum.correction = Matrix<>::of(
      rank + 1, rank, [&](Index i, Index j) { return i < rank ? real(i == j ? 1 : 0) : -sums(j, rank); }, Layout::rows);
  lapack::solve_upper_transposed(r, spectrum.correction.transposed(), job.threads);
  spectrum.corrected_c =
      lapack::product(spectrum.correction.transposed(), sums.col_range(rank + 1, targets), job.threads);
}

double hat_loss(const Filter &filter, Index j, double lambda, bool saturated) {
  if (!saturated || filter.used < filter.rank()) return filter.loss(j, lambda);
  const double root = std::sqrt(lambda);
  return j < filter.free ? 0 : square(std::hypot(filter.d.back(), root) / std::hypot(filter.d[j], root));
}

int hat_workers(const Sample &sample, const RidgeSpectrum &spectrum, Index lambdas, Threads threads) {
  const double per_row =
      real(spectrum.filter.rank() + 8) * (real(sample.features()) + real(lambdas) * real(sample.targets() + 1));
  return threads.for_work(2 * real(sample.rows()) * per_row);
}

void for_each_hat_block(const Sample &sample, const RidgeSpectrum &spectrum, int workers, Job &job,
                        const std::function<void(int, const HatBlock &)> &use) {
  const Blocks blocks(sample, spectrum);
  const Index rank = spectrum.filter.rank();
  std::vector<std::optional<Blocks::Worker>> states(workers);
  job.run(workers, blocks.count(), [&](int id, Index block) {
    std::optional<Blocks::Worker> &state = states[id];
    if (!state) state = blocks.worker();
    Blocks::Worker &worker = *state;
    const HatBlock loaded = blocks.load(block, worker);
    for (Index i = 0; i < loaded.rows.count && !loaded.saturated; ++i) {
      if (worker.gap[i] >= kLeastPlainGap) continue;
      const std::span u(worker.u.at(i, 0), rank + 1);
      const std::span residual(worker.residual.at(i, 0), worker.residual.cols);
      worker.high.push_back({loaded.rows.first + i,
                             std::exchange(worker.gap[i], 1),
                             {u.begin(), u.end()},
                             {residual.begin(), residual.end()}});
      std::ranges::fill(u, 0);
      std::ranges::fill(residual, 0);
    }
    use(id, loaded);
  });

  std::vector<HighRow> high;
  for (std::optional<Blocks::Worker> &state : states) {
    if (state) std::ranges::move(state->high, std::back_inserter(high));
  }
  const Matrix<> sums = sums_over_other_rows(blocks, high, spectrum, workers, job);
  const Vector errors = errors_in_u(spectrum);
  for (Index i = 0; i < std::ssize(high); ++i) {
    use_high_row(std::move(high[i]), sums.row_range(i, 1), sample, spectrum, errors, use);
  }
}

}  // namespace scree::core

#include "ridge/cv/folds.hpp"

#include "factor/plan.hpp"
#include "summary/summarize.hpp"

namespace scree::core {
namespace {

enum Size : std::uint8_t { kRows, kWeight };

}  // namespace

Folds::Folds(const Sample &sample, const Traits &traits, Preparation preparation, Needs needs,
             const Partition &partition, Job &job)
    : sample_(sample),
      preparation_(std::move(preparation)),
      needs_(needs),
      partition_(partition),
      job_(job),
      sizes_(count(), 2) {
  needs_.regression->residuals = false;
  for (Index fold = 0; fold < count(); ++fold) {
    sizes_(fold, kRows) = real(std::ssize(partition_.folds[fold]));
    for (const Index row : partition_.folds[fold]) sizes_(fold, kWeight) += sample.weight(row);
  }
  sample.row_peers.sum(sizes_.flat());

  // Tall data is read once if each fold is summarised, and a training set is a merge of the others. A few short folds
  // cost less to read again, and so do many short ones than a triangle for each would to hold.
  const double triangle_rows = real(count()) * real(traits.cols);
  const bool has_few_short_folds =
      count() <= 8 && 2 * triangle_rows > real(traits.rows) && !partition_.has_always_training;
  by_summaries_ = traits.is_tall() && !traits.splits_shorter_side() && !needs.plain_gesdd && !has_few_short_folds;
  keeps_summaries_ = by_summaries_ && !partition_.has_always_training && triangle_rows <= real(traits.rows) &&
                     triangle_rows * real(traits.cols + sample.targets()) <= 0x1p25;
  // Merging a training set's triangles takes about as long as its eigenproblem.
  gram_cost_ = traits.gram_cost;
  fold_cost_ = eigen_cost(traits.order(), true) + (by_summaries_ ? eigen_cost(traits.order(), true) : gram_cost_);
}

double Folds::tested_weight() const {
  double sum = 0;
  for (Index fold = first_tested(); fold < count(); ++fold) sum += sizes_(fold, kWeight);
  return sum;
}

std::vector<Index> Folds::rows_of(Index first, Index end, std::vector<Index> also) const {
  for (Index fold = first; fold < end; ++fold)
    also.insert(also.end(), partition_.folds[fold].begin(), partition_.folds[fold].end());
  std::ranges::sort(also);
  return also;
}

Summary Folds::summary_of(std::vector<Index> rows) {
  return merged(triangular_summary(sample_.with_rows(std::move(rows)), job_), sample_.row_peers, job_.threads);
}

Summary Folds::summary_of(Index first, Index end) {
  if (!keeps_summaries_) return summary_of(rows_of(first, end));
  Summary total(sample_.features(), sample_.targets(), Form::triangular);
  for (Index fold = first; fold < end; ++fold) {
    if (!summaries_.contains(fold)) summaries_.emplace(fold, summary_of(partition_.folds[fold]));
    total.merge(summaries_.at(fold), job_.threads);
  }
  return total;
}

std::unique_ptr<Operator> Folds::merged_operator() {
  if (!keeps_summaries_) return nullptr;
  for (Index fold = 0; fold < count(); ++fold) {
    const Job::Section section(job_, gram_cost_ / real(count()),
                               gram_cost_ * real(count() - fold - 1) / real(count()) + fold_cost_);
    summaries_.emplace(fold, summary_of(partition_.folds[fold]));
  }
  return operator_of(summary_of(0, count()), preparation_, job_.threads);
}

void Folds::visit_summary(Index fold, const Summary &training, const Visitor &use) {
  const Job::Section section(job_, fold_cost_, real(count() - fold - 1) * fold_cost_);
  const std::unique_ptr<Operator> z = operator_of(training, preparation_, job_.threads);
  use(fold, sample_, RidgeSpectrum(*z, needs_, job_));
}

// `outside` summarises the rows not in the folds [first, end). Halving keeps the merges at K log K, and the memory at
// log K.
void Folds::visit_by_halves(Index first, Index end, const Summary &outside, const Visitor &use) {
  if (end - first == 1) return visit_summary(first, outside, use);
  const Index middle = (first + end) / 2;
  for (const auto &[from, to, other_from, other_to] :
       {std::array{first, middle, middle, end}, std::array{middle, end, first, middle}}) {
    Summary wider = summary_of(other_from, other_to);
    wider.merge(outside, job_.threads);
    visit_by_halves(from, to, wider, use);
  }
}

void Folds::visit_by_rows(const Sample &sample, const Preparation &preparation, const Visitor &use) {
  for (Index fold = first_tested(); fold < count(); ++fold) {
    const Job::Section section(job_, fold_cost_, real(count() - fold - 1) * fold_cost_);
    const std::vector<Index> earlier = rows_of(0, fold, partition_.always_training);
    const std::unique_ptr<Operator> z =
        operator_of(sample.with_rows(partition_.forward ? earlier : rows_of(fold + 1, count(), earlier)), preparation);
    use(fold, sample, RidgeSpectrum(*z, needs_, job_));
  }
}

// Ridge does not change under a rotation of the columns, so wide rows can be replaced by u d, which every rank has
// whole.
void Folds::visit_rotated(const RidgeSpectrum &whole, const Visitor &use) {
  const Range rows = sample_.row_range();
  Matrix<> rotated(sample_.x.rows(), whole.filter.rank(), Layout::rows);
  whole.svd.u->for_each([&](Index i, Index j) {
    rotated(rows[i], j) = (*whole.svd.u)(i, j) * whole.filter.d[j] / std::sqrt(sample_.weight(rows[i]));
  });
  Sample sample = sample_;
  sample.x = Table::of(rotated, "x");
  sample.column_picks = nullptr;
  sample.column_peers = {};
  Preparation plain;
  plain.center = preparation_.center;
  plain.all_columns = rotated.cols;
  const Override alone(job_.peers, {});
  visit_by_rows(sample, plain, use);
}

void Folds::visit(const RidgeSpectrum &whole, const Visitor &use) {
  if (!by_summaries_) {
    const bool may_rotate =
        !whole.svd.v && whole.svd.route == SCREE_ROUTE_GRAM && !preparation_.scale && !partition_.has_always_training;
    return may_rotate ? visit_rotated(whole, use) : visit_by_rows(sample_, preparation_, use);
  }
  Summary training = summary_of(partition_.always_training);
  if (!partition_.forward) return visit_by_halves(0, count(), training, use);
  for (Index fold = 1; fold < count(); ++fold) {
    training.merge(summary_of(fold - 1, fold), job_.threads);
    visit_summary(fold, training, use);
  }
}

HeldOut Folds::held_out(Index fold, const Sample &sample, const RidgeSpectrum &trained, const Standardization &whole) {
  const Standardization &standardization = trained.standardization;
  const Matrix<> v = trained.svd.v ? *trained.svd.v : trained.along_v(identity(trained.filter.rank()), job_);
  HeldOut held{trained.filter, trained.svd.c, {}, {}, Vector(whole.targets())};
  if (by_summaries_ && (keeps_summaries_ || sizes_(fold, kRows) > 2 * real(v.rows))) {
    // Every rank has the summary, and only one may count it.
    const Factor factor(summary_of(fold, fold + 1), standardization, job_.threads);
    const Index height = sample.row_peers.is_root() ? v.rows : 0;
    held.u = lapack::product(factor.matrix.block(0, 0, height, v.rows), v, job_.threads);
    held.y = Matrix<>::copy_of(factor.matrix.block(0, v.rows, height, whole.targets()));
    if (sample.row_peers.is_root()) held.residual = factor.residual;
  } else {
    const std::unique_ptr<Operator> z = operator_of(sample.with_rows(partition_.folds[fold]), {}, &standardization);
    held.u = z->times(Side::columns, v, Precision::full, job_);
    held.y = z->targets(job_);
  }
  held.u.fill([&](Index i, Index j) { return held.u(i, j) / trained.svd.d[j]; });
  Vector ratios(whole.targets());
  for (Index k = 0; k < whole.targets(); ++k) {
    ratios[k] = standardization.target_size(k) / whole.target_size(k);
    held.residual[k] = square(std::sqrt(held.residual[k]) * ratios[k]);
  }
  scale_columns(held.c, ratios);
  scale_columns(held.y, ratios);
  return held;
}

void Folds::add_sums(CvSums &sums, const RidgeSpectrum &whole, Tunings tunings, Values joint) {
  const auto cost_of = [&](double rows) {
    const double rank = real(whole.filter.rank());
    return 2 * std::min(rows, 2 * rank) * rank * real(std::ssize(tunings) * sums.targets());
  };
  const double sums_cost = cost_of(sizes_(count() - 1, kRows));
  if (held_out_.empty()) {
    const Job::Section section(job_, real(tested()) * fold_cost_, real(tested()) * sums_cost);
    visit(whole, [&](Index fold, const Sample &sample, const RidgeSpectrum &trained) {
      held_out_.emplace(fold, held_out(fold, sample, trained, whole.standardization));
    });
  }
  job_.plan(real(tested()) * sums_cost);
  for (const auto &[fold, held] : held_out_) {
    job_.step(sums_cost);
    Matrix<> fold_sums = held.sums(tunings, whole.standardization.epsilon > kEpsilon, job_);
    sample_.row_peers.sum(fold_sums.flat());
    sums.add_fold(fold_sums, sizes_(fold, kWeight) / whole.standardization.weight, joint);
  }
}

void Folds::write_residuals(const RidgeSpectrum &whole, Tunings tunings, View<double> out) {
  visit(whole, [&](Index fold, const Sample &sample, const RidgeSpectrum &trained) {
    const Standardization &standardization = trained.standardization;
    const std::vector<Index> &rows = partition_.folds[fold];
    const std::unique_ptr<Operator> z = operator_of(sample.with_rows(rows), {}, &standardization);
    const Matrix<> fitted = z->times(Side::columns, trained.coefficients(tunings, job_), Precision::full, job_);
    const Matrix<> y = z->targets(job_);
    y.for_each([&](Index i, Index k) {
      out(rows[i], k) = (y(i, k) - fitted(i, k) * standardization.size) * standardization.target_size(k) /
                        std::sqrt(sample.weight(rows[i]));
    });
  });
}

}  // namespace scree::core

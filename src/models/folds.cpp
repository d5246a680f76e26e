#include "models/folds.hpp"

#include <numeric>

#include "factor/summarize.hpp"
#include "models/summary_io.hpp"

namespace scree::core {
namespace {

using Groups = std::vector<std::vector<Index>>;

// Each run of `count` consecutive rows is dealt to the folds in an order of its own. A row's fold then depends only on
// the seed and its place among all rows, so ranks agree with one process, and the folds' sizes differ by at most 1.
Groups deal(const Sample &sample, Index count, Index seed, const Peers &peers) {
  const Index offset = peers.before(sample.rows());
  Groups groups(count);
  std::vector<Index> order(count);
  for (Index i = 0; i < sample.rows(); ++i) {
    const Index place = offset + i;
    if (i == 0 || place % count == 0) {
      Random random(Random(seed).bits() ^ Random(place / count).bits() * 3);
      std::iota(order.begin(), order.end(), 0);
      for (Index j = count - 1; j > 0; --j) std::swap(order[j], order[random.bits() % (j + 1)]);
    }
    groups[order[place % count]].push_back(sample.all()[i]);
  }
  return groups;
}

Groups group_by_id(const Sample &sample, std::span<const Index> ids, const Peers &peers) {
  require(std::ssize(ids) == sample.x.rows(), SCREE_ERROR_SHAPE, "SCREE_OPT_FOLDS has ", ids.size(), " ids, but x has ",
          sample.x.rows(), " rows");
  std::map<Index, std::vector<Index>> local;
  for (Index i = 0; i < sample.rows(); ++i) local[ids[sample.all()[i]]].push_back(sample.all()[i]);
  // The ranks take the ids in ascending order together.
  Groups groups;
  for (auto next = local.begin(); peers.least(next == local.end() ? 1 : 0) == 0;) {
    const Index id = peers.least(next == local.end() ? std::numeric_limits<Index>::max() : next->first);
    groups.emplace_back();
    if (next != local.end() && next->first == id) groups.back() = std::move((next++)->second);
  }
  return groups;
}

}  // namespace

struct Folds::Trial {
  const Frame &frame;  // of all the rows
  Preparation preparation;
  RidgeNeeds needs;
  Values lambdas;
  Matrix<> errors;

  // x v and y have the cross products of the held-out rows about the training means, and y is in the units of c.
  void add(const RidgeSpectrum &trained, In<> xv, In<> y, Values residual, Threads threads) const {
    const Filter &filter = trained.filter;
    const Matrix<> gains = Matrix<>::of(
        filter.rank(), errors.rows, [&](Index j, Index l) { return filter.gain(j, lambdas[l]) * trained.frame.size; });
    const Matrix<> combination = Matrix<>::unset(gains.rows, gains.cols);
    const Matrix<> misses = Matrix<>::unset(y.rows, errors.rows);
    Vector sums(errors.rows);
    for (Index k = 0; k < errors.cols; ++k) {
      combination.fill([&](Index j, Index l) { return gains(j, l) * trained.c(j, k); });
      misses.fill([&](Index i, Index) { return y(i, k); });
      lapack::subtract_product(xv, combination, misses, threads);
      std::ranges::fill(sums, residual.empty() ? 0 : residual[k]);
      add_squares(misses, sums);
      const double ratio = square(trained.frame.target_size(k) / frame.target_size(k));
      for (Index l = 0; l < errors.rows; ++l) errors(l, k) += sums[l] * ratio;
    }
  }
};

Folds::Folds(const Source &source, const Options &options, Job &job)
    : sample_(*source.sample),
      job_(job),
      total_rows_(source.rows()),
      forced_(source.forced),
      by_summaries_(job.peers.in_group() || (!forced_ && tall_cut(sample_) == Cut::rows)) {
  if (options.has(SCREE_OPT_FOLDS)) {
    rows_ = group_by_id(sample_, options.folds(), job.peers);
    require(count() >= 2, SCREE_ERROR_VALUE, "SCREE_OPT_FOLDS makes a single fold, but there must be at least 2");
    return;
  }
  const Index wanted = options.has(SCREE_OPT_FOLD_COUNT) ? options.integer(SCREE_OPT_FOLD_COUNT) : 5;
  require(wanted <= source.rows(), SCREE_ERROR_SHAPE, wanted, " folds need as many rows, but there are ",
          source.rows());
  rows_ = deal(sample_, wanted, options.integer(SCREE_OPT_SEED), job.peers);
}

// Many small folds are read again: their rows cost less to absorb, and to hold, than a triangle for each.
bool Folds::keeps_summaries() const {
  const double triangle_rows = real(count()) * real(sample_.features());
  return triangle_rows <= real(total_rows_) && triangle_rows * real(sample_.features() + sample_.targets()) <= 0x1p25;
}

Partial Folds::summary_of(Index first, Index end) {
  Partial total(sample_.features(), sample_.targets(), Form::triangular);
  if (!keeps_summaries()) {
    std::vector<Index> rows;
    for (Index fold = first; fold < end; ++fold) rows.insert(rows.end(), rows_[fold].begin(), rows_[fold].end());
    std::ranges::sort(rows);
    add_rows(total, sample_.with_rows(std::move(rows)), job_);
    return reduce(std::move(total), job_.peers, job_.threads);
  }
  for (Index fold = first; fold < end; ++fold) {
    if (!summaries_.contains(fold)) {
      job_.expect_passes(count() - fold);
      summaries_.emplace(fold,
                         reduce(triangular_summary(sample_.with_rows(rows_[fold]), job_), job_.peers, job_.threads));
    }
    total.merge(summaries_.at(fold), job_.threads);
  }
  return total;
}

RidgeSpectrum Folds::whole(const Preparation &preparation, RidgeNeeds needs) {
  if (!by_summaries_) return ridge_spectrum({.sample = &sample_, .forced = forced_}, preparation, needs, job_);
  const Partial summary = summary_of(0, count());
  return ridge_spectrum({.summary = &summary}, preparation, needs, job_);
}

// `outside` summarises the folds not in [first, end). Halving keeps the merges at K log K and the memory at log K.
void Folds::visit_by_halves(Index first, Index end, const Partial &outside, Trial &trial) {
  if (end - first > 1) {
    const Index middle = (first + end) / 2;
    for (const auto &[from, to, other_from, other_to] :
         {std::array{first, middle, middle, end}, std::array{middle, end, first, middle}}) {
      Partial wider = summary_of(other_from, other_to);
      wider.merge(outside, job_.threads);
      visit_by_halves(from, to, wider, trial);
    }
    return;
  }
  const Partial held = summary_of(first, end);
  if (!job_.peers.is_root()) return;
  job_.expect_passes(count() - first);
  job_.run(1, 1, [&](int, Index) {
    const RidgeSpectrum trained = ridge_spectrum({.summary = &outside}, trial.preparation, trial.needs, job_);
    const Partial::Factor factor = held.factor(trained.frame, trained.frame.sizes(), job_.threads);
    trial.add(trained, lapack::product(factor.matrix.col_range(0, held.features), trained.v, job_.threads),
              factor.matrix.col_range(held.features, held.targets()), factor.residual, job_.threads);
  });
}

void Folds::refit_each(const RidgeSpectrum &whole, Trial &trial) {
  // Ridge does not change under a rotation of the columns, so well-conditioned wide rows can be replaced by u d.
  Sample sample = sample_;
  Matrix<> rotated;
  Preparation preparation = trial.preparation;
  if (!whole.has_v()) {
    rotated = Matrix<>(sample.x.rows(), whole.filter.rank(), Layout::rows);
    const RowRange rows = sample.all();
    whole.u.for_each([&](Index i, Index j) {
      rotated(rows[i], j) = whole.u(i, j) * whole.filter.d[j] / std::sqrt(sample.weight(rows[i]));
    });
    sample.x = Table::of(rotated, "x");
    preparation = {.center = preparation.center};
  }
  for (Index fold = 0; fold < count(); ++fold) {
    std::vector<Index> others;
    for (Index other = 0; other < count(); ++other) {
      if (other != fold) others.insert(others.end(), rows_[other].begin(), rows_[other].end());
    }
    std::ranges::sort(others);
    const Sample training = sample.with_rows(std::move(others));
    const Sample held = sample.with_rows(rows_[fold]);
    job_.expect_passes(6 * (count() - fold));
    const RidgeSpectrum trained =
        ridge_spectrum({.sample = &training, .forced = forced_}, preparation, trial.needs, job_);
    const Matrix<> v = trained.has_v() ? trained.v : trained.along_v(identity(trained.filter.rank()), &training, job_);
    trial.add(trained, times(Operand(held, trained.frame, Cut::rows), v, job_), copy_targets(held, trained.frame, job_),
              {}, job_.threads);
  }
}

Matrix<> Folds::errors(const RidgeSpectrum &whole, const Preparation &preparation, RidgeNeeds needs, Values lambdas) {
  const Frame &frame = whole.frame;
  needs.residuals = false;
  Trial trial{frame, preparation, needs, lambdas, Matrix<>(std::ssize(lambdas), frame.targets())};
  trial.preparation.divisors = Values(frame.scale).first(frame.features);
  if (by_summaries_) {
    visit_by_halves(0, count(), Partial(frame.features, frame.targets(), Form::triangular), trial);
  } else {
    refit_each(whole, trial);
  }
  job_.peers.share(trial.errors.flat());
  return std::move(trial.errors);
}

}  // namespace scree::core

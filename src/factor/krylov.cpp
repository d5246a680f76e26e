// Block Lanczos on A^T A, with full reorthogonalisation and one pass over the data for each step.
#include "factor/accuracy.hpp"
#include "factor/plan.hpp"
#include "factor/spectrum.hpp"
#include "lapack/eigen.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

constexpr Index kBlock = kKrylovBlock;

// An orthonormal basis q, and the projection q^T A^T A q, grown a block at a time.
class Lanczos {
 public:
  Lanczos(Index order, Index most, Threads threads) : basis_(Matrix<>::unset(order, most + kBlock)), threads_(threads) {
    Random random(0x5C2EE);
    next().fill([&](Index, Index) { return random.unit_variance(); });
    lapack::orthonormalize(next(), threads);
  }

  Index dimension() const { return dimension_; }
  View<double> basis() const { return basis_.col_range(0, dimension_); }
  View<double> next() const { return basis_.col_range(dimension_, kBlock); }

  // Takes in, and overwrites, A^T A next(). False if no new directions could be found.
  bool extend(View<double> image) {
    dimension_ += kBlock;
    projections_.push_back(remove_basis(image));
    // The second round makes the block orthogonal even where the first left only rounding errors.
    lapack::copy(image, next());
    const Matrix<> first = lapack::orthonormalize(next(), threads_);
    lapack::copy(next(), image);
    remove_basis(image);
    lapack::copy(image, next());
    const Matrix<> second = lapack::orthonormalize(next(), threads_);
    coupling_ = lapack::product(second, first, threads_);
    for (Index j = 0; j < kBlock; ++j) {
      if (std::abs(second(j, j)) < 0.1) return false;
    }
    return true;
  }

  Matrix<> projection() const {
    return Matrix<>::of(dimension_, dimension_,
                        [&](Index i, Index j) { return i <= j ? projections_[j / kBlock](i, j % kBlock) : 0; });
  }

  // The squared norms of A^T A v - theta v, for the Ritz vectors v = q y.
  Vector residual_squares(In<> y) const {
    Vector squares(y.cols);
    add_squares(lapack::product(coupling_, y.row_range(dimension_ - kBlock, kBlock), threads_), squares);
    return squares;
  }

 private:
  Matrix<> remove_basis(View<double> block) const {
    Matrix<> part = lapack::product(basis().transposed(), block, threads_, Layout::rows);
    lapack::subtract_product(basis(), part, block, threads_);
    return part;
  }

  Matrix<> basis_;
  std::vector<Matrix<>> projections_;
  Matrix<> coupling_;
  Index dimension_ = 0;
  Threads threads_;
};

// A block finds at most its width in copies of one value, so a cluster that fills it may have more members.
bool may_hide_copies(Values d, Index kept, double closeness) {
  for (Index j = 0; j < kept && j + kBlock <= std::ssize(d); ++j) {
    if (d[j + kBlock - 1] >= d[j] * (1 - closeness)) return true;
  }
  return false;
}

// A lower bound on the steps that are left, by Chebyshev's rate for the gap between the last kept value and the one a
// block later. The Ritz values overstate that gap, and the rate rises as others converge; the two roughly cancel.
double steps_left(Values d, Index kept, double excess) {
  const Index later = std::min(kept - 1 + kBlock, std::ssize(d) - 1);
  const double ratio = square(d[kept - 1] / std::max(d[later], kTiny));
  return std::log(excess) / (1.5 * std::acosh(std::min(2 * ratio - 1, 1e6)) + 1e-3);
}

// Whether d is no larger than noise with this mean eigenvalue gets, by the Marchenko-Pastur law. Values there are too
// close together for Lanczos.
bool is_in_noise(double d, double mean_eigenvalue, const Frame &frame) {
  const double aspect = real(frame.directions()) / real(std::max(frame.rows, frame.features));
  return square(d) < mean_eigenvalue * square(1 + std::sqrt(aspect));
}

// Panels that follow the memory are gathered faster, which pays for vectors that are a few times longer.
Cut krylov_cut(const Sample &sample) {
  if (std::max(sample.rows(), sample.features()) > 4 * std::min(sample.rows(), sample.features()))
    return tall_cut(sample);
  return sample.x.is_column_major() ? Cut::columns : Cut::rows;
}

}  // namespace

template <class T>
std::optional<Spectrum> spectrum_by_krylov(const Sample &sample, const Frame &frame, const Wanted &wanted, Job &job) {
  const Operand a(sample, frame, krylov_cut(sample));
  if (frame.most_rank() == 0 || (std::is_same_v<T, float> && !a.transform.fits_float())) return std::nullopt;
  const GramOperator<T> gram(a, frame);
  const Index longer = std::max(frame.rows, frame.features);
  const double budget = gram_route_cost(longer, frame.directions());
  const double total = frame.total_squares();
  const Tolerance tolerance(frame.epsilon);
  const Index most =
      std::min(frame.directions() / 2,
               static_cast<Index>(1.5 * budget / krylov_step_cost(longer, frame.directions(), 0)) * kBlock);

  Lanczos lanczos(a.width(), most, job.threads);
  double spent = 0;
  Index next_look = std::max(2 * kBlock, wanted.keep.has_rule() ? 0 : wanted.keep.most + kBlock);
  while (lanczos.dimension() + kBlock <= most) {
    job.expect_passes(8);
    if (!lanczos.extend(gram.times(lanczos.next(), job))) return std::nullopt;
    const double step = krylov_step_cost(longer, frame.directions(), lanczos.dimension());
    spent += step;
    if (lanczos.dimension() < next_look) continue;
    const bool on_trial = spent + step <= kKrylovTrial * budget;

    const std::optional<lapack::Eigen> eigen = lapack::Eigen::of(lanczos.projection(), 0, kOneThread);
    if (!eigen) return std::nullopt;
    Vector d = eigen->values();
    const double noise =
        eigenvalue_noise(d[0], 0, longer, kEpsilonOf<T>) + kEpsilonOf<T> * gram.offset() * std::sqrt(d[0]);
    double rest = total;
    for (double &value : d) {
      rest -= value;
      value = std::sqrt(std::max(value, 0.0));
    }
    const Index kept = wanted.keep.count({d, frame.rows, frame.features, frame.epsilon, std::max(rest, 0.0)});
    // The last third of the Ritz values are still far below the values that they will become.
    const Index last = std::min({kept, lanczos.dimension() - kBlock, 2 * lanczos.dimension() / 3}) - 1;
    if (is_in_noise(d[last], rest / real(frame.directions() - lanczos.dimension()), frame)) return std::nullopt;
    if (kept >= lanczos.dimension()) {
      if (on_trial) continue;
      return std::nullopt;
    }

    const std::optional<Matrix<>> y = eigen->vectors(kept);
    if (!y) return std::nullopt;
    // A residual r moves a vector by at most r / (2 d^2) over its relative gap, and its value by the square of that.
    const double allowed = frame.epsilon > kEpsilon ? tolerance.value : tolerance.vector;
    const Vector residuals = lanczos.residual_squares(*y);
    double excess = 0;
    for (Index j = 0; j < kept; ++j)
      excess = std::max(excess, std::sqrt(residuals[j]) / (allowed * square(d[j]) + noise / 8));

    if (excess <= 1) {
      const bool accurate = noise <= 2 * tolerance.value * square(d[kept - 1]);
      if (!accurate || may_hide_copies(d, kept, std::sqrt(allowed))) return std::nullopt;
      d.resize(kept);
      return Spectrum{SCREE_ROUTE_KRYLOV,
                      a.cut,
                      std::move(d),
                      kept,
                      lapack::product(lanczos.basis(), *y, job.threads, Layout::rows),
                      noise,
                      std::is_same_v<T, float>};
    }
    const double left = steps_left(d, kept, excess);
    // The estimate needs a block of values past the kept ones. Early on it is too low, so it can rule a trial out.
    const bool informed = !on_trial || kept + kBlock <= lanczos.dimension();
    if (informed && left * step > 0.6 * budget) return std::nullopt;
    // Each look costs an eigenproblem, so they are spaced by the steps that are expected.
    const double trial_left = (kKrylovTrial * budget - spent) / step;
    next_look = lanczos.dimension() + kBlock * static_cast<Index>(std::min(left / 2, on_trial ? trial_left : 4));
  }
  return std::nullopt;
}

template std::optional<Spectrum> spectrum_by_krylov<float>(const Sample &, const Frame &, const Wanted &, Job &);
template std::optional<Spectrum> spectrum_by_krylov<double>(const Sample &, const Frame &, const Wanted &, Job &);

}  // namespace scree::core

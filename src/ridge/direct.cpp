#include "base/error_model.hpp"
#include "factor/mean_direction.hpp"
#include "factor/plan.hpp"
#include "io/packet.hpp"
#include "lapack/triangular.hpp"
#include "ridge/solve.hpp"

namespace scree::core {
namespace {

// A small error in the solution is not enough. The coefficients are a linear map of it, into the caller's units and for
// wide data through Z^T, and that can shrink the solution more than its error. So this many random errors of the right
// size are solved for beside the targets, and pass through the same map.
constexpr Index kSampleErrors = 3;

// Beyond this, squares of the ratios between lengths leave the range of a double.
constexpr double kWidestRatio = 1e100;

struct Solved {
  Matrix<> columns;  // the solutions, and then the sample errors
  Vector sizes;      // of each solution, to which its error is proportional
  double error = 0;  // relative, on the unit columns

  auto parts() { return std::tie(columns, sizes, error); }
};

// The system is scaled to a unit diagonal, so that its errors do not depend on the units.
class NormalEquations {
 public:
  NormalEquations(const Reduction &gram, const Operator &z, const Standardization &standardization, double lambda,
                  Threads threads)
      : gram_(gram),
        standardization_(standardization),
        is_tall_(z.traits.is_tall()),
        root_(std::sqrt(lambda) / standardization.size),
        noise_(gram_noise(z.traits.length(other(z.traits.short_side)), gram.epsilon)),
        allowed_(0.8 * Tolerance(standardization.epsilon).ridge),
        threads_(threads) {}

  // Accepts a relative error of up to `most_error` times the tolerance.
  std::optional<Solved> solve(double most_error) {
    lengths_ = lengths_with(root_);
    if (lengths_.empty()) return std::nullopt;
    r_ = unit_system(lengths_);
    if (!lapack::cholesky(r_, threads_)) return std::nullopt;
    const double error = noise_ * lapack::inverse_norms(r_, threads_).of_gram;
    if (error > most_error * allowed_) return std::nullopt;

    // lambda's part of the diagonal has no error.
    const auto data_share = [&](Index j) { return std::sqrt(std::max(gram_.x(j, j), 0.0)); };
    const Index targets = gram_.y.cols;
    Random random(4);
    const auto right = [&](Index j, Index k) {
      return k < targets ? gram_.y(j, k) : noise_ * data_share(j) * random.unit_variance();
    };
    Solved solved{solve_for(Matrix<>::of(r_.rows, targets + kSampleErrors, right)), {}, error};
    Vector shares(r_.rows);
    for (Index j = 0; j < r_.rows; ++j) shares[j] = data_share(j);
    solved.sizes = weighted_norms(solved.columns.col_range(0, targets), [&](Index j) { return shares[j]; });
    // Without centring, the errors in the columns' means are multiplied by y's, however little of it is fitted.
    for (Index k = 0; k < targets && is_tall_ && !standardization_.centered; ++k)
      solved.sizes[k] = length_of(solved.sizes[k], standardization_.target_length(k));
    return solved;
  }

  Matrix<> solve_for(Matrix<> right) const {
    const auto divide = [&] { right.fill([&](Index j, Index k) { return right(j, k) / lengths_[j]; }); };
    divide();
    lapack::solve_upper_transposed(r_, right, threads_);
    lapack::solve_upper(r_, right, threads_);
    divide();
    return right;
  }

  double allowed_error() const { return allowed_; }

  // `norms` are those of the coefficients and then of the sample errors.
  bool is_accurate(const Solved &solved, Values norms) const {
    const double error = norm_of(norms.last(kSampleErrors)) / std::sqrt(real(kSampleErrors));
    for (Index k = 0; k < gram_.y.cols; ++k) {
      if (error * solved.sizes[k] > allowed_ * norms[k]) return false;
    }
    return solved.error <= allowed_;
  }

  // A direction that is rounding adds at most noise c / lambda to the coefficients. Its c is a chance share of y.
  bool lambda_hides_rounding(Values norms) const {
    const double share = std::min(1.0, (3 + std::sqrt(real(gram_.x.rows))) / std::sqrt(real(standardization_.rows)));
    for (Index k = 0; k < gram_.y.cols; ++k) {
      const double effect = standardization_.greatest_noise * share * standardization_.target_length(k);
      if (effect > allowed_ * norms[k] * square(root_)) return false;
    }
    return root_ > 0 && standardization_.all_free == 0;
  }

  // No direction is rounding if Z^T Z - noise^2 is positive definite, by more than its own errors.
  bool has_no_rounding() const {
    const Vector lengths = lengths_with(0);
    if (lengths.empty()) return false;
    Matrix<> shifted = unit_system(lengths);
    for (Index j = 0; j < shifted.rows; ++j) {
      const double rounding =
          is_tall_ ? standardization_.noise[j] / standardization_.size : standardization_.greatest_noise;
      shifted(j, j) -= square(rounding / lengths[j]) + 2 * noise_;
    }
    return lapack::cholesky(shifted, threads_);
  }

 private:
  // Of the columns of [Z; root I], or of the rows of [Z, root I]. Empty if they are out of range.
  Vector lengths_with(double root) const {
    Vector lengths(gram_.x.rows, 1);
    for (Index j = 0; j < gram_.x.rows; ++j) {
      if (is_tall_ && standardization_.norm[j] == 0) continue;
      const double length = std::sqrt(std::max(gram_.x(j, j), 0.0));
      lengths[j] = length_of(length, is_tall_ && std::ranges::binary_search(standardization_.free, j) ? 0 : root);
      if (!(lengths[j] < kWidestRatio && (is_tall_ ? length : lengths[j]) > 1 / kWidestRatio)) return {};
    }
    return lengths;
  }

  Matrix<> unit_system(Values lengths) const {
    const auto entry = [&](Index i, Index j) {
      return i < j ? gram_.x(i, j) / (lengths[i] * lengths[j]) : real(i == j ? 1 : 0);
    };
    return Matrix<>::of(gram_.x.rows, gram_.x.rows, entry, Layout::rows);
  }

  const Reduction &gram_;
  const Standardization &standardization_;
  bool is_tall_;
  double root_;  // of lambda, in Z's units
  double noise_;
  double allowed_;
  Threads threads_;
  Vector lengths_;
  Matrix<> r_;
};

// Iterative refinement against the data, for tall Z. Each step leaves the share `solved.error` of the error before it.
bool refine(Solved &solved, const NormalEquations &equations, Operator &z, double lambda, Job &job) {
  const Matrix<> y = z.targets(job);
  const View<double> beta = solved.columns.col_range(0, y.cols);
  for (int step = 0; step < 4; ++step) {
    job.plan(z.traits.pass_cost);
    Matrix<> gradient = ridge_gradient(z, y, beta, lambda, job);
    const Matrix<> change = on_root(job.peers, [&] { return equations.solve_for(std::move(gradient)); });
    add_to(beta, change);
    const auto is_small = [&](double of_change, double of_beta) {
      return of_change * std::max(solved.error, 1e-3) <= equations.allowed_error() * of_beta;
    };
    if (std::ranges::equal(caller_norms(change, z, job), caller_norms(beta, z, job), is_small)) return true;
  }
  return false;
}

// Refinement mends the coefficients, but a spectrum from the same Gram matrix keeps its errors. The degrees of freedom
// are a sum over all the directions, and bear an error in one as well as they are many.
double most_refinable_error(const Operator &z, Precision precision, bool keeps_spectrum) {
  if (!z.traits.is_tall() || z.traits.is_triangle || precision == Precision::single) return 1;
  return keeps_spectrum ? std::max(real(z.traits.cols) / 4, 1.0) : kMostRefinedError;
}

double direct_cost(const Traits &traits) {
  return traits.gram_cost + cube(real(traits.order())) + (traits.is_tall() ? 0 : traits.pass_cost);
}

std::optional<DirectSolution> by_cholesky(Operator &z, double lambda, Precision precision, bool keeps_spectrum,
                                          Job &job) {
  const Traits &traits = z.traits;
  job.plan(direct_cost(traits));
  Reduction gram = z.gram(precision, job);
  const Standardization &standardization = z.standardization(job);
  std::optional<MeanDirection> mean;
  if (!traits.is_tall()) {
    gram.x = mean.emplace(*z.sample(), standardization, job.threads).remove_from_gram(gram.x);
    gram.y = Matrix<>::copy_of(mean->remove(gram.y));
  }

  NormalEquations equations(gram, z, standardization, lambda, job.threads);
  std::optional<Solved> solved =
      on_root(job.peers, [&] { return equations.solve(most_refinable_error(z, precision, keeps_spectrum)); });
  job.spent(cube(real(traits.order())));
  if (!solved) return std::nullopt;
  if (mean) solved->columns = z.times(Side::rows, mean->restore(std::move(solved->columns)), Precision::full, job);
  const Vector norms = caller_norms(solved->columns, z, job);
  const bool is_accurate = equations.is_accurate(*solved, norms);
  if (!is_accurate && most_refinable_error(z, precision, keeps_spectrum) == 1) return std::nullopt;
  if (!on_root(job.peers, [&] { return equations.lambda_hides_rounding(norms) || equations.has_no_rounding(); }))
    return std::nullopt;
  if (!is_accurate && !refine(*solved, equations, z, lambda, job)) return std::nullopt;
  Matrix<> &beta = solved->columns;
  beta.cols = gram.y.cols;
  beta.fill([&, unit = 1 / standardization.size](Index j, Index k) { return beta(j, k) * unit; });
  // Wide data's are row-major already, and with many targets a copy would be most of the work.
  if (traits.is_tall() || beta.cols < 8 * kSampleErrors) beta = Matrix<>::copy_of(beta, Layout::rows);
  return DirectSolution{std::move(beta), std::move(gram)};
}

}  // namespace

// In this order its errors are in proportion to the fit's residual.
Matrix<> ridge_gradient(Operator &z, In<> y, In<> beta, double lambda, Job &job) {
  const Standardization &standardization = z.standardization(job);
  Matrix<> misses = z.times(Side::columns, beta, Precision::full, job);
  misses.fill([&](Index i, Index k) { return y(i, k) - misses(i, k); });
  Matrix<> gradient = z.times(Side::rows, misses, Precision::full, job);
  const double penalty = square(std::sqrt(lambda) / standardization.size);
  gradient.fill([&](Index j, Index k) {
    return gradient(j, k) - (z.preparation.penalty_factor(j) == 0 ? 0 : penalty * beta(j, k));
  });
  return gradient;
}

Vector caller_norms(In<> beta, Operator &z, Job &job) {
  const Standardization &standardization = z.standardization(job);
  const Peers peers = z.peers(Side::columns);
  const auto divisor = [&](Index j) { return standardization.norm[j] > 0 ? standardization.divisor[j] : kInfinity; };
  double minus_least = -std::numeric_limits<double>::max();
  for (Index j = 0; j < beta.rows; ++j) minus_least = std::max(minus_least, -divisor(j));
  peers.greatest({&minus_least, 1});
  Vector norms = weighted_norms(beta, [&](Index j) { return -minus_least / divisor(j); });
  if (!peers.in_group()) return norms;
  Vector sizes = norms;
  peers.greatest(sizes);
  for (Index k = 0; k < beta.cols; ++k) norms[k] = sizes[k] > 0 ? square(norms[k] / sizes[k]) : 0;
  peers.sum(norms);
  for (Index k = 0; k < beta.cols; ++k) norms[k] = std::sqrt(norms[k]) * sizes[k];
  return norms;
}

std::optional<DirectSolution> solve_directly(Operator &z, double lambda, bool keeps_spectrum, Job &job) {
  if (is_small(z.traits) || z.traits.splits_shorter_side()) return std::nullopt;
  job.plan(direct_cost(z.traits));
  if (!z.traits.is_tall() && (z.standardization(job).all_free > 0 || z.standardization(job).most_rank() == 0))
    return std::nullopt;
  for (const Precision precision : precisions(z.traits.has_float)) {
    if (std::optional<DirectSolution> found = by_cholesky(z, lambda, precision, keeps_spectrum, job)) return found;
  }
  return std::nullopt;
}

}  // namespace scree::core

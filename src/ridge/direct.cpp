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

  auto parts() { return std::tie(columns, sizes); }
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

  std::optional<Solved> solve() const {
    const Vector lengths = lengths_with(root_);
    if (lengths.empty()) return std::nullopt;
    Matrix<> r = unit_system(lengths);
    if (!lapack::cholesky(r, threads_) || noise_ * lapack::inverse_norms(r, threads_).of_gram > allowed_)
      return std::nullopt;

    // lambda's part of the diagonal has no error.
    const auto data_share = [&](Index j) { return std::sqrt(std::max(gram_.x(j, j), 0.0)) / lengths[j]; };
    const Index targets = gram_.y.cols;
    Random random(4);
    Solved solved{Matrix<>::of(r.rows, targets + kSampleErrors,
                               [&](Index j, Index k) {
                                 return k < targets ? gram_.y(j, k) / lengths[j]
                                                    : noise_ * data_share(j) * random.unit_variance();
                               }),
                  {}};
    lapack::solve_upper_transposed(r, solved.columns, threads_);
    lapack::solve_upper(r, solved.columns, threads_);
    solved.sizes = weighted_norms(solved.columns.col_range(0, targets), data_share);
    solved.columns.fill([&](Index j, Index k) { return solved.columns(j, k) / lengths[j]; });
    return solved;
  }

  // `norms` are those of the coefficients and then of the sample errors.
  bool is_accurate(const Solved &solved, Values norms) const {
    const double error = norm_of(norms.last(kSampleErrors)) / std::sqrt(real(kSampleErrors));
    for (Index k = 0; k < gram_.y.cols; ++k) {
      if (error * solved.sizes[k] > allowed_ * norms[k]) return false;
    }
    return true;
  }

  // A direction that is rounding adds at most noise c / lambda to the coefficients. Its c is a chance share of y.
  bool lambda_hides_rounding(Values norms) const {
    const double share = std::min(1.0, (3 + std::sqrt(real(gram_.x.rows))) / std::sqrt(real(standardization_.rows)));
    for (Index k = 0; k < gram_.y.cols; ++k) {
      const double effect = standardization_.greatest_noise * share * standardization_.target_length(k);
      if (effect > allowed_ * norms[k] * square(root_)) return false;
    }
    return root_ > 0 && !standardization_.has_free;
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
};

std::optional<DirectSolution> by_cholesky(Operator &z, double lambda, Precision precision, Job &job) {
  const Traits &traits = z.traits;
  job.plan(traits.gram_cost + cube(real(traits.order())) + (traits.is_tall() ? 0 : traits.pass_cost));
  Reduction gram = z.gram(precision, job);
  const Standardization &standardization = z.standardization(job);
  std::optional<MeanDirection> mean;
  if (!traits.is_tall()) {
    gram.x = mean.emplace(*z.sample(), standardization, job.threads).remove_from_gram(gram.x);
    gram.y = Matrix<>::copy_of(mean->remove(gram.y));
  }

  const NormalEquations equations(gram, z, standardization, lambda, job.threads);
  std::optional<Solved> solved = on_root(job.peers, [&] { return equations.solve(); });
  job.spent(cube(real(traits.order())));
  if (!solved) return std::nullopt;
  if (mean) solved->columns = z.times(Side::rows, mean->restore(std::move(solved->columns)), Precision::full, job);
  const Vector norms = caller_norms(solved->columns, z, job);
  const bool passes = on_root(job.peers, [&] {
    return equations.is_accurate(*solved, norms) &&
           (equations.lambda_hides_rounding(norms) || equations.has_no_rounding());
  });
  if (!passes) return std::nullopt;
  const auto in_z = [&](Index j, Index k) { return solved->columns(j, k) / standardization.size; };
  return DirectSolution{Matrix<>::of(standardization.features, gram.y.cols, in_z, Layout::rows), std::move(gram)};
}

}  // namespace

Vector caller_norms(In<> beta, Operator &z, Job &job) {
  const Standardization &standardization = z.standardization(job);
  const Peers peers = z.peers(Side::columns);
  double greatest_factor = 0;
  for (Index j = 0; j < beta.rows; ++j) {
    if (standardization.norm[j] > 0) greatest_factor = std::max(greatest_factor, 1 / standardization.divisor[j]);
  }
  peers.greatest({&greatest_factor, 1});
  Vector norms = weighted_norms(beta, [&](Index j) {
    return standardization.norm[j] > 0 ? 1 / standardization.divisor[j] / greatest_factor : 0;
  });
  if (!peers.in_group()) return norms;
  Vector sizes = norms;
  peers.greatest(sizes);
  for (Index k = 0; k < beta.cols; ++k) norms[k] = sizes[k] > 0 ? square(norms[k] / sizes[k]) : 0;
  peers.sum(norms);
  for (Index k = 0; k < beta.cols; ++k) norms[k] = std::sqrt(norms[k]) * sizes[k];
  return norms;
}

std::optional<DirectSolution> solve_directly(Operator &z, double lambda, Job &job) {
  if (is_small(z.traits)) return std::nullopt;
  if (!z.traits.is_tall() && (z.standardization(job).has_free || z.standardization(job).most_rank() == 0))
    return std::nullopt;
  for (const Precision precision : precisions(z.traits.has_float)) {
    if (std::optional<DirectSolution> found = by_cholesky(z, lambda, precision, job)) return found;
  }
  return std::nullopt;
}

}  // namespace scree::core

// Conjugate gradients on the normal equations, for all the targets side by side.
#include "base/error_model.hpp"
#include "ridge/solve.hpp"

namespace scree::core {
namespace {

// Enough for a condition number of about 1e6 in the equations, past which double has too few digits for the tolerance.
constexpr Index kMostIterations = 20000;
constexpr int kMostRounds = 5;

class ConjugateGradients {
 public:
  ConjugateGradients(Operator &z, double lambda, Job &job)
      : z_(z),
        job_(job),
        standardization_(z.standardization(job)),
        given_lambda_(lambda),
        lambda_(square(std::sqrt(lambda) / standardization_.size)),
        tolerance_(Tolerance(standardization_.epsilon).ridge / 2),
        y_(z.targets(job)),
        penalty_(standardization_.features, lambda_),
        preconditioner_(standardization_.features, 1),
        beta_(standardization_.features, y_.cols, Layout::rows) {
    require(std::isfinite(lambda_), SCREE_ERROR_RANGE, "lambda is ", lambda,
            ", which overflows beside the squares of x");
    for (const Index j : standardization_.free) penalty_[j] = 0;
    // Jacobi's preconditioner would spread the many equal eigenvalues that wide data has.
    for (Index j = 0; z.traits.rows >= z.traits.cols && j < standardization_.features; ++j) {
      preconditioner_[j] = 1 / std::max(square(standardization_.norm[j] / standardization_.size) + penalty_[j], kTiny);
    }
  }

  // Each round solves for the error that the true gradient shows, which also measures the round before.
  Matrix<> solve() {
    for (int round = 0; round < kMostRounds; ++round) {
      Matrix<> residual = round == 0 ? z_.times(Side::rows, y_, Precision::full, job_)
                                     : ridge_gradient(z_, y_, beta_, given_lambda_, job_);
      if (round > 0 && excess_of(error_bounds(residual)) <= 1) return std::move(beta_);
      Matrix<> change = beta_;
      iterate(std::move(residual));
      change.fill([&](Index j, Index k) { return beta_(j, k) - change(j, k); });
      if (excess_of(norms(change)) <= 1) return std::move(beta_);
    }
    give_up();
  }

 private:
  [[noreturn]] void give_up() const {
    fail(SCREE_ERROR_CONVERGENCE, "conjugate gradients stopped after ", steps_, " steps with an error of up to ",
         excess_, " times the tolerance; a greater lambda, or SCREE_OPT_SCALE, converges sooner");
  }

  // The inner products of matching columns.
  Vector dots(In<> a, In<> b) const {
    Vector sums(a.cols);
    a.for_each([&](Index j, Index k) { sums[k] += a(j, k) * b(j, k); });
    z_.peers(Side::columns).sum(sums);
    return sums;
  }

  Vector norms(In<> a) const {
    Vector found = dots(a, a);
    for (double &value : found) value = std::sqrt(value);
    return found;
  }

  // No eigenvalue is below lambda, unless a column is unpenalised.
  Vector error_bounds(In<> residual) const {
    Vector bounds = norms(residual);
    for (double &bound : bounds) bound = standardization_.all_free > 0 && bound > 0 ? kInfinity : bound / lambda_;
    return bounds;
  }

  double excess_of(Values errors) {
    const Vector sizes = caller_norms(beta_, z_, job_);
    excess_ = 0;
    for (Index k = 0; k < beta_.cols; ++k)
      excess_ = std::max(excess_, errors[k] > 0 ? errors[k] / (tolerance_ * sizes[k]) : 0);
    return excess_;
  }

  Matrix<> times_equations(In<> w) const {
    Matrix<> image =
        z_.traits.iteration_side == Side::columns
            ? z_.normal_times(w, Precision::full, job_)
            : z_.times(Side::rows, z_.times(Side::columns, w, Precision::full, job_), Precision::full, job_);
    image.fill([&](Index j, Index k) { return image(j, k) + penalty_[j] * w(j, k); });
    return image;
  }

  // Until the bound shows the tolerance, or the residual has fallen as far as rounding lets it mean anything.
  void iterate(Matrix<> residual) {
    Matrix<> direction(residual.rows, residual.cols, Layout::rows);
    Matrix<> scaled = Matrix<>::unset(residual.rows, residual.cols, Layout::rows);
    Vector first;
    Vector before(residual.cols, kInfinity);
    const auto ratio = [](double above, double below) { return below > 0 ? above / below : 0; };
    for (;; ++steps_) {
      scaled.fill([&](Index j, Index k) { return residual(j, k) * preconditioner_[j]; });
      const Vector now = dots(residual, scaled);
      if (first.empty()) first = now;
      if (std::ranges::equal(now, first,
                             [](double left, double start) { return left <= square(16 * kEpsilon) * start; }))
        return;
      if (steps_ % 4 == 3 && excess_of(error_bounds(residual)) <= 0.5) return;
      if (steps_ == kMostIterations) give_up();

      job_.plan(32 * z_.traits.pass_cost);
      direction.fill([&](Index j, Index k) { return scaled(j, k) + ratio(now[k], before[k]) * direction(j, k); });
      const Matrix<> image = times_equations(direction);
      Vector step = dots(direction, image);
      std::ranges::transform(now, step, step.begin(), ratio);
      beta_.fill([&](Index j, Index k) { return beta_(j, k) + step[k] * direction(j, k); });
      residual.fill([&](Index j, Index k) { return residual(j, k) - step[k] * image(j, k); });
      before = now;
    }
  }

  Operator &z_;
  Job &job_;
  const Standardization &standardization_;
  double given_lambda_;
  double lambda_;  // in Z's units
  double tolerance_;
  Matrix<> y_;
  Vector penalty_;
  Vector preconditioner_;
  Matrix<> beta_;
  Index steps_ = 0;
  double excess_ = kInfinity;
};

}  // namespace

Matrix<> solve_iteratively(Operator &z, double lambda, Job &job) {
  Matrix<> beta = ConjugateGradients(z, lambda, job).solve();
  for (double &value : beta.flat()) value /= z.standardization(job).size;
  return beta;
}

}  // namespace scree::core

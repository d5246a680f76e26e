#include "proof/promise.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <sstream>

namespace scree_test {
namespace {

constexpr std::uint64_t most_nudges = 12;
constexpr Real two_digits = 1e-2;

Real length(const Matrix &a) { return std::sqrt(sum(squared(a))); }

}  // namespace

void check_within(const std::string &what, Index at, Real error, Real allowed) {
  if (error <= allowed) return;
  std::ostringstream message;
  message << what << ' ' << at << " is off by " << error << ", " << error / allowed << " times what is allowed";
  throw Breach(message.str());
}

Promise::Promise(bool single)
    : rounding_(100 * (single ? FLT_EPSILON : DBL_EPSILON)),
      value_tolerance_(single ? 1e-4 : 1e-10),
      component_tolerance_(single ? 1e-3 : 1e-8),
      regression_tolerance_(single ? 1e-3 : 1e-9) {}

void Promise::check_values(const Matrix &s, const Spectrum &exact) const {
  for (Index k = 0; k < s.size(); ++k) {
    check_within("singular value", k, std::abs(s[k] - exact.s[k]),
                 std::max(value_tolerance_ * exact.s[k], rounding_ * exact.s[0]));
    if (s[k] < 0 || (k > 0 && s[k] > s[k - 1])) throw Breach("the singular values are out of order");
  }
}

void Promise::check_orthonormal(const std::string &what, const Matrix &rows) const {
  check_within(what, 0, largest(product(rows, rows.t()) - identity(rows.rows())), component_tolerance_);
}

// The promise bounds a component's error times its relative gap, which is at most 1. Here each part of the error
// counts with the gap to the direction in which it lies. That implies the promise, and also holds a cluster's
// components to their common span.
void Promise::check_components(const Matrix &vt, const Spectrum &exact) const {
  check_orthonormal("the components' orthogonality", vt);
  const Matrix along = product(vt, exact.vt.t());
  const Matrix outside = vt - product(along, exact.vt);  // where the singular value is 0
  for (Index k = 0; k < vt.rows(); ++k) {
    const Matrix gaps = exact.s.map([&](Real other) { return std::min(std::abs(other - exact.s[k]), exact.s[k]); });
    const Real error = std::hypot(length(along.row(k).t() * gaps), length(outside.row(k)) * exact.s[k]);
    check_within("component", k, error, std::max(component_tolerance_ * exact.s[k], rounding_ * exact.s[0]));
    const Matrix component = vt.row(k);
    const Real most_positive = component[least_at(component * -1)];
    check_within("the sign of component", k, largest(component) - most_positive, 1e-2 * largest(component));
  }
}

void Promise::check_left_vectors(const Matrix &a, const Svd &parts) const {
  check_orthonormal("the left vectors' orthogonality", parts.u.t());
  const Matrix from_right = product(a, parts.vt.t()) - parts.u * parts.s.t();
  const Matrix from_left = product(parts.u.t(), a) - parts.vt * parts.s;
  // A route finds one side and derives the other. The second equation magnifies an allowed error by the first value.
  for (Index k = 0; k < parts.s.size(); ++k) {
    const auto [closer, farther] = std::minmax({length(from_right.col(k)), length(from_left.row(k))});
    check_within("the residual of triplet", k, closer,
                 std::max(component_tolerance_ * parts.s[k], rounding_ * parts.s[0]));
    check_within("the other residual of triplet", k, farther, component_tolerance_ * parts.s[0]);
  }
}

void Promise::check_threshold(Index kept, Real share, const Spectrum &exact) const {
  const Matrix variances = squared(exact.s);
  const Real total = sum(variances);
  const Real slack = 4 * value_tolerance_ * total;
  check_within("the share of the kept components", kept, share * total - sum(variances.top(kept)), slack);
  if (kept > 0) check_within("the share before component", kept, sum(variances.top(kept - 1)) - share * total, slack);
}

Ground Promise::check_regression(const std::string &what, const Matrix &result,
                                 const std::function<Matrix(Nudge)> &exact,
                                 const std::function<Matrix(const Matrix &)> &sizes) const {
  if (std::isnan(largest(result))) throw Breach(what + " holds a NaN");
  const Matrix answer = exact({});
  const Matrix size = sizes(answer);
  const Matrix errors = sizes(result - answer);
  Matrix allowed = size * regression_tolerance_;
  Ground ground = Ground::tolerance;
  std::uint64_t nudges = 0;
  for (Index at = 0; at < errors.size(); ++at) {
    while (errors[at] > allowed[at] && nudges < most_nudges) {
      const Matrix moved = sizes(exact({.size = rounding_, .seed = ++nudges}) - answer);
      for (Index i = 0; i < allowed.size(); ++i) allowed[i] = std::max(allowed[i], moved[i]);
      ground = std::max(ground, Ground::rounding);
    }
    if (errors[at] > allowed[at] && allowed[at] > two_digits * size[at]) {
      ground = Ground::ill_posed;
    } else {
      check_within(what, at, errors[at], allowed[at]);
    }
  }
  return ground;
}

bool Promise::check_truncated_fit(const Problem &problem, const Matrix &coef) const {
  const Matrix x = problem.centred(problem.x);
  const Matrix y = problem.centred(problem.y);
  const Matrix lengths = root(column_sums(squared(x)));
  const Matrix unit = x / lengths.map([](Real value) { return value > 0 ? value : 1; });
  const Spectrum spectrum = quad_spectrum({.x = unit, .center = false});
  const Real cut = rounding_ * spectrum.s[0];
  Matrix left = y;
  Real least_sure = spectrum.s[0];
  Real greatest_unsure = 0;
  for (Index k = 0; k < spectrum.s.size(); ++k) {
    if (spectrum.s[k] <= 100 * cut) {
      greatest_unsure = std::max(greatest_unsure, spectrum.s[k]);
      continue;
    }
    least_sure = spectrum.s[k];
    const Matrix u = product(unit, spectrum.vt.row(k).t()) / spectrum.s[k];
    left = left - product(u, product(u.t(), y));
  }
  // The rounding of `unit` itself gives an exactly dependent column a value of about 1e-19.
  if (sum(spectrum.s.map([&](Real value) { return value > 1e-17L && value <= cut / 4; })) == 0) return false;

  const Matrix residuals = y - product(x, coef);
  for (Index t = 0; t < y.cols(); ++t) {
    const Real slack = (regression_tolerance_ + 4 * std::max(greatest_unsure, cut) / least_sure) * length(y.col(t)) +
                       100 * DBL_EPSILON * length(coef.col(t) * lengths.t());
    check_within("the residual of target", t, length(residuals.col(t)) - length(left.col(t)), slack);
  }
  return true;
}

}  // namespace scree_test

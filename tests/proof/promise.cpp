#include "proof/promise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <sstream>

namespace scree_test {
namespace {

constexpr std::size_t most_nudges = 12;
constexpr Real two_digits = 1e-2;
constexpr Real ill_posed_allowance = 10;
// A direction within this factor of the rounding threshold may be taken for data or for rounding.
constexpr Real either_way = 3;

Real length(const Matrix &a) { return std::sqrt(sum(squared(a))); }

Real noise_along(Index k, const Spectrum &exact) {
  return exact.noise.empty() ? 0 : length(exact.noise * exact.vt.row(k));
}

// result - answer, where a NaN matches a NaN and nothing else.
Matrix difference(const Matrix &result, const Matrix &answer, const std::string &what) {
  if (result.rows() != answer.rows() || result.cols() != answer.cols()) throw Breach(what + " has the wrong shape");
  return Matrix::generate(result.rows(), result.cols(), [&](Index i, Index j) {
    if (std::isnan(result(i, j)) != std::isnan(answer(i, j))) throw Breach(what + " has a NaN in the wrong place");
    return std::isnan(result(i, j)) ? 0 : result(i, j) - answer(i, j);
  });
}

Matrix without_nan(const Matrix &a) {
  return a.map([](Real value) { return std::isnan(value) ? 0 : value; });
}

}  // namespace

const char *name_of(Ground ground) {
  return std::array{"tolerance", "stability", "borderline", "ill-posed"}.at(static_cast<std::size_t>(ground));
}

void check_within(const std::string &what, Index at, Real error, Real allowed) {
  if (error <= allowed) return;
  std::ostringstream message;
  message << what << ' ' << at << " is off by " << error << ", " << error / allowed << " times what is allowed";
  throw Breach(message.str());
}

void check_signs(const Matrix &components) {
  for (Index k = 0; k < components.rows(); ++k) {
    const Matrix component = components.row(k);
    const Real most_positive = component[least_at(component * -1)];
    check_within("the sign of component", k, largest(component) - most_positive, 1e-2 * largest(component));
  }
}

Spectrum with_rounding_last(const Spectrum &exact) {
  const auto is_data = [&](Index k) { return exact.s[k] > noise_along(k, exact); };
  const auto reordered = [&](const Matrix &a) {
    return above(a.rows_where(is_data), a.rows_where(std::not_fn(is_data)));
  };
  return {.s = reordered(exact.s), .vt = reordered(exact.vt), .rank = exact.rank, .noise = exact.noise};
}

Ground on_either_side_of_rounding(const std::function<Ground(const Reading &)> &check) {
  std::exception_ptr first_breach;
  for (const Real power : {0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0, -1.0}) {
    for (const bool along_components : {true, false}) {
      try {
        const Ground ground = check({.cut = std::pow(either_way, power), .along_components = along_components});
        return power == 0 ? ground : std::max(ground, Ground::borderline);
      } catch (const Breach &) {
        if (!first_breach) first_breach = std::current_exception();
      }
    }
  }
  std::rethrow_exception(first_breach);
}

Promise::Promise(bool single)
    : input_rounding_(single ? 100 * FLT_EPSILON : stable_error),
      value_tolerance_(single ? 1e-4 : 1e-10),
      component_tolerance_(single ? 1e-3 : 1e-8),
      regression_tolerance_(single ? 1e-3 : 1e-9) {}

// As good as gesdd in double, for a direction that is data. Only one that is rounding may have float's error.
Real Promise::floor_of(Index k, const Spectrum &exact) const {
  return (exact.s[k] > noise_along(k, exact) ? stable_error : input_rounding_) * exact.s[0];
}

Real Promise::allowed_in_value(Index k, const Spectrum &exact) const {
  return std::max(value_tolerance_ * exact.s[k], floor_of(k, exact));
}

void Promise::check_values(const Matrix &s, const Spectrum &exact) const {
  for (Index k = 0; k < s.size(); ++k) {
    check_within("singular value", k, std::abs(s[k] - exact.s[k]), allowed_in_value(k, exact));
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
    check_within("component", k, error, std::max(component_tolerance_ * exact.s[k], floor_of(k, exact)));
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
                 std::max(component_tolerance_ * parts.s[k], input_rounding_ * parts.s[0]));
    check_within("the other residual of triplet", k, farther, component_tolerance_ * parts.s[0]);
  }
}

// Past the range of a double, a variance reads Inf or loses its digits to underflow.
void Promise::check_total_variance(Real total, Real divisor, const Spectrum &exact) const {
  const Real want = sum(squared(exact.s)) / divisor;
  if (want > DBL_MAX && std::isinf(total)) return;
  check_within("the total variance", 0, std::abs(total - want), 2 * value_tolerance_ * want + DBL_MIN);
}

void Promise::check_threshold(Index kept, Index most, Real share, const Spectrum &exact) const {
  const Matrix variances = squared(exact.s);
  const Real total = sum(variances);
  const Real slack = 4 * value_tolerance_ * total;
  // A PCA is exact only to its floor, and leaves out a component that is within the noise along it.
  Index clear = 0;
  for (Index k = 0; k < exact.s.size(); ++k)
    clear += exact.s[k] > std::max(stable_error * exact.s[0], noise_along(k, exact)) ? 1 : 0;
  clear = std::min(clear, exact.rank);
  if (kept > std::min(most, exact.rank)) throw Breach("the threshold keeps " + std::to_string(kept) + ", too many");
  if (kept < std::min(most, clear)) {
    if (share == 1) throw Breach("the whole variance keeps " + std::to_string(kept) + ", fewer than the rank");
    check_within("the share of the kept components", kept, share * total - sum(variances.top(kept)), slack);
  }
  if (kept > 0) check_within("the share before component", kept, sum(variances.top(kept - 1)) - share * total, slack);
}

void Promise::check_enclosure(const Matrix &s, const Matrix &vt, Real discarded, const Spectrum &exact) const {
  check_orthonormal("the components' orthogonality", vt);
  for (Index k = 0; k < s.size(); ++k) {
    check_within("the lower bound of value", k, s[k] - exact.s[k], allowed_in_value(k, exact));
    check_within("the upper bound of value", k, exact.s[k] - std::sqrt(s[k] * s[k] + discarded),
                 allowed_in_value(k, exact));
  }
  const Real total = sum(squared(exact.s));
  // The part that was dropped is positive semidefinite, so all the values together lose no more than its trace.
  check_within("the loss of value 0 to", s.size() - 1,
               sum(squared(exact.s.top(s.size()))) - sum(squared(s)) - discarded, 4 * value_tolerance_ * total);
  check_within("what was dropped, with the squares of value 0 to", s.size() - 1, discarded + sum(squared(s)) - total,
               4 * value_tolerance_ * total);
}

// The allowance grows by steps, and the step that first covers an error is its ground. In a cross-validation the two
// ends of the threshold's band follow the nudges, since each fold may go either way on its own.
Ground Promise::check_regression(const Fields &result, const std::vector<Measure> &measures,
                                 const std::function<Fields(const Reading &)> &exact, Reading reading) const {
  const Fields answers = exact(reading);
  std::vector<Reading> steps(most_nudges, reading);
  for (std::size_t at = 0; at < steps.size(); ++at) {
    steps[at].nudge = stable_error;
    steps[at].seed = at + 1;
  }
  if (reading.cut == 1 && answers.contains(SCREE_RIDGE_CV_PREDICTIONS)) {
    for (const Real cut : {either_way, 1 / either_way}) steps.push_back({cut, reading.along_components});
  }
  std::vector<Fields> others;
  Ground ground = Ground::tolerance;
  for (const Measure &measure : measures) {
    if (!result.contains(measure.field)) throw Breach(std::string(measure.name) + " is missing");
    const Matrix &answer = answers.at(measure.field);
    const Matrix size = measure.sizes(without_nan(answer));
    const Matrix errors = measure.sizes(difference(result.at(measure.field), answer, measure.name));
    Matrix allowed = size * regression_tolerance_ + measure.slack(answers);
    std::size_t tried = 0;
    for (Index at = 0; at < errors.size(); ++at) {
      for (; errors[at] > allowed[at] && tried < steps.size(); ++tried) {
        if (tried == others.size()) others.push_back(exact(steps[tried]));
        const Matrix moved = measure.sizes(without_nan(others[tried].at(measure.field) - answer));
        for (Index i = 0; i < allowed.size(); ++i)
          allowed[i] = std::max(allowed[i], moved[i] * (tried < most_nudges ? 1 : 2));
        ground = std::max(ground, tried < most_nudges ? Ground::stability : Ground::borderline);
      }
      const bool ill_posed = errors[at] > allowed[at] && allowed[at] > two_digits * size[at];
      check_within(measure.name, at, errors[at], allowed[at] * (ill_posed ? ill_posed_allowance : 1));
      if (ill_posed) ground = Ground::ill_posed;
    }
  }
  return ground;
}

}  // namespace scree_test

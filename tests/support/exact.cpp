// Ridge by the normal equations, with so many digits that squaring the condition number does no harm.
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <cstddef>
#include <vector>

#include "support/reference.hpp"

namespace scree_test {
namespace {

using Wide = boost::multiprecision::cpp_bin_float_100;
using WideVector = std::vector<Wide>;

// The solution of least norm is the limit as lambda falls to 0. This share of the least column's sum of squares is
// far below what a double can tell from 0, and far above the rounding of 100 digits.
constexpr double vanishing = 1e-35;

WideVector widened(const Matrix &a) {
  WideVector values;
  for (Index at = 0; at < a.size(); ++at) values.emplace_back(a[at]);
  return values;
}

Wide weighted_product(const WideVector &a, const WideVector &b, const WideVector &weights) {
  Wide total = 0;
  for (std::size_t i = 0; i < a.size(); ++i) total += a[i] * b[i] * weights[i];
  return total;
}

// Gauss-Jordan elimination of [A B] to [I A^-1 B]. A is positive definite, so it needs no pivoting.
void eliminate(std::vector<WideVector> &system) {
  for (std::size_t j = 0; j < system.size(); ++j) {
    const Wide pivot = system[j][j];
    for (Wide &entry : system[j]) entry /= pivot;
    for (std::size_t i = 0; i < system.size(); ++i) {
      const Wide multiple = system[i][j];
      if (i == j) continue;
      for (std::size_t l = j; l < system[i].size(); ++l) system[i][l] -= multiple * system[j][l];
    }
  }
}

}  // namespace

Line exact_ridge(const Problem &problem, Real lambda) {
  const Matrix data = beside(problem.x, problem.y);
  const auto p = static_cast<std::size_t>(problem.x.cols());
  const WideVector weights = widened(problem.row_weights());
  const WideVector ones(weights.size(), 1);

  std::vector<WideVector> columns;
  WideVector means;
  for (Index j = 0; j < data.cols(); ++j) {
    WideVector &values = columns.emplace_back(widened(data.col(j)));
    const Wide mean = weighted_product(values, ones, weights) / weighted_product(ones, ones, weights);
    means.push_back(problem.center ? mean : 0);
    for (Wide &value : values) value -= means.back();
  }

  const WideVector units = widened(squared(problem.scales() / problem.metric()));
  const WideVector factors = problem.penalty.empty() ? WideVector(p, 1) : widened(problem.penalty);
  std::vector<WideVector> system(p);
  Wide least = 0;
  for (std::size_t j = 0; j < p; ++j) {
    for (const WideVector &other : columns) system[j].push_back(weighted_product(columns[j], other, weights));
    const Wide size = system[j][j] / units[j];
    if (size > 0 && (least == 0 || size < least)) least = size;
  }
  for (std::size_t j = 0; j < p; ++j) system[j][j] += (factors[j] * lambda + least * vanishing) * units[j];
  eliminate(system);

  const auto coefficient = [&](auto j, Index target) {
    return system[static_cast<std::size_t>(j)][p + static_cast<std::size_t>(target)];
  };
  const auto intercept = [&](Index target, Index) {
    Wide value = means[p + static_cast<std::size_t>(target)];
    for (std::size_t j = 0; j < p; ++j) value -= means[j] * coefficient(j, target);
    return static_cast<Real>(value);
  };
  return {.coef = Matrix::generate(problem.x.cols(), problem.y.cols(),
                                   [&](Index j, Index target) { return static_cast<Real>(coefficient(j, target)); }),
          .intercept = Matrix::generate(problem.y.cols(), 1, intercept)};
}

}  // namespace scree_test

#include "support/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

namespace scree_test {
namespace {

constexpr Real orthogonal_enough = 1e-18L;
constexpr Real rank_cutoff = 1e-15L;
constexpr int most_sweeps = 60;

Real row_product(const Matrix &a, Index i, Index j) {
  Real total = 0;
  for (Index l = 0; l < a.cols(); ++l) total += a(i, l) * a(j, l);
  return total;
}

void rotate(Matrix &a, Index i, Index j, Real tangent) {
  const Real cosine = 1 / std::hypot(1.0L, tangent);
  for (Index l = 0; l < a.cols(); ++l) {
    const Real first = a(i, l);
    a(i, l) = cosine * (first - tangent * a(j, l));
    a(j, l) = cosine * (tangent * first + a(j, l));
  }
}

// Makes each pair of rows of `a` orthogonal in turn, and does the same to `turns`. False once nothing was left to do.
bool sweep(Matrix &a, Matrix &turns) {
  bool rotated = false;
  for (Index j = 1; j < a.rows(); ++j) {
    for (Index i = 0; i < j; ++i) {
      const Real first = row_product(a, i, i);
      const Real second = row_product(a, j, j);
      const Real cross = row_product(a, i, j);
      if (std::abs(cross) <= orthogonal_enough * std::sqrt(first * second)) continue;
      const Real cotangent = (second - first) / (2 * cross);  // of twice the angle
      const Real tangent = std::copysign(1.0L, cotangent) / (std::abs(cotangent) + std::hypot(1.0L, cotangent));
      rotate(a, i, j, tangent);
      rotate(turns, i, j, tangent);
      rotated = true;
    }
  }
  return rotated;
}

Svd wide_svd(Matrix a) {
  const Index m = a.rows();
  Matrix turns = identity(m);
  for (int done = 0; done < most_sweeps; ++done) {
    if (!sweep(a, turns)) break;
  }
  const Matrix lengths = root(row_sums(squared(a)));
  std::vector<Index> order(static_cast<std::size_t>(m));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](Index i, Index j) { return lengths[i] > lengths[j]; });
  const auto sorted = [&](const Matrix &b) {
    return Matrix::generate(m, b.cols(), [&](Index i, Index j) { return b(order[static_cast<std::size_t>(i)], j); });
  };
  const Matrix divisors = lengths.map([](Real length) { return length > 0 ? length : 1; });
  return {.u = sorted(turns).t(), .s = sorted(lengths), .vt = sorted(a / divisors)};
}

Index count_positive(const Matrix &a) {
  return static_cast<Index>(sum(a.map([](Real value) { return value > 0; })));
}

// Two passes, so that a large offset leaves no trace.
Matrix deviations(const Matrix &a, const Matrix &weights) {
  const Matrix rough = a - column_sums(a * weights) / sum(weights);
  return rough - column_sums(rough * weights) / sum(weights);
}

}  // namespace

Settings Problem::settings() const {
  Settings all;
  if (!weights.empty()) all.emplace_back(SCREE_OPT_WEIGHTS, weights);
  if (!penalty.empty()) all.emplace_back(SCREE_OPT_PENALTY, penalty);
  if (!column_weights.empty()) all.emplace_back(SCREE_OPT_COLUMN_WEIGHTS, column_weights);
  if (!center) all.emplace_back(SCREE_OPT_CENTER, 0);
  if (scale) all.emplace_back(SCREE_OPT_SCALE, 1);
  if (components > 0) all.emplace_back(SCREE_OPT_COMPONENTS, components);
  return all;
}

Matrix Problem::row_weights() const { return weights.empty() ? Matrix::filled(x.rows(), 1, 1) : weights; }

Index Problem::live_rows() const { return count_positive(row_weights()); }
Index Problem::live_columns() const { return count_positive(metric()); }

Matrix Problem::metric() const {
  return column_weights.empty() ? Matrix::filled(1, x.cols(), 1) : root(column_weights).t();
}

Real Problem::divisor() const {
  const Matrix w = row_weights();
  return sum(w) - sum(squared(w)) / sum(w);
}

Matrix Problem::means(const Matrix &a) const {
  const Matrix w = row_weights();
  return center ? column_sums(a * w) / sum(w) : Matrix::filled(1, a.cols(), 0);
}

Matrix Problem::centred(const Matrix &a) const {
  const Matrix w = row_weights();
  return (center ? deviations(a, w) : a) * root(w);
}

Matrix Problem::scales() const {
  if (!scale) return Matrix::filled(1, x.cols(), 1);
  const Matrix w = row_weights();
  const Matrix variances = column_sums(squared(deviations(x - x.row(0), w)) * w) / divisor();
  return variances.map([](Real variance) { return variance > 0 ? std::sqrt(variance) : 1; });
}

Svd reference_svd(const Matrix &a) {
  const bool tall = a.rows() > a.cols();
  Svd parts = wide_svd(tall ? a.t() : a);
  if (tall) parts = {.u = parts.vt.t(), .s = parts.s, .vt = parts.u.t()};
  const Matrix signs = Matrix::generate(parts.s.rows(), 1, [&](Index i, Index) {
    return std::copysign(1.0L, parts.vt(i, least_at(squared(parts.vt.row(i)) * -1)));
  });
  return {.u = parts.u * signs.t(), .s = parts.s, .vt = parts.vt * signs};
}

Line reference_ridge(const Problem &problem, Real lambda) {
  if (!problem.penalty.empty()) return exact_ridge(problem, lambda);
  const Svd parts = reference_svd(problem.prepared());
  const Matrix filter = Matrix::generate(parts.s.rows(), 1, [&](Index j, Index) {
    const Real d = parts.s[j];
    const bool kept = d > rank_cutoff * parts.s[0] && (problem.components == 0 || j < problem.components);
    return kept ? d / (d * d + lambda) : 0;
  });
  const Matrix along = product(parts.u.t(), problem.centred(problem.y));
  const Matrix coef = product(parts.vt.t(), filter * along) * (problem.metric() / problem.scales()).t();
  return {.coef = coef, .intercept = (problem.means(problem.y) - product(problem.means(problem.x), coef)).t()};
}

Matrix held_out_residuals(const Problem &problem, Real lambda, const Matrix &folds, RidgeSolver solve) {
  const Matrix x = folds.empty() ? problem.x / problem.scales() : problem.x;
  const auto fold_of = [&](Index i) { return folds.empty() ? static_cast<Real>(i) : folds[i]; };
  Matrix residuals = Matrix::filled(x.rows(), problem.y.cols(), 0);
  std::set<Real> ids;
  for (Index i = 0; i < x.rows(); ++i) ids.insert(fold_of(i));
  for (const Real id : ids) {
    const auto trains = [&](Index i) { return fold_of(i) != id; };
    Problem rest = problem;
    rest.x = x.rows_where(trains);
    rest.y = problem.y.rows_where(trains);
    rest.weights = problem.row_weights().rows_where(trains);
    rest.scale = problem.scale && !folds.empty();
    const Matrix held_out = Matrix::generate(x.rows(), 1, [&](Index i, Index) { return trains(i) ? 0 : 1; });
    residuals = residuals + (problem.y - solve(rest, lambda).predict(x)) * held_out;
  }
  return residuals;
}

Matrix refit_errors(const Problem &problem, const Matrix &lambdas, const Matrix &folds, RidgeSolver solve) {
  const Matrix w = problem.row_weights();
  Matrix errors = Matrix::filled(0, problem.y.cols(), 0);
  for (Index l = 0; l < lambdas.size(); ++l) {
    errors = above(errors, column_sums(squared(held_out_residuals(problem, lambdas[l], folds, solve)) * w) / sum(w));
  }
  return errors;
}

}  // namespace scree_test

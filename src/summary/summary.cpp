#include "summary/summary.hpp"

#include "base/error.hpp"
#include "base/error_model.hpp"
#include "lapack/products.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {

void fail_on_spread() { fail(SCREE_ERROR_RANGE, "the spread of the data, with its weights, overflows"); }

double Totals::step_weight(const Totals &other) const {
  return std::min(weight, other.weight) * (std::max(weight, other.weight) / (weight + other.weight));
}

Totals Totals::joined(const Totals &other) const {
  const double total = weight + other.weight;
  require(std::isfinite(total), SCREE_ERROR_RANGE, "the sum of the weights overflows");
  require(other.rows <= (Index{1} << 53) - rows, SCREE_ERROR_TOO_LARGE, "there are more than 2^53 rows");
  return {rows + other.rows, total,
          divisor * (weight / total) + other.divisor * (other.weight / total) + 2 * step_weight(other),
          std::max(merges, other.merges)};
}

Summary::Summary(Index feature_count, Index target_count, Form kind)
    : features(feature_count),
      form(kind),
      mean(feature_count + target_count),
      mean_low(mean.size()),
      magnitude(mean.size(), kTiny),
      squares(mean.size()),
      residual(kind == Form::triangular ? target_count : 0) {
  if (kind != Form::norms) matrix = Matrix<>(features, columns(), kind == Form::gram ? Layout::rows : Layout::columns);
}

void Summary::rescale(Index column, double new_magnitude) {
  const double ratio = magnitude[column] / new_magnitude;
  magnitude[column] = new_magnitude;
  if (ratio == 1 || totals.rows == 0) return;
  squares[column] *= square(ratio);
  if (form == Form::norms) return;
  for (Index i = 0; i < std::min(column + 1, features); ++i) matrix(i, column) *= ratio;
  if (form == Form::triangular && column >= features) residual[column - features] *= square(ratio);
  if (form == Form::gram && column < features) {
    for (Index j = column; j < columns(); ++j) matrix(column, j) *= ratio;
  }
}

void Summary::join_means(const Totals &other, const double *other_mean, const double *other_low, const double *reach,
                         double *step) {
  const Totals joint = totals.joined(other);
  const double mine = totals.weight / joint.weight;
  const double theirs = other.weight / joint.weight;
  const double root = std::sqrt(totals.step_weight(other));
  for (Index j = 0; j < columns(); ++j) {
    const double difference = (other_mean[j] - mean[j]) + (other_low[j] - mean_low[j]);
    // Every entry of a column stays below a few times its magnitude. The slack makes rescaling rare.
    const double greatest = std::max(root * std::abs(difference), reach[j]);
    if (!(greatest <= 16 * magnitude[j])) {
      if (!std::isfinite(greatest)) fail_on_spread();
      rescale(j, power_of_two(greatest));
    }
    step[j] = root * difference / magnitude[j];
    if (mine >= theirs) {
      two_sum(mean[j], mean_low[j] + theirs * difference, mean[j], mean_low[j]);
    } else {
      two_sum(other_mean[j], other_low[j] - mine * difference, mean[j], mean_low[j]);
    }
  }
  totals = joint;
}

void Summary::absorb(View<double> rows, Threads threads) {
  lapack::absorb_rows(matrix, rows, lapack::Shape::full, threads);
  add_squares(rows.col_range(features, targets()), residual);
}

void Summary::merge(Summary other, Threads threads) {
  if (other.totals.rows == 0) return;
  if (totals.rows == 0) {
    *this = std::move(other);
    return;
  }
  Vector step(columns());
  join_means(other.totals, other.mean.data(), other.mean_low.data(), other.magnitude.data(), step.data());
  ++totals.merges;
  epsilon = std::max(epsilon, other.epsilon);
  for (Index j = 0; j < columns(); ++j) {
    other.rescale(j, magnitude[j]);
    squares[j] += other.squares[j] + square(step[j]);
  }
  if (form == Form::gram) {
    add_to(matrix, other.matrix);
    lapack::gram<double>(as_column(step).transposed(), matrix, {.accumulate = true});
  }
  if (form != Form::triangular) return;

  // The step goes on top of the other's triangle, so that one call takes in both.
  Matrix<> rows = Matrix<>::of(features + 1, columns(),
                               [&](Index i, Index j) { return i == 0 ? step[j] : other.matrix(i - 1, j); });
  lapack::absorb_rows(matrix, rows, lapack::Shape::triangle, threads);
  add_squares(rows.col_range(features, targets()), residual);
  for (Index k = 0; k < targets(); ++k) residual[k] += other.residual[k];
}

Summary Summary::norms() const {
  Summary made;
  std::tie(made.features, made.totals, made.epsilon) = std::tie(features, totals, epsilon);
  std::tie(made.mean, made.mean_low, made.magnitude) = std::tie(mean, mean_low, magnitude);
  for (Index j = 0; j < columns(); ++j) made.squares.push_back(squares_of(j));
  return made;
}

Summary Summary::with_features(std::span<const Index> picked, Threads threads) const {
  std::vector<Index> kept(picked.begin(), picked.end());
  for (Index k = 0; k < targets(); ++k) kept.push_back(features + k);
  Summary made(std::ssize(picked), targets(), form);
  std::tie(made.totals, made.epsilon, made.residual) = std::tie(totals, epsilon, residual);
  for (const auto part : {&Summary::mean, &Summary::mean_low, &Summary::magnitude, &Summary::squares}) {
    std::ranges::transform(kept, (made.*part).begin(), [&](Index j) { return (this->*part)[j]; });
  }
  made.absorb(columns_of(matrix, kept), threads);
  return made;
}

std::optional<Summary> Summary::by_cholesky(Threads threads) const {
  // On unit columns, the test bounds the error in r^T r by a share of r^T r itself, in every direction.
  Vector norm(columns());
  for (Index j = 0; j < columns(); ++j) norm[j] = squares_of(j) > 0 ? std::sqrt(squares_of(j)) : 1;
  Matrix<> factor = Matrix<>::of(features, columns(), [&](Index i, Index j) {
    return i < j ? matrix(i, j) / (norm[i] * norm[j]) : real(i == j ? 1 : 0);
  });
  const View<double> r = factor.col_range(0, features);
  const View<double> c = factor.col_range(features, targets());
  const double noise = gram_noise(totals.rows, kEpsilon);
  if (!lapack::cholesky(r, threads) || noise * lapack::inverse_norms(r, threads).of_gram > kCholeskyError) {
    return std::nullopt;
  }

  // The residual, 1 - |c|^2, cancels when the fit is nearly exact.
  lapack::solve_upper_transposed(r, c, threads);
  Matrix<> coef = Matrix<>::copy_of(c);
  lapack::solve_upper(r, coef, threads);
  Vector explained(targets());
  Vector coef_squares(targets());
  add_squares(c, explained);
  add_squares(coef, coef_squares);
  Summary made = norms();
  for (Index k = 0; k < targets(); ++k) {
    if (noise * (1 + coef_squares[k]) > 4 * kCholeskyError * (1 - explained[k])) return std::nullopt;
    made.residual.push_back(squares[features + k] * (1 - explained[k]));
  }
  factor.fill([&](Index i, Index j) { return made.squares[j] > 0 ? factor(i, j) * norm[j] : 0; });
  made.form = Form::triangular;
  made.matrix = std::move(factor);
  return made;
}

}  // namespace scree::core

#include "summary/standardization.hpp"

#include "base/error_model.hpp"
#include "io/packet.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {

Preparation::Preparation(const Options &options, Picks in_use, Index columns)
    : center(options.flag(SCREE_OPT_CENTER)),
      scale(options.flag(SCREE_OPT_SCALE)),
      picks(std::move(in_use)),
      all_columns(columns),
      column_weights(options.values(SCREE_OPT_COLUMN_WEIGHTS)),
      penalty(options.values(SCREE_OPT_PENALTY)) {
  if (options.has(SCREE_OPT_PENALTY)) options.table(SCREE_OPT_PENALTY).require_rows(columns, "a row of x");
}

Standardization::Standardization(const Summary &summary, const Preparation &preparation, const Peers &column_peers)
    : rows(summary.totals.rows),
      features(summary.features),
      weight(summary.totals.weight),
      variance_divisor(summary.totals.divisor > 0 ? summary.totals.divisor : weight),
      epsilon(summary.epsilon),
      centered(preparation.center),
      mean(centered ? summary.mean : Vector(summary.columns())),
      mean_low(centered ? summary.mean_low : Vector(summary.columns())),
      scale(features, 1),
      divisor(summary.columns(), 1),
      norm(summary.columns()),
      noise(features) {
  share(column_peers, weight, variance_divisor);
  const double root_weight = std::sqrt(weight);
  const double root_divisor = std::sqrt(variance_divisor);
  for (Index j = 0; j < summary.columns(); ++j) {
    const double spread = std::sqrt(summary.squares_of(j)) * summary.magnitude[j];
    const double rms = length_of(spread / root_weight, summary.mean[j]);
    norm[j] = centered ? spread : root_weight * rms;
    if (j < features) {
      const double uncertainty = kRoundingUnits * epsilon * rms;
      const bool constant = spread <= uncertainty * root_divisor;
      if (preparation.scale && !constant) scale[j] = std::max(spread / root_divisor, kTiny);
      if (!preparation.fixed_scales.empty()) scale[j] = preparation.fixed_scales[j];
      const double penalty = preparation.penalty_factor(j);
      if (penalty == 0) free.push_back(j);
      divisor[j] = scale[j] * std::sqrt(penalty > 0 ? penalty : 1) / std::sqrt(preparation.column_weight(j));
      norm[j] = constant && centered ? 0 : norm[j] / divisor[j];
      noise[j] = norm[j] > 0 ? uncertainty / divisor[j] * (centered ? root_divisor : root_weight) : 0;
    }
    if (!std::isfinite(norm[j]) || !std::isfinite(divisor[j])) fail_on_spread();
  }
  // Each rank has measured the same targets, but need not have rounded alike.
  for (Vector *part : {&mean, &mean_low, &norm}) {
    if (targets() > 0) column_peers.share(std::span(*part).subspan(features));
  }
  add_up(summary.totals, column_peers);
}

void Standardization::add_up(const Totals &totals, const Peers &column_peers) {
  // The greatest norm, noise and epsilon, and the least noise and norm, negated.
  std::array extremes{0.0, 0.0, epsilon, -kInfinity, -kInfinity};
  for (Index j = 0; j < features; ++j) {
    if (norm[j] == 0) continue;
    extremes = {std::max(extremes[0], norm[j]), std::max(extremes[1], noise[j]), epsilon,
                std::max(extremes[3], -noise[j]), std::max(extremes[4], -norm[j])};
  }
  column_peers.greatest(extremes);
  if (extremes[0] > 0) size = power_of_two(extremes[0]);
  epsilon = extremes[2];

  std::array sums{real(features), real(std::ssize(free)), 0.0, 0.0};
  for (Index j = 0; j < features; ++j) {
    sums[2] += norm[j] > 0 ? 1 : 0;
    sums[3] += square(norm[j] / size);
  }
  column_peers.sum(sums);
  all_features = static_cast<Index>(sums[0]);
  all_free = static_cast<Index>(sums[1]);
  varying = static_cast<Index>(sums[2]);
  total_squares = sums[3];
  directions = std::min(rows, all_features);
  floor = arithmetic_floor(rows, all_features, totals.merges);

  const double gain = rounding_gain(rows, varying);
  for (double &value : noise) value *= gain;
  // The unpenalised columns are fitted first, by themselves, so the others' errors do not add to theirs.
  for (const Index j : free) noise[j] *= std::min(rounding_gain(rows, all_free) / gain, 1.0);
  greatest_noise = extremes[1] * gain / size;
  least_norm = -extremes[4] / size;
  least_noise = varying > 0 ? -extremes[3] * gain / size : 0;
}

Factor::Factor(const Summary &summary, const Standardization &standardization, Threads threads)
    : matrix(Matrix<>::unset(summary.features, summary.columns(), summary.matrix.layout())),
      residual(summary.residual) {
  const Index features = summary.features;
  const Index targets = summary.targets();
  // About another mean, the cross products gain those of one row: the step between the means, times sqrt(sum(w)).
  Matrix<> terms(2, summary.columns(), Layout::rows);
  const View<double> unit = terms.row_range(0, 1);
  const View<double> step = terms.row_range(1, 1);
  Index first_moved = summary.columns();
  for (Index j = 0; j < summary.columns() && summary.totals.rows > 0; ++j) {
    if (summary.squares_of(j) > 0) unit(0, j) = standardization.to_z(j, summary.magnitude[j]);
    const double difference =
        (summary.mean[j] - standardization.mean[j]) + (summary.mean_low[j] - standardization.mean_low[j]);
    if (difference != 0) step(0, j) = standardization.to_z(j, difference) * std::sqrt(summary.totals.weight);
    if (step(0, j) != 0) first_moved = std::min(first_moved, j);
  }
  if (summary.form == Form::gram) {
    matrix.fill([&](Index i, Index j) {
      return i <= j ? summary.matrix(i, j) * unit(0, i) * unit(0, j) + step(0, i) * step(0, j) : 0;
    });
  } else {
    matrix.fill([&](Index i, Index j) { return summary.matrix(i, j) * unit(0, j); });
    for (Index k = 0; k < targets; ++k) residual[k] *= square(unit(0, features + k));
    if (first_moved < features) {
      // The step's row can be far heavier than r's. On top, it costs them no digits.
      Matrix<> top(features, summary.columns());
      lapack::copy(step, top.row_range(first_moved, 1));
      lapack::absorb_rows(top, matrix, lapack::Shape::triangle, threads);
      add_squares(matrix.col_range(features, targets), residual);
      matrix = std::move(top);
    } else {
      add_squares(step.col_range(features, targets), residual);
    }
  }
  if (!all_finite(matrix)) fail_on_spread();
}

}  // namespace scree::core

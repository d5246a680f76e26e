#include "proof/quad.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <vector>

#include "proof/prepared.hpp"

namespace scree_test {
namespace {

Matrix narrowed(Index rows, Index cols, const std::function<Quad(Index, Index)> &entry) {
  return Matrix::generate(rows, cols, [&](Index i, Index j) { return static_cast<Real>(entry(i, j)); });
}

// Ridge at any lambda. An unpenalised column is regressed out of the others first, and out of y.
class Regression {
 public:
  Regression(const Problem &problem, const Reading &reading, const std::function<bool(Index)> &wanted = {})
      : z(problem, reading, wanted), svd(z.without_rounding()), fixed_df(problem.center ? 1 : 0) {
    for (const Quad &weight : z.weights) fixed_leverage_.push_back(weight * fixed_df / z.total_weight());
    for (Index j = 0; j < problem.penalty.size(); ++j) {
      if (problem.penalty[j] == 0 && z.column_product(j, j) > 0) regress_out(j);
    }
    if (problem.components > 0) svd.truncate(problem.components);
    for (const Row &row : z.rows) {
      Row &scores = squared_scores_.emplace_back();
      for (Index k = 0; k < svd.rank(); ++k) {
        const Quad along = dot(row, svd.direction(k), z.p);
        scores.push_back(along * along / svd.squared_values()[k]);
      }
    }
  }

  Prepared z;
  Jacobi svd;
  int fixed_df;  // of the intercept and the unpenalised column

  // beta = sum of v d / (d^2 + lambda) u^T y, in the units of z, as a row for each target.
  [[nodiscard]] Rows coefficients(const Quad &lambda) const {
    Rows beta(z.t, Row(z.p));
    for (Index target = 0; target < z.t; ++target) {
      for (Index k = 0; k < svd.rank(); ++k) {
        const Quad along = svd.direction(k)[z.p + target] / (svd.squared_values()[k] + lambda);
        for (Index j = 0; j < z.p; ++j) beta[target][j] += along * svd.direction(k)[j];
      }
      if (free_ >= 0) beta[target][free_] = slopes_[z.p + target] - dot(slopes_, beta[target], z.p);
    }
    return beta;
  }

  [[nodiscard]] Row residuals(const Row &row, const Rows &beta) const {
    Row result;
    for (Index target = 0; target < z.t; ++target) result.push_back(row[z.p + target] - dot(row, beta[target], z.p));
    return result;
  }

  [[nodiscard]] Row leverages(const Quad &lambda) const {
    Row filter;
    for (const Quad &square : svd.squared_values()) filter.push_back(1 / (square + lambda));
    Row result = fixed_leverage_;
    for (Index i = 0; i < z.n(); ++i) result[i] += z.weights[i] * dot(squared_scores_[i], filter, svd.rank());
    return result;
  }

 private:
  void regress_out(Index column) {
    free_ = column;
    ++fixed_df;
    const Quad squares = z.column_product(column, column);
    for (Index j = 0; j < z.p + z.t; ++j)
      slopes_.push_back(j == column ? Quad(1) : z.column_product(column, j) / squares);
    for (Index i = 0; i < z.n(); ++i) {
      const Quad entry = z.rows[i][column];
      fixed_leverage_[i] += z.weights[i] * entry * entry / squares;
      for (Index j = 0; j < z.p + z.t; ++j) z.rows[i][j] -= entry * slopes_[j];
    }
    const Index rank = std::max<Index>(svd.rank() - 1, 0);
    svd = z.svd();
    svd.truncate(rank);
  }

  Index free_ = -1;
  Row slopes_;  // of each column on the unpenalised one
  Row fixed_leverage_;
  Rows squared_scores_;  // (z . v)^2
};

// The held-out residuals of one lambda, by the rows' places in the problem.
using HeldOut = std::map<Index, Row>;

// Leave-one-out divides each residual by 1 - h, where h is the row's leverage; GCV takes the mean leverage for h.
HeldOut by_leverage(const Regression &fit, const Quad &lambda, bool mean_leverage) {
  const Index n = fit.z.n();
  Row leverages = fit.leverages(lambda);
  if (mean_leverage) leverages.assign(n, std::accumulate(leverages.begin(), leverages.end(), Quad(0)) / n);
  const Rows beta = fit.coefficients(lambda);
  HeldOut held;
  for (Index i = 0; i < n; ++i) {
    for (Quad &residual : held[fit.z.places[i]] = fit.residuals(fit.z.rows[i], beta)) residual /= 1 - leverages[i];
  }
  return held;
}

std::vector<HeldOut> by_refits(const Problem &problem, const Matrix &lambdas, bool forward, const Matrix &folds,
                               const Reading &reading) {
  const Matrix weights = problem.row_weights();
  std::set<Real> ids;
  for (Index i = 0; i < folds.size(); ++i) {
    if (weights[i] > 0) ids.insert(folds[i]);
  }
  if (forward) ids.erase(ids.begin());
  std::vector<HeldOut> all(lambdas.size());
  for (const Real id : ids) {
    const Regression fit(problem, reading, [&](Index i) { return forward ? folds[i] < id : folds[i] != id; });
    for (Index l = 0; l < lambdas.size(); ++l) {
      const Rows beta = fit.coefficients(Quad(lambdas[l]));
      for (Index i = 0; i < folds.size(); ++i) {
        if (folds[i] == id && weights[i] > 0) all[l][i] = fit.residuals(fit.z.like_these(i), beta);
      }
    }
  }
  return all;
}

struct MeanError {
  Quad mean;
  Quad standard_error;
};

// Over the folds' mean squares, each weighted by its share. Without folds, each row is one.
MeanError mean_error(const HeldOut &held, Index target, const Matrix &weights, const Matrix &folds) {
  struct Sums {
    Quad weight;
    Quad squares;
  };
  std::map<Real, Sums> by_fold;
  Sums all;
  for (const auto &[place, residuals] : held) {
    for (Sums *sums : {&all, &by_fold[folds.empty() ? static_cast<Real>(place) : folds[place]]}) {
      sums->weight += Quad(weights[place]);
      sums->squares += Quad(weights[place]) * residuals[target] * residuals[target];
    }
  }
  const Quad mean = all.squares / all.weight;
  Quad spread = 0;
  for (const auto &[id, sums] : by_fold) {
    const Quad deviation = sums.squares / sums.weight - mean;
    spread += sums.weight / all.weight * deviation * deviation;
  }
  return {mean, sqrt(spread / (by_fold.size() - 1))};
}

// With the shrinkage factors f, the residual has n - trace(2 H - H^2) = n - rank + sum((1 - f)^2) degrees of freedom.
void add_statistics(Fields &fields, const Regression &fit, const Quad &lambda) {
  const Prepared &z = fit.z;
  const Rows beta = fit.coefficients(lambda);
  Row rss(z.t);
  for (Index i = 0; i < z.n(); ++i) {
    const Row residuals = fit.residuals(z.rows[i], beta);
    for (Index target = 0; target < z.t; ++target) rss[target] += z.weights[i] * residuals[target] * residuals[target];
  }
  Quad residual_df = z.n() - fit.fixed_df - fit.svd.rank();
  Row variances(z.p);  // of the coefficients, over that of the residual
  for (Index k = 0; k < fit.svd.rank(); ++k) {
    const Quad inverse = 1 / (fit.svd.squared_values()[k] + lambda);
    residual_df += lambda * inverse * lambda * inverse;
    for (Index j = 0; j < z.p; ++j)
      variances[j] += fit.svd.direction(k)[j] * inverse * fit.svd.direction(k)[j] * inverse;
  }
  fields[SCREE_RIDGE_RESIDUAL_DF] = Matrix::filled(z.t, 1, static_cast<Real>(residual_df));
  fields[SCREE_RIDGE_RESIDUAL_VARIANCE] =
      narrowed(z.t, 1, [&](Index target, Index) { return rss[target] / residual_df; });
  fields[SCREE_RIDGE_COEF_SE] = narrowed(
      z.p, z.t, [&](Index j, Index target) { return sqrt(variances[j] * rss[target] / residual_df) * z.factors[j]; });
}

}  // namespace

Spectrum quad_spectrum(const Problem &problem, const Reading &reading) {
  const Prepared z(problem, reading);
  const Jacobi svd = z.svd();
  const Index m = std::min(z.n(), problem.live_columns());
  const auto value = [&](Index k, Index) { return k < svd.rank() ? sqrt(svd.squared_values()[k]) : Quad(0); };
  return {.s = narrowed(m, 1, value),
          .vt = narrowed(
              m, z.p, [&](Index k, Index j) { return k < svd.rank() ? svd.direction(k)[j] / value(k, 0) : Quad(0); }),
          .rank = z.rank_of_data(svd),
          .noise = narrowed(1, z.p, [&](Index, Index j) { return z.noise[j]; })};
}

Fields quad_ridge(const Problem &problem, Real lambda, const Reading &reading) {
  const Regression fit(problem, reading);
  const Prepared &z = fit.z;
  const Rows beta = fit.coefficients(Quad(lambda));
  const Row leverages = fit.leverages(Quad(lambda));
  const HeldOut held = by_leverage(fit, Quad(lambda), false);
  const Quad df = std::accumulate(leverages.begin(), leverages.end(), Quad(problem.center ? -1 : 0));
  Fields fields{
      {SCREE_RIDGE_COEF, narrowed(z.p, z.t, [&](Index j, Index target) { return beta[target][j] * z.factors[j]; })},
      {SCREE_RIDGE_DF, Matrix::filled(z.t, 1, static_cast<Real>(df))},
      {SCREE_RIDGE_LEVERAGE, Matrix::filled(problem.x.rows(), z.t, 0)},
      {SCREE_RIDGE_LOO_RESIDUALS, Matrix::filled(problem.x.rows(), z.t, 0)}};
  for (Index i = 0; i < z.n(); ++i) {
    for (Index target = 0; target < z.t; ++target) {
      fields[SCREE_RIDGE_LEVERAGE](z.places[i], target) = static_cast<Real>(leverages[i]);
      fields[SCREE_RIDGE_LOO_RESIDUALS](z.places[i], target) = static_cast<Real>(held.at(z.places[i])[target]);
    }
  }
  add_statistics(fields, fit, Quad(lambda));
  return fields;
}

Fields quad_cv(const Problem &problem, const Matrix &lambdas, std::int32_t method, const Matrix &folds,
               const Reading &reading) {
  const bool has_folds = method == SCREE_CV_FOLDS || method == SCREE_CV_FORWARD;
  std::vector<HeldOut> held;
  if (has_folds) {
    held = by_refits(problem, lambdas, method == SCREE_CV_FORWARD, folds, reading);
  } else {
    const Regression fit(problem, reading);
    for (Index l = 0; l < lambdas.size(); ++l)
      held.push_back(by_leverage(fit, Quad(lambdas[l]), method == SCREE_CV_GCV));
  }
  const Index t = problem.y.cols();
  const Matrix weights = problem.row_weights();
  const auto error = [&](Index l, Index target) {
    return mean_error(held[l], target, weights, has_folds ? folds : Matrix());
  };
  const auto prediction = [&](Index i, Index target) {
    if (!held[0].contains(i)) return std::numeric_limits<Real>::quiet_NaN();
    return static_cast<Real>(Quad(problem.y(i, target)) - held[0].at(i)[target]);
  };
  return {
      {SCREE_RIDGE_CV_ERROR, narrowed(lambdas.size(), t, [&](Index l, Index j) { return error(l, j).mean; })},
      {SCREE_RIDGE_CV_SE, narrowed(lambdas.size(), t, [&](Index l, Index j) { return error(l, j).standard_error; })},
      {SCREE_RIDGE_CV_PREDICTIONS, Matrix::generate(problem.x.rows(), t, prediction)}};
}

}  // namespace scree_test

#include "proof/verdicts.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace scree_test {
namespace {

using SpectrumAt = std::function<Spectrum(const Reading &reading)>;

// The least lambda, over the sum of squares, at which a Quad leaves 1 - leverage enough digits.
constexpr Real least_checked_lambda = 1e-22;
// A search refines the best point of its own grid, so it can miss a narrow dip elsewhere, but not by this much.
constexpr Real search_allowance = 1.5;

std::int32_t route_of(const Fields &fields) { return static_cast<std::int32_t>(fields.at(route_taken)[0]); }

Matrix lengths(const Matrix &a) { return root(column_sums(squared(a))); }

Verdict judge_svd(const Case &drawn, const Spectrum &exact) {
  const Svd parts = deliver_svd(drawn.problem.x, drawn.how, drawn.components);
  const Promise promise(drawn.single());
  promise.check_values(parts.s, exact);
  promise.check_components(parts.vt, exact);
  check_signs(parts.vt);
  promise.check_left_vectors(drawn.problem.x, parts);
  return {0, Ground::tolerance};
}

Verdict judge_pca(const Case &drawn, const SpectrumAt &spectrum_at) {
  const Problem &problem = drawn.problem;
  const Fields pca = deliver_pca(problem, drawn.how, drawn.components, drawn.share);
  const Matrix &s = pca.at(SCREE_PCA_SINGULAR_VALUES);
  const Matrix &components = pca.at(SCREE_PCA_COMPONENTS);
  if (drawn.share == 0 && s.size() != drawn.components) throw Breach(std::to_string(s.size()) + " components");
  check_signs(components);
  const Matrix masked = problem.metric().map([](Real weight) { return weight == 0; });
  check_within("a masked loading", 0, largest(components * masked), 0);

  const Promise promise(drawn.single());
  const auto check = [&](const Reading &reading) {
    const bool skips = drawn.share > 0 && !reading.along_components;
    const Spectrum exact = skips ? with_rounding_last(spectrum_at(reading)) : spectrum_at(reading);
    promise.check_total_variance(pca.at(SCREE_PCA_TOTAL_VARIANCE)[0], problem.divisor(), exact);
    if (drawn.share > 0) promise.check_threshold(s.size(), drawn.components, drawn.share, exact);
    if (drawn.how.limit > 0) {
      promise.check_enclosure(s, components * problem.metric(), pca.at(SCREE_PCA_DISCARDED)[0], exact);
    }
    if (drawn.how.limit == 0 || drawn.how.limit >= exact.s.size()) {
      promise.check_values(s, exact);
      promise.check_components(components * problem.metric(), exact);
    }
    return Ground::tolerance;
  };
  return {route_of(pca), on_either_side_of_rounding(check)};
}

// The coefficients are measured twice: as they are, and times their columns' lengths, so that units hide nothing.
Measure coefficients(const Problem &problem, Real lambda) {
  const Matrix columns =
      root(column_sums(squared(problem.centred(problem.x))) + squared(problem.scales()) * lambda).t();
  return {SCREE_RIDGE_COEF, "coefficient vector",
          [=](const Matrix &beta) { return above(lengths(beta), lengths(beta * columns)); }};
}

// The line passes through the means.
void check_intercept(const Problem &problem, const Fields &ridge) {
  const Matrix &coef = ridge.at(SCREE_RIDGE_COEF);
  const Matrix miss =
      ridge.at(SCREE_RIDGE_INTERCEPT).t() + product(problem.means(problem.x), coef) - problem.means(problem.y);
  const Matrix terms =
      product(root(problem.means(squared(problem.x))), magnitudes(coef)) + root(problem.means(squared(problem.y)));
  const Real rounding = problem.x.type() == SCREE_F32 ? 100 * FLT_EPSILON : stable_error;
  for (Index t = 0; t < miss.size(); ++t) check_within("intercept", t, std::abs(miss[t]), rounding * terms[t]);
}

// A residual is a difference, so any method rounds it by a share of y. This is the size of that, for each target.
Matrix residual_rounding(const Problem &problem) { return lengths(problem.centred(problem.y)) * stable_error; }

// Degrees of freedom and leverages are sums of shares, and have the tolerance as an absolute error too.
Measure sum_of_shares(const Case &drawn, std::int32_t field, const char *name) {
  const Real tolerance = Promise(drawn.single()).regression_tolerance();
  return {field, name, magnitudes, [=](const Fields &) { return scalar(tolerance); }};
}

bool has_leverages(const Case &drawn) { return drawn.details && !is_stream(drawn.how.way); }

std::vector<Measure> measures_of_fit(const Case &drawn, Real lambda) {
  const Problem &problem = drawn.problem;
  std::vector<Measure> measures{coefficients(problem, lambda), sum_of_shares(drawn, SCREE_RIDGE_DF, "df")};
  if (!drawn.details) return measures;
  measures.push_back(sum_of_shares(drawn, SCREE_RIDGE_RESIDUAL_DF, "residual df"));
  if (has_leverages(drawn)) measures.push_back(sum_of_shares(drawn, SCREE_RIDGE_LEVERAGE, "leverage"));

  const Matrix rounding = residual_rounding(problem);
  const Matrix root_weights = root(problem.row_weights());
  const Real total = sum(squared(quad_spectrum(problem).s));
  if (has_leverages(drawn) && lambda > least_checked_lambda * total && problem.components == 0) {
    measures.push_back({SCREE_RIDGE_LOO_RESIDUALS, "held-out residuals",
                        [=](const Matrix &residuals) { return lengths(residuals * root_weights); },
                        [=](const Fields &) { return rounding; }});
  }
  // A fit that all but interpolates has no residual variance.
  if (quad_ridge(problem, lambda).at(SCREE_RIDGE_RESIDUAL_DF)[0] < 1e-3) return measures;
  const auto relative = [=](const Fields &exact) {
    const Matrix residual = root(exact.at(SCREE_RIDGE_RESIDUAL_VARIANCE) * exact.at(SCREE_RIDGE_RESIDUAL_DF)).t();
    return rounding / (residual + rounding + LDBL_MIN);
  };
  measures.push_back({SCREE_RIDGE_RESIDUAL_VARIANCE, "residual variance", magnitudes, [=](const Fields &exact) {
                        return exact.at(SCREE_RIDGE_RESIDUAL_VARIANCE) * relative(exact).t() * 2;
                      }});
  if (problem.penalty.empty() || problem.penalty[least_at(problem.penalty)] > 0) {
    const auto sizes = measures[0].sizes;
    measures.push_back({SCREE_RIDGE_COEF_SE, "standard errors", sizes,
                        [=](const Fields &exact) { return sizes(exact.at(SCREE_RIDGE_COEF_SE)) * relative(exact); }});
  }
  return measures;
}

Ground judge_fit(const Case &drawn, const Fields &ridge, Real lambda, const std::vector<Measure> &measures) {
  check_intercept(drawn.problem, ridge);
  const auto exact = [&](const Reading &reading) { return quad_ridge(drawn.problem, lambda, reading); };
  return on_either_side_of_rounding([&](const Reading &reading) {
    return Promise(drawn.single()).check_regression(ridge, measures, exact, reading);
  });
}

Verdict judge_ridge(const Case &drawn) {
  const Real lambda = drawn.lambdas[0];
  Settings more;
  if (drawn.details) more.emplace_back(SCREE_OPT_STATISTICS, 1);
  if (has_leverages(drawn)) more.emplace_back(SCREE_OPT_LEVERAGE, 1);
  const Fields ridge = deliver_ridge(drawn.problem, drawn.how, static_cast<double>(lambda), more);
  return {route_of(ridge), judge_fit(drawn, ridge, lambda, measures_of_fit(drawn, lambda))};
}

bool has_predictions(const Case &drawn) { return drawn.details && drawn.method != SCREE_CV_GCV; }

// Rounding a residual e by dy moves its square by 2 e dy.
std::vector<Measure> measures_of_cv(const Case &drawn) {
  const Matrix weights = drawn.problem.row_weights();
  const Matrix rounding = residual_rounding(drawn.problem) / std::sqrt(sum(weights));
  const auto slack = [=](const Fields &exact) { return root(exact.at(SCREE_RIDGE_CV_ERROR)) * rounding * 2; };
  std::vector<Measure> measures{{SCREE_RIDGE_CV_ERROR, "CV error", magnitudes, slack}};
  if (drawn.method == SCREE_CV_GCV) return measures;
  const Real tolerance = Promise(drawn.single()).regression_tolerance();
  measures.push_back({SCREE_RIDGE_CV_SE, "CV standard error", magnitudes,
                      [=](const Fields &exact) { return exact.at(SCREE_RIDGE_CV_ERROR) * tolerance + slack(exact); }});
  return measures;
}

Fields deliver_validation(const Case &drawn) {
  Settings more;
  if (!is_stream(drawn.how.way)) more.emplace_back(SCREE_OPT_CV, drawn.method);
  if (drawn.has_folds()) more.emplace_back(SCREE_OPT_FOLDS, drawn.folds);
  if (has_predictions(drawn)) more.emplace_back(SCREE_OPT_CV_PREDICTIONS, 1);
  return deliver_cv(drawn.problem, drawn.how, drawn.lambdas, more);
}

// The place of the chosen lambda among those tried, none of which may have a smaller error.
Index checked_choice(const Fields &ridge) {
  const Matrix totals = row_sums(ridge.at(SCREE_RIDGE_CV_ERROR));
  const Real best = totals[least_at(totals)];
  const Index at = least_at(magnitudes(ridge.at(SCREE_RIDGE_CV_LAMBDAS) + -ridge.at(SCREE_RIDGE_LAMBDA)[0]));
  check_within("the error of the chosen lambda", at, totals[at] - best, 1e-12 * best);
  return at;
}

// No lambda between the least and the greatest squared value of the data does much better than the search's.
void check_search(const Case &drawn, const Spectrum &spectrum, Real error_found) {
  if (spectrum.rank == 0 ||
      (!drawn.problem.penalty.empty() && drawn.problem.penalty[least_at(drawn.problem.penalty)] == 0))
    return;
  const Matrix squares = squared(spectrum.s);
  const Index last = drawn.problem.components > 0 ? drawn.problem.components - 1 : spectrum.rank - 1;
  const Matrix grid = geometric(std::max(squares[last], least_checked_lambda * sum(squares)), squares[0], 8);
  const Matrix totals = row_sums(quad_cv(drawn.problem, grid, drawn.method, drawn.folds).at(SCREE_RIDGE_CV_ERROR));
  const Real floor = sum(squared(residual_rounding(drawn.problem))) / sum(drawn.problem.row_weights());
  check_within("the search's error, beside grid point", least_at(totals), error_found,
               search_allowance * totals[least_at(totals)] + floor);
}

Verdict judge_cv(const Case &drawn) {
  const Problem &problem = drawn.problem;
  const Fields ridge = deliver_validation(drawn);
  const Matrix &tried = ridge.at(SCREE_RIDGE_CV_LAMBDAS);
  if (!drawn.lambdas.empty() && tried != drawn.lambdas) throw Breach("the lambdas are not the caller's");
  const Index choice = checked_choice(ridge);
  const Real chosen = tried[choice];
  const Spectrum spectrum = quad_spectrum(problem);
  if (drawn.lambdas.empty()) check_search(drawn, spectrum, sum(ridge.at(SCREE_RIDGE_CV_ERROR).row(choice)));

  // Of a search's many points, the chosen one and every tenth.
  const auto is_checked = [&](Index l) {
    if (!drawn.lambdas.empty()) return true;
    return (l == choice || l % 10 == 0) && tried[l] > least_checked_lambda * sum(squared(spectrum.s));
  };
  Fields checked = ridge;
  for (const std::int32_t field : {SCREE_RIDGE_CV_ERROR, SCREE_RIDGE_CV_SE}) {
    if (checked.contains(field)) checked[field] = checked[field].rows_where(is_checked);
  }
  const auto against = [&](const Matrix &lambdas, const std::vector<Measure> &measures) {
    const auto exact = [&](const Reading &reading) {
      return quad_cv(problem, lambdas, drawn.method, drawn.folds, reading);
    };
    return on_either_side_of_rounding([&](const Reading &reading) {
      return Promise(drawn.single()).check_regression(checked, measures, exact, reading);
    });
  };
  Ground ground = judge_fit(drawn, ridge, chosen, {coefficients(problem, chosen)});
  if (!tried.rows_where(is_checked).empty())
    ground = std::max(ground, against(tried.rows_where(is_checked), measures_of_cv(drawn)));
  if (has_predictions(drawn) && is_checked(choice)) {
    const Matrix root_weights = root(problem.row_weights());
    const Measure predictions{SCREE_RIDGE_CV_PREDICTIONS, "held-out predictions",
                              [&](const Matrix &values) { return lengths(values * root_weights); },
                              [&](const Fields &) { return lengths(problem.y * root_weights) * stable_error; }};
    ground = std::max(ground, against(scalar(chosen), {predictions}));
  }
  return {route_of(ridge), ground};
}

// beta = V (D^2 + lambda)^-1 V^T X^T y. All rows of a Walsh matrix have one leverage, so leave-one-out is GCV.
Verdict judge_walsh_regression(const Case &drawn, const Spectrum &spectrum) {
  const Problem &problem = drawn.problem;
  const bool validates = drawn.task == Task::cv;
  const Fields ridge =
      validates ? deliver_validation(drawn) : deliver_ridge(problem, drawn.how, static_cast<double>(drawn.lambdas[0]));
  const Real chosen = validates ? drawn.lambdas[checked_choice(ridge)] : drawn.lambdas[0];
  const Matrix x = problem.centred(problem.x);
  const Matrix y = problem.centred(problem.y);
  const Matrix vt = spectrum.vt.top(spectrum.rank);
  const Matrix squares = squared(spectrum.s.top(spectrum.rank));
  const Matrix along = product(vt, product(y.t(), x).t());
  const auto n = static_cast<Real>(x.rows());

  Fields exact{{SCREE_RIDGE_CV_ERROR, Matrix::filled(0, y.cols(), 0)}};
  for (Index l = 0; l < drawn.lambdas.size(); ++l) {
    const Matrix beta = product((along / (squares + drawn.lambdas[l])).t(), vt).t();
    const Real df = sum(squares / (squares + drawn.lambdas[l]));
    const Matrix error = column_sums(squared((y - product(x, beta)) / (1 - (df + 1) / n))) / n;
    exact[SCREE_RIDGE_CV_ERROR] = above(exact[SCREE_RIDGE_CV_ERROR], error);
    if (drawn.lambdas[l] == chosen)
      exact.insert({{SCREE_RIDGE_COEF, beta}, {SCREE_RIDGE_DF, Matrix::filled(y.cols(), 1, df)}});
  }
  std::vector<Measure> measures{{SCREE_RIDGE_COEF, "coefficient vector", lengths},
                                sum_of_shares(drawn, SCREE_RIDGE_DF, "df")};
  if (validates) measures.push_back({SCREE_RIDGE_CV_ERROR, "CV error"});
  check_intercept(problem, ridge);
  return {route_of(ridge),
          Promise(drawn.single()).check_regression(ridge, measures, [&](const Reading &) { return exact; })};
}

}  // namespace

Verdict judge(const Case &drawn) {
  switch (drawn.task) {
    case Task::svd: return judge_svd(drawn, quad_spectrum(drawn.problem));
    case Task::pca:
      return judge_pca(drawn, [&](const Reading &reading) { return quad_spectrum(drawn.problem, reading); });
    case Task::ridge: return judge_ridge(drawn);
    default: return judge_cv(drawn);
  }
}

Verdict judge(const Case &drawn, const Spectrum &exact) {
  switch (drawn.task) {
    case Task::svd: return judge_svd(drawn, exact);
    case Task::pca: return judge_pca(drawn, [&](const Reading &) { return exact; });
    default: return judge_walsh_regression(drawn, exact);
  }
}

}  // namespace scree_test

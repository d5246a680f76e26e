// How far to trust a ridge fit.
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(statistics)

static Settings everything(const Problem &problem) {
  return problem.settings() + Setting{SCREE_OPT_STATISTICS, 1} + Setting{SCREE_OPT_LEVERAGE, 1};
}

// A fit is linear in y, so the fit of the identity matrix is the map from y to each estimate. With var(y) = s^2 / w,
// every statistic follows from that map, and no spectrum is needed.
static void check_statistics(const Ridge &ridge, const Problem &problem, const Precision &real,
                             RidgeSolver solve = reference_ridge) {
  const Given given(problem);
  const Index n = problem.x.rows();
  const Real lambda = ridge[SCREE_RIDGE_LAMBDA][0];
  const Matrix w = problem.row_weights();
  Problem impulses = problem;
  impulses.y = identity(n);
  const Line map = solve(impulses, lambda);
  const Matrix hat = map.predict(problem.x);
  const Matrix leverage = row_sums(hat * identity(n));
  const Matrix rss = column_sums(squared(problem.y - product(hat, problem.y)) * w);
  const Real residual_df = sum(squared(identity(n) - hat) * w / w.t());  // E(rss) / s^2
  const Matrix variance = rss / residual_df;
  const auto errors_of = [&](const Matrix &linear) { return root(row_sums(squared(linear) / w.t()) * variance); };

  check_each(ridge[SCREE_RIDGE_RESIDUAL_DF], Matrix::filled(problem.y.cols(), 1, residual_df), real.ridge);
  check_equal(ridge[SCREE_RIDGE_ROWS], scalar(n));
  check_each(ridge[SCREE_RIDGE_RESIDUAL_VARIANCE], variance.t(), real.ridge);
  check_near(ridge[SCREE_RIDGE_R2], (scalar(1) - rss / column_sums(squared(problem.centred(problem.y)))).t(),
             real.ridge);
  check_each(ridge[SCREE_RIDGE_COEF_SE], errors_of(map.coef), real.ridge);
  check_each(ridge[SCREE_RIDGE_INTERCEPT_SE], errors_of(map.intercept.t()).t(), real.ridge);
  check_near(ridge[SCREE_RIDGE_LEVERAGE], leverage * Matrix::filled(1, problem.y.cols(), 1), real.ridge);
  const Matrix rows = real(problem.x.top(3) * 1.5L);
  check_each(ridge.predict_se(rows), errors_of(map.predict(rows)), real.ridge);
  check_near(ridge[SCREE_RIDGE_LOO_RESIDUALS], held_out_residuals(problem, lambda, {}, solve), real.ridge);
}

// The line is 0.5 + 1.4 x, with residuals (0.1, -0.3, 0.3, -0.1) and sum((x - 2.5)^2) = 5.
TYPED_TEST(a_straight_line_to_check_by_hand) {
  const Problem problem{.x = real(column({1, 2, 3, 4})), .y = real(column({2, 3, 5, 6}))};
  const Ridge ridge = fit_ridge(problem.x, problem.y, 0, everything(problem));
  check_each(ridge[SCREE_RIDGE_RESIDUAL_VARIANCE], scalar(0.1L), real.ridge);
  check_each(ridge[SCREE_RIDGE_R2], scalar(0.98L), real.ridge);
  check_each(ridge[SCREE_RIDGE_COEF_SE], root(scalar(0.1L / 5)), real.ridge);
  check_each(ridge[SCREE_RIDGE_INTERCEPT_SE], root(scalar(0.1L * (0.25L + 6.25L / 5))), real.ridge);
  check_each(ridge[SCREE_RIDGE_LEVERAGE], column({0.7L, 0.3L, 0.3L, 0.7L}), real.ridge);
  check_each(ridge[SCREE_RIDGE_LOO_RESIDUALS], column({1 / 3.0L, -3 / 7.0L, 3 / 7.0L, -1 / 3.0L}), real.ridge);
  check_each(ridge.predict_se(real(scalar(2.5))), root(scalar(0.1L / 4)), real.ridge);
}

TYPED_TEST(least_squares_statistics_follow_their_formulas) {
  for (const Problem &problem : variations(ordinary({24, 4}, real, 2))) {
    check_statistics(fit_ridge(problem.x, problem.y, 0, everything(problem)), problem, real);
  }
}

TYPED_TEST(ridge_statistics_follow_their_formulas) {
  for (const Shape shape : {Shape{24, 4}, {9, 20}}) {
    for (const Problem &problem : variations(ordinary(shape, real, 2))) {
      check_statistics(fit_ridge(problem.x, problem.y, 7, everything(problem)), problem, real);
    }
  }
}

TYPED_TEST(statistics_hold_with_penalty_factors_and_in_mixed_units) {
  Problem problem = ordinary({12, 4}, real);
  problem.penalty = column({2, 0, 0.5, 1});
  check_statistics(fit_ridge(problem.x, problem.y, 7, everything(problem)), problem, real);
  problem.penalty = {};
  problem.x = real((problem.x + 100) * row({1e-8, 1e9, 1, 1e4}));
  check_statistics(fit_ridge(problem.x, problem.y, 0, everything(problem)), problem, real, exact_ridge);
}

TYPED_TEST(statistics_are_those_of_the_chosen_lambda) {
  const Problem problem = ordinary({24, 4}, real, 2);
  check_statistics(fit_ridge_cv(problem.x, problem.y, column({1e3, 0.5, 50}), everything(problem)), problem, real);
}

// sum(y^2) - sum(fitted^2) would leave no digit of this residual variance.
BOOST_AUTO_TEST_CASE(a_close_fit_keeps_the_digits_of_its_residual_variance) {
  Problem problem = ordinary({5000, 4}, f64);
  problem.y = Random(3).response(problem.x, 1, 1e-6);
  const Matrix rss = column_sums(squared(problem.y - reference_ridge(problem, 0).predict(problem.x)));
  const Ridge ridge = fit_ridge(problem.x, problem.y, 0, {{SCREE_OPT_STATISTICS, 1}});
  check_each(ridge[SCREE_RIDGE_RESIDUAL_VARIANCE], rss / 4995, f64.floor() / 1e-6);
}

TYPED_TEST(no_residual_variance_is_claimed_for_an_interpolating_fit) {
  const Problem problem = ordinary({6, 10}, real);
  const Ridge ridge = fit_ridge(problem.x, problem.y, 0, {{SCREE_OPT_STATISTICS, 1}});
  check(std::isnan(ridge[SCREE_RIDGE_RESIDUAL_VARIANCE][0]), "the residual variance is NaN");
  check_each(ridge[SCREE_RIDGE_R2], scalar(1), real.ridge);
}

TYPED_TEST(rows_of_zero_weight_keep_their_places_with_zeros) {
  const Problem kept = ordinary({15, 3}, real);
  const auto padded = [](const Matrix &a, Real filler) {
    return above(above(a.top(4), Matrix::filled(2, a.cols(), filler)), a.rows_from(4));
  };
  const Problem problem{.x = real(padded(kept.x, not_a_number)),
                        .y = real(padded(kept.y, not_a_number)),
                        .weights = padded(kept.row_weights(), 0)};
  const Ridge ridge = fit_ridge(problem.x, problem.y, 1, everything(problem));
  const Ridge plain = fit_ridge(kept.x, kept.y, 1, everything(kept));
  check_each(ridge[SCREE_RIDGE_LEVERAGE], padded(plain[SCREE_RIDGE_LEVERAGE], 0), real.ridge);
  check_each(ridge[SCREE_RIDGE_LOO_RESIDUALS], padded(plain[SCREE_RIDGE_LOO_RESIDUALS], 0), real.ridge);
  check_each(ridge[SCREE_RIDGE_RESIDUAL_VARIANCE], plain[SCREE_RIDGE_RESIDUAL_VARIANCE], real.ridge);
}

BOOST_AUTO_TEST_CASE(what_the_fit_did_not_ask_for_is_refused) {
  const Problem problem = ordinary({10, 3}, f64);
  const Ridge ridge = fit_ridge(problem.x, problem.y, 1);
  for (std::int32_t field = SCREE_RIDGE_AT_EDGE; field <= SCREE_RIDGE_LOO_RESIDUALS; ++field) {
    const char *const needs = field >= SCREE_RIDGE_LEVERAGE            ? "SCREE_OPT_LEVERAGE"
                              : field >= SCREE_RIDGE_RESIDUAL_VARIANCE ? "SCREE_OPT_STATISTICS"
                                                                       : "";
    check_refused([&] { ridge[field]; }, SCREE_ERROR_VALUE, {needs});
  }
  check_refused([&] { std::ignore = ridge.predict_se(problem.x); }, SCREE_ERROR_VALUE, {"SCREE_OPT_STATISTICS"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// Problems large enough for the blocked and Gram routes, where a refit without each row would take too long.
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(cross_validation_at_size)

// The residual of a refit without one row is e / (1 - h).
struct LeaveOneOut {
  explicit LeaveOneOut(const Problem &problem)
      : truth(reference_svd(problem.prepared())),
        y(problem.centred(problem.y)),
        along(product(truth.u.t(), y)),
        weights(problem.row_weights()) {}

  [[nodiscard]] Matrix shrinkage(Real lambda) const { return squared(truth.s) / (squared(truth.s) + lambda); }
  [[nodiscard]] Matrix leverage(Real lambda) const {
    return product(squared(truth.u), shrinkage(lambda)) + weights / sum(weights);
  }
  [[nodiscard]] Matrix residuals(Real lambda) const {
    return (y - product(truth.u, shrinkage(lambda) * along)) / (scalar(1) - leverage(lambda)) / root(weights);
  }
  [[nodiscard]] Matrix errors(Real lambda) const {
    return column_sums(squared(residuals(lambda)) * weights) / sum(weights);
  }

  Svd truth;
  Matrix y;
  Matrix along;
  Matrix weights;
};

// Checks every `step`th point of the curve, and the rows' figures at the chosen lambda.
static void check_curve(const Problem &problem, const Matrix &grid, Index step, const Precision &real,
                        Where where = Where::current()) {
  const LeaveOneOut want(problem);
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, grid, problem.settings() + Setting{SCREE_OPT_LEVERAGE, 1});
  const Given route(scree_route_name(scree_ridge_route(ridge)));
  const Matrix lambdas = ridge[SCREE_RIDGE_CV_LAMBDAS];
  for (Index l = 0; l < lambdas.size(); l += step) {
    const Given given("lambda", lambdas[l]);
    check_each(ridge[SCREE_RIDGE_CV_ERROR].row(l), want.errors(lambdas[l]), real.ridge, where);
  }
  const Real chosen = ridge[SCREE_RIDGE_LAMBDA][0];
  check_near(ridge[SCREE_RIDGE_LEVERAGE].col(0), want.leverage(chosen), real.ridge, where);
  check_near(ridge[SCREE_RIDGE_LOO_RESIDUALS], want.residuals(chosen), real.ridge, where);
}

static void check_folds(const Problem &problem, const Matrix &grid, const Precision &real,
                        Where where = Where::current()) {
  const Index rows = problem.x.rows();
  const Matrix spans = Matrix::generate(rows, 1, [&](Index i, Index) { return 3.0L * i / rows; }).as(SCREE_I32);
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, grid, problem.settings() + Setting{SCREE_OPT_FOLDS, spans});
  check_each(ridge[SCREE_RIDGE_CV_ERROR], refit_errors(problem, f64(grid), spans), real.ridge, where);
}

TYPED_TEST(many_blocks_of_weighted_rows) {
  Problem problem = ordinary({12000, 5}, real, 2);
  problem.weights = Random().uniform(12000, 1, 0.5, 2);
  problem.scale = true;
  check_curve(problem, geometric(1e-3, 1e6, 40), 13, real);
  check_curve(problem, {}, 20, real);
  check_folds(problem, column({1, 5000}), real);
}

TYPED_TEST(many_targets_on_a_long_grid) {
  Random random;
  const Matrix x = real(random.with_spectrum(300, 40, geometric(100, 0.1, 40)));
  check_curve({.x = x, .y = random.response(x, 60, 0.1)}, geometric(1e-5, 1e6, 100), 9, real);
}

// Over a narrow spectrum the losses have a low rank, and are used in that form.
TYPED_TEST(a_narrow_spectrum_on_a_long_grid) {
  for (const Real noise : {1.0L, real.pick(1e-4L, 1e-2L)}) {
    const Given given("noise", noise);
    Random random;
    const Matrix x = real(random.with_spectrum(1200, 48, geometric(100, 20, 48)));
    check_curve({.x = x, .y = random.response(x, 9, noise)}, geometric(1e-9, 1e8, 100), 7, real);
  }
}

TYPED_TEST(a_growing_condition_number) {
  for (const Real last : {1e-1L, 1e-2L, 1e-3L, real.pick(1e-5L, 1e-4L)}) {
    const Given given("last value", last);
    Random random;
    const Matrix x = real(random.with_spectrum(3000, 8, geometric(1, last, 8)));
    const Problem problem{.x = x, .y = random.response(x, 1, last / 10)};
    check_curve(problem, column({0, last * last, 1}), 1, real);
    check_folds(problem, column({0, last * last}), real);
  }
}

TYPED_TEST(a_nearly_square_matrix_that_the_gram_route_declines) {
  Random random;
  const Matrix x = real(random.with_spectrum(80, 66, geometric(1, 1e-4, 66)));
  for (const Matrix &weights : {Matrix(), random.uniform(80, 1, 0.1, 10)}) {
    const Problem problem{.x = x, .y = random.response(x, 2, 1e-3), .weights = weights};
    check_curve(problem, column({0, 1e-8, 1}), 1, real);
    if (real.type == SCREE_F64) check_equal(scree_ridge_route(fit_ridge_cv(x, problem.y)), SCREE_ROUTE_GESDD);
  }
}

// Least squares leaves each row a small complement, which the weakest directions blur but lambda does not hide.
BOOST_AUTO_TEST_CASE(many_rows_of_high_leverage_beside_values_near_rounding) {
  for (const auto &[shape, last] : {std::pair{Shape{60, 58}, 1e-13L}, {Shape{60, 90}, 1e-14L}}) {
    const Given given(shape);
    Random random;
    const Matrix x = f64(random.with_spectrum(shape.rows, shape.cols, geometric(1, last, 58)));
    const Problem problem{.x = x, .y = f64(random.normal(shape.rows, 1))};
    const LeaveOneOut want(problem);
    for (const Matrix &grid : {column({1e-9, 1e-2}), column({0, 1e-2})}) {
      check_each(fit_ridge_cv(x, problem.y, grid)[SCREE_RIDGE_CV_ERROR].row(1), want.errors(f64(grid)[1]), f64.ridge);
    }
    check_curve(problem, column({1e-9, 1e-2}), 1, f64);
  }
}

TYPED_TEST(folds_keep_the_gram_route_where_lambda_hides_the_weak_directions) {
  Random random;
  const Matrix x = real(random.with_spectrum(300, 70, geometric(1, 1e-9, 70)));
  const Problem problem{.x = x, .y = random.response(x, 2, 1e-2)};
  const Matrix grid = column({1e-3, 1});
  check_folds(problem, grid, real);
  const Ridge ridge = fit_ridge_cv(x, problem.y, grid, {{SCREE_OPT_FOLD_COUNT, 3}});
  check_equal(scree_ridge_route(ridge), SCREE_ROUTE_GRAM);
  check_line(ridge, reference_ridge(problem, ridge[SCREE_RIDGE_LAMBDA][0]), problem, real);
}

// In float, these many pairs of a target and a lambda are multiplied in float, unless the fit is too close for that.
TYPED_TEST(folds_of_many_targets) {
  for (const Real noise : {1.0L, real.pick(1e-4L, 1e-6L)}) {
    const Given given("noise", noise);
    Random random;
    const Matrix x = real(random.normal(60, 6));
    check_folds({.x = x, .y = real(random.response(x, 300, noise))}, column({1e-9, 1e-3, 1, 100}), real);
  }
}

TYPED_TEST(one_outlier_among_many_rows) {
  for (const Real distance : {1e3L, 1e5L}) {
    const Given given("distance", distance);
    Problem problem = ordinary({5000, 6}, real);
    problem.x(4321, 2) = distance;
    check_curve(problem, column({0, 1, 1e4}), 1, real);
    check_folds(problem, scalar(1), real);
  }
}

// The column is constant in the rows that are left when its span is held out.
TYPED_TEST(a_column_that_lives_in_one_fold) {
  Problem problem = ordinary({6000, 4}, real);
  for (Index i = 2000; i < 6000; ++i) problem.x(i, 3) = 0.5;
  check_folds(problem, column({0, 1e-9, 1}), real);
}

TYPED_TEST(a_close_fit_with_an_offset) {
  Problem problem = ordinary({6000, 5}, real);
  problem.y = Random(3).response(problem.x, 1, real.pick(1e-4L, 1e-2L));
  problem.x = real(problem.x + real.pick(1e6L, 1e2L));
  check_curve(problem, column({0, 1e-3, 1}), 1, real);
  check_folds(problem, column({0, 1e-3}), real);
}

TYPED_TEST(many_columns) {
  const Problem problem = ordinary({24, 1500}, real, 2);
  check_curve(problem, geometric(1e-2, 1e6, 9), 1, real);
  check_folds(problem, scalar(1e-12), real);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

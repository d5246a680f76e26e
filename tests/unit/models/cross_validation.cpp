// Every error is compared with explicit refits.
#include <set>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(cross_validation)

static Matrix unsorted_grid() { return column({2, 0.0625, 300}); }

// Ids that are neither small, positive nor in order.
static Matrix uneven_folds(Index rows) {
  const Matrix ids = column({5000000000, -3, 12, -3, 12, 0, 12});
  return Matrix::generate(rows, 1, [&](Index i, Index) { return ids[i % ids.size()]; }).as(SCREE_I64);
}

// Leave-one-out for no folds.
static Ridge checked_cv(const Problem &problem, const Matrix &grid, const Matrix &folds, const Precision &real,
                        RidgeSolver solve = reference_ridge, Where where = Where::current()) {
  const Given given(problem);
  const Given method(folds.empty() ? "leave-one-out" : "folds");
  Settings settings = problem.settings();
  if (!folds.empty()) settings.emplace_back(SCREE_OPT_FOLDS, folds);
  Ridge ridge = fit_ridge_cv(problem.x, problem.y, grid, settings);
  check_equal(ridge[SCREE_RIDGE_CV_LAMBDAS], f64(grid), where);
  check_each(ridge[SCREE_RIDGE_CV_ERROR], refit_errors(problem, f64(grid), folds, solve), real.ridge, where);
  const Real best = f64(grid)[least_at(row_sums(ridge[SCREE_RIDGE_CV_ERROR]))];
  const Real chosen = ridge[SCREE_RIDGE_LAMBDA][0];
  check_equal(ridge[SCREE_RIDGE_LAMBDA], Matrix::filled(problem.y.cols(), 1, best), where);
  check_line(ridge, solve(problem, chosen), problem, real, where);
  return ridge;
}

static void check_both_methods(const Problem &problem, const Matrix &grid, const Precision &real,
                               RidgeSolver solve = reference_ridge, Where where = Where::current()) {
  checked_cv(problem, grid, {}, real, solve, where);
  checked_cv(problem, grid, uneven_folds(problem.x.rows()), real, solve, where);
}

// Without one of the points (0, 0), (1, 0), (2, 3), the line through the others misses it by 3, 1.5 and 3.
TYPED_TEST(a_case_to_check_by_hand) {
  const Ridge ridge = fit_ridge_cv(real(column({0, 1, 2})), real(column({0, 0, 3})), scalar(0));
  check_each(ridge[SCREE_RIDGE_CV_ERROR], scalar((9 + 2.25 + 9) / 3), real.ridge);
}

TYPED_TEST(errors_equal_refits_under_every_option) {
  for (const Shape shape : {Shape{30, 5}, {9, 8}, {10, 25}}) {
    for (const Problem &problem : variations(ordinary(shape, real, 2)))
      check_both_methods(problem, unsorted_grid(), real);
  }
}

TYPED_TEST(errors_equal_refits_when_gesdd_is_forced) {
  const Problem problem = ordinary({30, 4}, real);
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, unsorted_grid(), {forced_gesdd()});
  check_equal(scree_ridge_route(ridge), SCREE_ROUTE_GESDD);
  check_each(ridge[SCREE_RIDGE_CV_ERROR], refit_errors(problem, unsorted_grid()), real.ridge);
}

TYPED_TEST(a_fit_that_interpolates_keeps_its_digits_at_tiny_lambda) {
  for (const Shape shape : {Shape{10, 40}, {9, 8}, {8, 600}}) {
    Problem problem = ordinary(shape, real);
    check_both_methods(problem, column({1e-18, 1e-13, 1e-7, 1e-2}), real);
    problem.weights = Random().uniform(shape.rows, 1, 0.2, 3);
    check_both_methods(problem, column({1e-15, 1}), real);
  }
}

TYPED_TEST(a_row_of_leverage_one_is_held_out_correctly) {
  Problem problem = ordinary({25, 3}, real);
  problem.x = real(beside(problem.x, identity(25).col(5)));
  check_both_methods(problem, column({1e-14, 1e-9, 1e-4, 1}), real);
}

TYPED_TEST(a_row_of_leverage_one_is_undefined_or_the_refit_at_lambda_zero) {
  Problem problem = ordinary({25, 3}, real);
  problem.x = real(beside(problem.x, identity(25).col(5)));
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, column({0, 1}));
  const Matrix error = ridge[SCREE_RIDGE_CV_ERROR].row(0);
  if (std::isinf(error[0])) {
    check_equal(ridge[SCREE_RIDGE_LAMBDA], scalar(1));
  } else {
    check_each(error, refit_errors(problem, scalar(0), {}, exact_ridge), real.ridge);
  }
}

TYPED_TEST(weights_far_apart_equal_refits) {
  for (const Shape shape : {Shape{20, 4}, {7, 10}}) {
    Problem problem = ordinary(shape, real);
    problem.weights = f64(geometric(1e-4, 1e4, shape.rows));
    check_both_methods(problem, column({1e-6, 1}), real, exact_ridge);
    problem.weights = above(scalar(1e8), Matrix::filled(shape.rows - 1, 1, 1));
    check_both_methods(problem, column({1e-6, 1}), real, exact_ridge);
  }
}

TYPED_TEST(repeated_rows_of_wide_data_equal_refits) {
  Problem problem = ordinary({8, 11}, real);
  problem.x = real(above(problem.x.top(7), problem.x.row(2)));
  check_both_methods(problem, column({1e-10, 1e-4, 1}), real, exact_ridge);
}

TYPED_TEST(an_outlier_of_leverage_near_one_is_held_out_correctly) {
  for (const Real distance : {1e3L, 1e5L}) {
    const Given given("distance", distance);
    Problem problem = ordinary({40, 3}, real);
    problem.x(19, 1) = distance;
    check_both_methods(problem, column({0, 1e-6, 1}), real);
  }
}

TYPED_TEST(a_close_fit_keeps_the_digits_of_its_small_errors) {
  Problem problem = ordinary({60, 4}, real);
  problem.y = Random(3).response(problem.x, 1, real.pick(1e-4L, 1e-2L));
  check_both_methods(problem, column({0, 1e-6, 1e-3}), real);
}

TYPED_TEST(offsets_magnitudes_and_mixed_units_cost_no_digits) {
  const Problem base = ordinary({16, 4}, real);
  const Real size = real.pick(1e100L, 1e15L);
  check_both_methods({.x = real(base.x + real.pick(1e7L, 1e4L)), .y = base.y}, unsorted_grid(), real);
  check_both_methods({.x = real(base.x * size), .y = real(base.y / size)}, unsorted_grid() * size * size, real);
  check_both_methods({.x = real(base.x * row({1e8, 1, 1e-8, 1e3})), .y = base.y}, column({1e-16, 1, 1e16}), real,
                     exact_ridge);
}

TYPED_TEST(dependent_columns_are_held_out_correctly) {
  Problem problem = ordinary({16, 3}, real);
  problem.x = real(beside(problem.x, problem.x.col(1)));
  check_both_methods(problem, column({0, 1e-10, 1}), real, exact_ridge);
}

TYPED_TEST(a_zero_weight_equals_a_deleted_row) {
  const Problem kept = ordinary({21, 4}, real);
  const Matrix x = real(above(Matrix::filled(7, 4, not_a_number), kept.x));
  const Matrix y = real(above(Matrix::filled(7, 1, not_a_number), kept.y));
  const Setting weights{SCREE_OPT_WEIGHTS, above(Matrix::filled(7, 1, 0), kept.row_weights())};
  const auto check_same = [&](const Setting &padded, const Setting &plain) {
    check_each(fit_ridge_cv(x, y, unsorted_grid(), {weights, padded})[SCREE_RIDGE_CV_ERROR],
               fit_ridge_cv(kept.x, kept.y, unsorted_grid(), {plain})[SCREE_RIDGE_CV_ERROR], real.ridge);
  };
  for (const auto method : {SCREE_CV_LOO, SCREE_CV_GCV, SCREE_CV_FOLDS})
    check_same({SCREE_OPT_CV, method}, {SCREE_OPT_CV, method});
  check_same({SCREE_OPT_FOLDS, uneven_folds(28)}, {SCREE_OPT_FOLDS, uneven_folds(21)});
}

TYPED_TEST(penalty_factors_with_zeros_equal_refits) {
  for (const Shape shape : {Shape{14, 4}, {8, 9}}) {
    Problem problem = ordinary(shape, real);
    problem.penalty = above(column({0, 3, 0}), Matrix::filled(shape.cols - 3, 1, 0.5));
    check_both_methods(problem, column({0.125, 40}), real);
    problem.weights = Random().uniform(shape.rows, 1, 0.2, 3);
    problem.scale = true;
    check_both_methods(problem, scalar(2), real);
  }
}

TYPED_TEST(folds_refit_the_leading_components) {
  Problem problem = ordinary({35, 6}, real);
  problem.components = 2;
  checked_cv(problem, column({0, 20}), uneven_folds(35), real);
  check_refused([&] { fit_ridge_cv(problem.x, problem.y, scalar(1), problem.settings()); }, SCREE_ERROR_OPTION,
                {"COMPONENTS"});
}

TYPED_TEST(gcv_follows_its_formula) {
  for (const Shape shape : {Shape{30, 5}, {10, 25}}) {
    for (const Problem &problem : variations(ordinary(shape, real, 2))) {
      const Given given(problem);
      const Matrix grid = column({1e-4, 2, 300});
      const Matrix errors = fit_ridge_cv(
          problem.x, problem.y, grid, problem.settings() + Setting{SCREE_OPT_CV, SCREE_CV_GCV})[SCREE_RIDGE_CV_ERROR];
      const Matrix squares = squared(reference_svd(problem.prepared()).s);
      const Matrix weights = problem.row_weights();
      for (Index l = 0; l < grid.size(); ++l) {
        const Matrix residuals = problem.y - reference_ridge(problem, grid[l]).predict(problem.x);
        const Real used =
            (sum(squares / (squares + grid[l])) + (problem.center ? 1 : 0)) / static_cast<Real>(shape.rows);
        check_each(errors.row(l), column_sums(squared(residuals) * weights) / sum(weights) / ((1 - used) * (1 - used)),
                   real.ridge);
      }
    }
  }
}

TYPED_TEST(each_of_many_targets_may_choose_its_own_lambda) {
  Problem problem = ordinary({24, 6}, real, 40);
  problem.y = real(problem.y + Random(5).normal(24, 40) * geometric(0.1, 100, 40).t());
  const Matrix grid = f64(geometric(1e-2, 1e4, 7));
  for (const Matrix &folds : {Matrix(), uneven_folds(24)}) {
    Settings settings{{SCREE_OPT_PER_TARGET, 1}};
    if (!folds.empty()) settings.emplace_back(SCREE_OPT_FOLDS, folds);
    const Ridge ridge = fit_ridge_cv(problem.x, problem.y, grid, settings);
    const Matrix errors = refit_errors(problem, grid, folds);
    check_each(ridge[SCREE_RIDGE_CV_ERROR], errors, real.ridge);
    std::set<Index> choices;
    for (Index target = 0; target < 40; ++target) {
      const Index best = least_at(errors.col(target));
      choices.insert(best);
      check_equal(ridge[SCREE_RIDGE_LAMBDA].row(target), grid.row(best));
      check_equal(ridge[SCREE_RIDGE_AT_EDGE].row(target), scalar(best == 0 || best == 6 ? 1 : 0));
      check_near(ridge[SCREE_RIDGE_COEF].col(target), reference_ridge(problem, grid[best]).coef.col(target),
                 real.ridge);
    }
    check(choices.size() > 2, "the targets choose differently");
  }
}

TYPED_TEST(a_count_and_a_seed_deal_the_folds) {
  const Problem problem = ordinary({20, 3}, real);
  const auto errors = [&](const Settings &settings) {
    return fit_ridge_cv(problem.x, problem.y, unsorted_grid(), settings)[SCREE_RIDGE_CV_ERROR];
  };
  const Matrix dealt = errors({{SCREE_OPT_CV, SCREE_CV_FOLDS}});
  check_equal(errors({{SCREE_OPT_FOLD_COUNT, 5}, {SCREE_OPT_SEED, 0}}), dealt);
  check(errors({{SCREE_OPT_FOLD_COUNT, 5}, {SCREE_OPT_SEED, 1}}) != dealt, "another seed deals other folds");
  check_each(errors({{SCREE_OPT_FOLD_COUNT, 20}}), refit_errors(problem, unsorted_grid()), real.ridge);
}

BOOST_AUTO_TEST_CASE(dealt_folds_have_equal_sizes) {
  // With x constant and y = (1, 0, 0, ...), a fold of f rows with the first in it adds 1; the others add f / (n - f)^2.
  const Matrix x = Matrix::filled(12, 1, 1);
  for (Index seed = 0; seed < 5; ++seed) {
    const Ridge ridge =
        fit_ridge_cv(x, identity(12).col(0), scalar(1), {{SCREE_OPT_FOLD_COUNT, 4}, {SCREE_OPT_SEED, seed}});
    check_each(ridge[SCREE_RIDGE_CV_ERROR], scalar((1 + 3 * 3.0L / 81) / 12), f64.ridge);
  }
}

TYPED_TEST(the_search_finds_the_minimum_in_any_units) {
  Problem problem = ordinary({28, 9}, real);
  problem.y = Random(4).response(problem.x, 1, 4);
  const Matrix fine = f64(geometric(1e-3, 1e4, 300));
  for (const Setting &method :
       Settings{{SCREE_OPT_CV, SCREE_CV_LOO}, {SCREE_OPT_CV, SCREE_CV_GCV}, {SCREE_OPT_FOLDS, uneven_folds(28)}}) {
    const Matrix curve = fit_ridge_cv(problem.x, problem.y, fine, {method})[SCREE_RIDGE_CV_ERROR];
    for (const Real unit : {1.0L, 0x1p-40L, 0x1p50L}) {
      const Given given("unit", unit);
      const Ridge ridge = fit_ridge_cv(real(problem.x * unit), problem.y, {}, {method});
      const Matrix found = ridge[SCREE_RIDGE_LAMBDA] / (unit * unit);
      const Matrix error = fit_ridge_cv(problem.x, problem.y, found, {method})[SCREE_RIDGE_CV_ERROR];
      check(error[0] <= curve[least_at(curve)] * 1.0001L, "no point of a fine grid is better");
      check_equal(ridge[SCREE_RIDGE_AT_EDGE], scalar(0));
    }
  }
}

TYPED_TEST(the_search_reports_its_curve_in_ascending_order) {
  const Problem problem = ordinary({14, 4}, real, 2);
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, {}, {{SCREE_OPT_PER_TARGET, 1}});
  const Matrix lambdas = ridge[SCREE_RIDGE_CV_LAMBDAS];
  const Matrix errors = refit_errors(problem, lambdas);
  for (Index l = 1; l < lambdas.size(); ++l) check(lambdas[l - 1] < lambdas[l], "the lambdas ascend");
  check_each(ridge[SCREE_RIDGE_CV_ERROR], errors, real.ridge);
  for (Index target = 0; target < 2; ++target) {
    const Real reached = refit_errors(problem, ridge[SCREE_RIDGE_LAMBDA].row(target))[target];
    check(reached <= errors(least_at(errors.col(target)), target) * (1 + real.ridge), "nothing on the curve is better");
  }
}

TYPED_TEST(a_lambda_at_the_edge_is_flagged) {
  const Problem problem = ordinary({30, 4}, real);
  check_equal(fit_ridge_cv(problem.x, problem.y, column({1e5, 1e3, 1e4}))[SCREE_RIDGE_AT_EDGE], scalar(1));
  check_equal(fit_ridge_cv(problem.x, problem.y, column({1e-9, 1e-3, 1e-6}))[SCREE_RIDGE_AT_EDGE], scalar(1));
  check_equal(fit_ridge_cv(problem.x, problem.y, column({1e-2, 1e-9, 1e4}))[SCREE_RIDGE_AT_EDGE], scalar(0));
  const Matrix noiseless = Random().response(problem.x, 1, 0);
  check_equal(fit_ridge_cv(problem.x, noiseless)[SCREE_RIDGE_AT_EDGE], scalar(1));
}

// The fit interpolates at 0, where GCV is 0 / 0.
TYPED_TEST(an_undefined_error_is_never_chosen) {
  const Problem problem = ordinary({8, 20}, real);
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, column({0, 5}), {{SCREE_OPT_CV, SCREE_CV_GCV}});
  check_equal(ridge[SCREE_RIDGE_CV_ERROR].row(0), scalar(infinity));
  check_equal(ridge[SCREE_RIDGE_LAMBDA], scalar(5));
}

TYPED_TEST(folds_of_fewer_rows_than_columns_match_refits) {
  const Problem problem = ordinary({60, 9}, real, 2);
  const Matrix folds = Matrix::generate(60, 1, [](Index i, Index) { return i % 17; }).as(SCREE_I32);
  const Matrix grid = column({0, 3});
  check_each(fit_ridge_cv(problem.x, problem.y, grid, {{SCREE_OPT_FOLDS, folds}})[SCREE_RIDGE_CV_ERROR],
             refit_errors(problem, grid, folds), real.ridge);
}

BOOST_AUTO_TEST_CASE(bad_grids_and_folds_are_refused) {
  const Problem problem = ordinary({10, 3}, f64);
  const auto fitting = [&](const Matrix &grid, const Settings &settings = {}, Index rows = 10) {
    return [=, &problem](scree_ridge **out) {
      return scree_ridge_cv(Array(problem.x.top(rows)), Array(problem.y.top(rows)), Array(grid), Options(settings),
                            out);
    };
  };
  const Matrix one = scalar(1);
  check_not_made<scree_ridge>(fitting(one.top(0)), SCREE_ERROR_SHAPE, {"lambdas"});
  check_not_made<scree_ridge>(fitting(identity(2)), SCREE_ERROR_SHAPE, {"lambdas"});
  check_not_made<scree_ridge>(fitting(column({1, 1, -4})), SCREE_ERROR_VALUE, {"lambdas", "-4", "2"});
  check_not_made<scree_ridge>(fitting(column({1, infinity})), SCREE_ERROR_NOT_FINITE, {"lambdas", "1"});
  check_not_made<scree_ridge>(fitting(one, {}, 1), SCREE_ERROR_SHAPE, {"row"});
  check_not_made<scree_ridge>(fitting(one, {{SCREE_OPT_FOLDS, uneven_folds(9)}}), SCREE_ERROR_SHAPE,
                              {"FOLDS", "9", "10"});
  check_not_made<scree_ridge>(fitting(one, {{SCREE_OPT_FOLDS, problem.row_weights().as(SCREE_I32)}}), SCREE_ERROR_VALUE,
                              {"fold"});
  check_not_made<scree_ridge>(fitting(one, {{SCREE_OPT_FOLD_COUNT, 11}}), SCREE_ERROR_SHAPE, {"11", "10"});
  for (const Settings &clash :
       {Settings{{SCREE_OPT_FOLDS, uneven_folds(10)}, {SCREE_OPT_FOLD_COUNT, 2}},
        Settings{{SCREE_OPT_FOLDS, uneven_folds(10)}, {SCREE_OPT_SEED, 2}},
        Settings{{SCREE_OPT_FOLDS, uneven_folds(10)}, {SCREE_OPT_CV, SCREE_CV_GCV}},
        Settings{{SCREE_OPT_FOLD_COUNT, 2}, {SCREE_OPT_CV, SCREE_CV_LOO}}, Settings{{SCREE_OPT_SEED, 2}}}) {
    check_not_made<scree_ridge>(fitting(one, clash), SCREE_ERROR_OPTION, {"SCREE_OPT_"});
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

#include <array>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(ridge)

constexpr std::array shapes{Shape{20, 5}, Shape{2500, 6}, Shape{7, 24}};

// The centred columns are orthogonal, with d^2 = 16 and 4, and y = 3 + 2 x0 - x1 exactly.
TYPED_TEST(a_case_to_check_by_hand) {
  const Matrix x = real({{3, 1}, {3, -1}, {-1, 1}, {-1, -1}});
  const Ridge ridge = fit_ridge(x, real(column({8, 10, 0, 2})), 4);
  check_each(ridge[SCREE_RIDGE_SINGULAR_VALUES], column({4, 2}), real.floor());
  check_each(ridge[SCREE_RIDGE_SHRINKAGE], column({0.8L, 0.5}), real.floor());
  check_each(ridge[SCREE_RIDGE_DF], scalar(1.3L), real.floor());
  check_each(ridge[SCREE_RIDGE_COEF], column({1.6L, -0.5}), real.floor());
  check_each(ridge[SCREE_RIDGE_INTERCEPT], scalar(3.4L), real.floor());
  check_equal(ridge[SCREE_RIDGE_LAMBDA], scalar(4));
  check_each(ridge.predict(real(row({10, 2}))), scalar(18.4L), real.floor());
}

TYPED_TEST(every_option_matches_the_reference) {
  for (const Shape shape : shapes) {
    for (const Problem &problem : variations(ordinary(shape, real, 3))) {
      for (const double lambda : {0.0, 0.7, 1e6}) checked_ridge(problem, lambda, real);
    }
  }
}

TYPED_TEST(fitted_values_shrink_each_direction) {
  for (const Shape shape : shapes) {
    for (const Problem &problem : variations(ordinary(shape, real))) {
      const Given given(problem);
      const Svd truth = reference_svd(problem.prepared());
      const Matrix shrinkage = squared(truth.s) / (squared(truth.s) + 6);
      const Ridge ridge = fit_ridge(problem.x, problem.y, 6, problem.settings());
      const Matrix fitted = (ridge.predict(problem.x) - problem.means(problem.y)) * root(problem.row_weights());
      check_near(fitted, product(truth.u, shrinkage * product(truth.u.t(), problem.centred(problem.y))), real.ridge);
      check_near(ridge[SCREE_RIDGE_SINGULAR_VALUES], truth.s, real.value);
      check_near(ridge[SCREE_RIDGE_SHRINKAGE], shrinkage, real.ridge);
      check_each(ridge[SCREE_RIDGE_DF], scalar(sum(shrinkage)), real.ridge);
    }
  }
}

TYPED_TEST(new_rows_are_predicted_one_at_a_time_or_together) {
  for (const Shape model : {Shape{1, 1}, {100, 1}, {13, 11}, {1024, 2}, {1025, 2}}) {
    const Given given(model);
    const Problem problem = ordinary({10, model.rows}, real, model.cols);
    const Ridge ridge = fit_ridge(problem.x, problem.y, 1, {{SCREE_OPT_SCALE, 1}});
    const Matrix rows = ordinary({70, model.rows}, real, 1, 2).x;
    const Matrix want = Line{.coef = ridge[SCREE_RIDGE_COEF], .intercept = ridge[SCREE_RIDGE_INTERCEPT]}.predict(rows);
    for (const Index count : {1, 3, 70}) check_near(ridge.predict(rows.top(count)), want.top(count), real.value);
  }
}

TYPED_TEST(the_smallest_problems_and_many_targets_are_fitted) {
  checked_ridge(ordinary({2, 1}, real), 0, real);
  checked_ridge(ordinary({30, 2}, real, 150), 1, real);
  const Ridge one_row = fit_ridge(real(row({1, 2})), real(scalar(7)), 1);
  check_equal(one_row[SCREE_RIDGE_COEF], column({0, 0}));
  check_equal(one_row[SCREE_RIDGE_INTERCEPT], scalar(7));
}

TYPED_TEST(a_wide_fit_of_many_targets_predicts_and_is_saved) {
  const Problem problem = ordinary({9, 60}, real, 40);
  const Ridge ridge = checked_ridge(problem, 2, real);
  check_near(ridge.predict(problem.x), reference_ridge(problem, 2).predict(problem.x), real.ridge);
  check_same(fields_of(reloaded(ridge)), fields_of(ridge));
}

TYPED_TEST(a_whole_weight_repeats_a_row) {
  const Problem base = ordinary({12, 3}, real);
  const Problem repeated{.x = above(base.x, base.x.top(4)), .y = above(base.y, base.y.top(4))};
  const Matrix weights = above(Matrix::filled(4, 1, 2), Matrix::filled(8, 1, 1)).as(SCREE_I32);
  check_line(fit_ridge(base.x, base.y, 5, {{SCREE_OPT_WEIGHTS, weights}}), reference_ridge(repeated, 5), repeated,
             real);
}

TYPED_TEST(each_target_may_have_its_own_lambda) {
  const Matrix lambdas = column({30, 0, 0.5});
  for (const Shape shape : shapes) {
    const Problem problem = ordinary(shape, real, 3);
    const Ridge ridge = fit_ridge(problem.x, problem.y, 0, {{SCREE_OPT_LAMBDAS, lambdas}});
    check_equal(ridge[SCREE_RIDGE_LAMBDA], lambdas);
    for (Index target = 0; target < 3; ++target) {
      const Ridge alone =
          checked_ridge({.x = problem.x, .y = problem.y.col(target)}, static_cast<double>(lambdas[target]), real);
      check_near(ridge[SCREE_RIDGE_COEF].col(target), alone[SCREE_RIDGE_COEF], real.ridge);
      check_near(ridge[SCREE_RIDGE_SHRINKAGE].col(target), alone[SCREE_RIDGE_SHRINKAGE], real.ridge);
    }
  }
}

TYPED_TEST(degrees_of_freedom_choose_lambda) {
  for (const Shape shape : shapes) {
    const Problem problem = ordinary(shape, real);
    const Matrix squares = squared(reference_svd(problem.prepared()).s);
    for (const double df : {1e-3, 2.5, 4.999}) {
      const Ridge ridge = fit_ridge(problem.x, problem.y, 0, {{SCREE_OPT_DF, df}});
      const Real lambda = ridge[SCREE_RIDGE_LAMBDA][0];
      check_each(scalar(sum(squares / (squares + lambda))), scalar(df), real.ridge);
      check_line(ridge, reference_ridge(problem, lambda), problem, real);
    }
  }
  const Problem problem = ordinary({20, 5}, real);
  check_equal(fit_ridge(problem.x, problem.y, 0, {{SCREE_OPT_DF, 5.0}})[SCREE_RIDGE_LAMBDA], scalar(0));
  check_refused([&] { fit_ridge(problem.x, problem.y, 0, {{SCREE_OPT_DF, 5.5}}); }, SCREE_ERROR_VALUE, {"DF", "5.5"});
}

TYPED_TEST(penalty_factors_weigh_each_coefficient) {
  for (const Shape shape : {Shape{40, 5}, {7, 12}}) {
    for (Problem problem : variations(ordinary(shape, real, 2))) {
      problem.penalty = Random().uniform(shape.cols, 1, 0.1, 10);
      checked_ridge(problem, 4, real);
      problem.penalty[1] = problem.penalty[4] = 0;
      checked_ridge(problem, 4, real);
    }
  }
}

TYPED_TEST(unpenalised_directions_come_first_and_do_not_shrink) {
  Problem problem = ordinary({30, 4}, real);
  problem.penalty = column({1, 0, 2, 0});
  const Ridge ridge = checked_ridge(problem, 1e12, real);
  check_near(ridge[SCREE_RIDGE_SHRINKAGE], column({1, 1, 0, 0}), 1e-8);
  check_each(ridge[SCREE_RIDGE_DF], scalar(2), 1e-8);
  problem.penalty = column({0, 0, 0, 0});
  check_each(checked_ridge(problem, 9, real)[SCREE_RIDGE_DF], scalar(4), real.ridge);
}

TYPED_TEST(principal_component_regression_drops_the_later_directions) {
  for (const Shape shape : shapes) {
    for (Problem problem : variations(ordinary(shape, real, 2))) {
      problem.components = 3;
      checked_ridge(problem, 8, real);
      const Matrix shrinkage = checked_ridge(problem, 0, real)[SCREE_RIDGE_SHRINKAGE];
      check_equal(shrinkage,
                  Matrix::generate(std::min(shape.rows, shape.cols), 2, [](Index j, Index) { return j < 3; }));
    }
  }
}

static void check_path(const Problem &problem, const Matrix &lambdas, const Precision &real) {
  const Given given(problem);
  const Index count = lambdas.size();
  const Array coef = Array::output(problem.x.cols(), 2 * count, real.type, Layout::columns);
  const Array intercept = Array::output(2, count, real.type);
  const Array df = Array::output(count, 1, real.type);
  require(scree_ridge_path(Array(problem.x), Array(problem.y), Array(lambdas), Options(problem.settings()), coef,
                           intercept, df));
  for (Index l = 0; l < count; ++l) {
    const Ridge alone = checked_ridge(problem, static_cast<double>(lambdas[l]), real);
    check_near(coef.values().block(0, 2 * l, problem.x.cols(), 2), alone[SCREE_RIDGE_COEF], real.ridge);
    check_near(intercept.values().col(l), alone[SCREE_RIDGE_INTERCEPT], real.ridge);
    check_each(df.values().row(l), alone[SCREE_RIDGE_DF].row(0), real.ridge);
  }
}

TYPED_TEST(the_path_holds_the_fit_for_each_lambda) {
  const Matrix lambdas = column({5, 0, 1e3, 0.25});
  for (const Shape shape : {Shape{200, 5}, {7, 12}}) {
    Problem problem = ordinary(shape, real, 2);
    for (const Problem &varied : variations(problem)) check_path(varied, lambdas, real);
    problem.components = 2;
    check_path(problem, lambdas, real);
    problem.components = 0;
    problem.penalty = above(scalar(0), geometric(0.5, 4, shape.cols - 1).as(SCREE_F64));
    check_path(problem, column({5, 0.25}), real);
  }
}

BOOST_AUTO_TEST_CASE(the_path_needs_only_the_coefficients) {
  const Problem problem = ordinary({20, 3}, f64);
  const Array coef = Array::output(3, 1);
  require(scree_ridge_path(Array(problem.x), Array(problem.y), Array(scalar(2)), nullptr, coef, nullptr, nullptr));
  check_near(coef.values(), reference_ridge(problem, 2).coef, f64.ridge);
}

BOOST_AUTO_TEST_CASE(a_copy_outlives_its_original_and_the_data) {
  const Problem problem = ordinary({900, 4}, f64);
  const Ridge copy(scree_ridge_copy, fit_ridge(problem.x, problem.y, 2));
  check_line(copy, reference_ridge(problem, 2), problem, f64);
  check_each(copy[SCREE_RIDGE_SINGULAR_VALUES], reference_svd(problem.prepared()).s, f64.value);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// What a practitioner asks of folds. Every answer comes from explicit refits.
#include <map>
#include <utility>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(folds)

// Four runs of unequal length, whose ids are not in the order of the rows.
static Matrix seasons(Index rows) {
  const Matrix ids = column({-8, 30, 2, 2, 1000, 1000});
  return Matrix::generate(rows, 1, [&](Index i, Index) { return ids[i * ids.size() / rows]; }).as(SCREE_I32);
}

static Matrix row_numbers(Index rows) {
  return Matrix::generate(rows, 1, [](Index i, Index) { return i; });
}

// Incomes and the like, whose spread depends on the rows that are seen.
static Problem skewed(Shape shape, const Precision &real, Index targets = 1) {
  Random random;
  const Matrix x = real(random.normal(shape.rows, shape.cols).map([](Real value) { return std::exp(1.5L * value); }));
  return {.x = x, .y = random.response(x.left(2), targets, 4), .weights = random.uniform(shape.rows, 1, 0.3, 3)};
}

// Each row's prediction from the folds before its own; NaN in the first.
static Matrix forward_predictions(const Problem &problem, Real lambda, const Matrix &ids) {
  Matrix predictions = Matrix::filled(0, problem.y.cols(), 0);
  std::map<Real, Matrix> by_fold{{ids[least_at(ids)], problem.y * not_a_number}};
  for (Index i = 0; i < ids.size(); ++i) {
    const auto earlier = [&](Index other) { return ids[other] < ids[i]; };
    Problem past = problem;
    past.x = problem.x.rows_where(earlier);
    past.y = problem.y.rows_where(earlier);
    past.weights = problem.row_weights().rows_where(earlier);
    if (!by_fold.contains(ids[i])) by_fold[ids[i]] = reference_ridge(past, lambda).predict(problem.x);
    predictions = above(predictions, by_fold[ids[i]].row(i));
  }
  return predictions;
}

struct Curve {
  Matrix error;
  Matrix standard_error;
};

// Over the rows that have a residual, for each of `count` candidates.
static Curve curve_of(const Problem &problem, const Matrix &ids, Index count,
                      const std::function<Matrix(Index)> &residuals) {
  Curve curve{Matrix::filled(0, problem.y.cols(), 0), Matrix::filled(0, problem.y.cols(), 0)};
  for (Index l = 0; l < count; ++l) {
    const Matrix squares = squared(residuals(l)) * problem.row_weights();
    Matrix errors = Matrix::filled(0, problem.y.cols(), 0);
    Matrix weights = Matrix::filled(0, 1, 0);
    std::map<Real, bool> seen;
    for (Index i = 0; i < ids.size(); ++i) {
      if (std::isnan(squares(i, 0)) || std::exchange(seen[ids[i]], true)) continue;
      const auto in_fold = [&](Index other) { return ids[other] == ids[i]; };
      const Real weight = sum(problem.row_weights().rows_where(in_fold));
      errors = above(errors, column_sums(squares.rows_where(in_fold)) / weight);
      weights = above(weights, scalar(weight));
    }
    const Matrix shares = weights / sum(weights);
    const Matrix mean = column_sums(errors * shares);
    curve.error = above(curve.error, mean);
    curve.standard_error =
        above(curve.standard_error, root(column_sums(squared(errors - mean) * shares) / (shares.size() - 1)));
  }
  return curve;
}

// Leave-one-out for no ids.
static Curve refit_curve(const Problem &problem, const Matrix &grid, const Matrix &ids) {
  return curve_of(problem, ids.empty() ? row_numbers(problem.x.rows()) : ids, grid.size(),
                  [&](Index l) { return held_out_residuals(problem, grid[l], ids); });
}

static void check_curve(const Fields &ridge, const Curve &want, const Precision &real, Where where = Where::current()) {
  check_each(ridge.at(SCREE_RIDGE_CV_ERROR), want.error, real.ridge, where);
  check_within(ridge.at(SCREE_RIDGE_CV_SE), want.standard_error, want.error * real.ridge, where);
}

static Settings method_of(const Matrix &ids) { return ids.empty() ? Settings{} : Settings{{SCREE_OPT_FOLDS, ids}}; }

// With x constant, the folds (0, 2) and (4, 10) are predicted by 7 and 1. Their errors are 37 and 45.
TYPED_TEST(a_case_to_check_by_hand) {
  const Ridge ridge =
      fit_ridge_cv(real(column({1, 1, 1, 1})), real(column({0, 2, 4, 10})), scalar(1),
                   {{SCREE_OPT_FOLDS, column({0, 0, 1, 1}).as(SCREE_I32)}, {SCREE_OPT_CV_PREDICTIONS, 1}});
  check_each(ridge[SCREE_RIDGE_CV_ERROR], scalar(41), real.ridge);
  check_each(ridge[SCREE_RIDGE_CV_SE], scalar(4), real.ridge);
  check_each(ridge[SCREE_RIDGE_CV_PREDICTIONS], column({7, 7, 1, 1}), real.ridge);
}

TYPED_TEST(each_fold_is_scaled_by_its_own_training_rows_and_leave_one_out_by_all) {
  const Matrix grid = column({0.5, 40});
  for (const Shape shape : {Shape{36, 5}, {12, 20}}) {
    for (const Matrix &ids : {seasons(shape.rows), row_numbers(shape.rows).as(SCREE_I32), Matrix()}) {
      const Given given(Shape{shape.rows, ids.size()});
      Problem problem = skewed(shape, real, 2);
      problem.scale = true;
      const Curve want = refit_curve(problem, grid, ids);
      each_way_with_rows(
          [&](const Delivery &how) { check_curve(deliver_cv(problem, how, grid, method_of(ids)), want, real); });
    }
  }
}

TYPED_TEST(a_column_that_varies_in_one_fold_alone_is_constant_without_it) {
  Problem problem = skewed({24, 3}, real);
  const Matrix ids = seasons(24);
  problem.x = real(beside(problem.x, ids.map([](Real id) { return id == 30 ? 5e3 : 0.3L; })));
  problem.scale = true;
  const Curve want = refit_curve(problem, column({0, 2}), ids);
  each_way_with_rows(
      [&](const Delivery &how) { check_curve(deliver_cv(problem, how, column({0, 2}), method_of(ids)), want, real); });
}

TYPED_TEST(the_one_standard_error_rule_takes_the_greatest_lambda_that_is_close_to_the_best) {
  const Problem problem = skewed({36, 8}, real, 3);
  const Matrix grid = f64(above(geometric(1e4, 30, 8), geometric(0.1, 10, 5)));
  for (const Matrix &ids : {seasons(36), Matrix()}) {
    const Curve want = refit_curve(problem, grid, ids);
    Matrix lambdas = Matrix::filled(3, 1, 0);
    for (Index target = 0; target < 3; ++target) {
      const Index best = least_at(want.error.col(target));
      const Real bar = want.error(best, target) + want.standard_error(best, target);
      lambdas[target] = largest(grid.rows_where([&](Index l) { return want.error(l, target) <= bar; }));
      check(lambdas[target] > grid[best], "the rule makes a difference");
    }
    const Settings settings = method_of(ids) + Setting{SCREE_OPT_ONE_SE, 1};
    const Problem first{.x = problem.x, .y = problem.y.col(0), .weights = problem.weights};
    each_way_with_rows([&](const Delivery &how) {
      check_equal(deliver_cv(problem, how, grid, settings + Setting{SCREE_OPT_PER_TARGET, 1}).at(SCREE_RIDGE_LAMBDA),
                  lambdas);
      check_line(deliver_cv(first, how, grid, settings), reference_ridge(first, lambdas[0]), first, real);
    });
    const Fields searched = deliver_cv(first, {}, {}, settings);
    const Matrix &errors = searched.at(SCREE_RIDGE_CV_ERROR);
    const Real bar = errors[least_at(errors)] + searched.at(SCREE_RIDGE_CV_SE)[least_at(errors)];
    check_equal(
        searched.at(SCREE_RIDGE_LAMBDA),
        scalar(largest(searched.at(SCREE_RIDGE_CV_LAMBDAS).rows_where([&](Index l) { return errors[l] <= bar; }))));
  }
}

TYPED_TEST(forward_folds_never_see_the_future) {
  const Matrix grid = column({1, 60});
  for (const Shape shape : {Shape{48, 4}, {18, 25}}) {
    for (const bool scale : {false, true}) {
      Problem problem = skewed(shape, real, 2);
      problem.scale = scale;
      const Given given(problem);
      const Matrix ids = seasons(shape.rows);
      const Curve want =
          curve_of(problem, ids, 2, [&](Index l) { return problem.y - forward_predictions(problem, grid[l], ids); });
      const Settings settings =
          method_of(ids) + Settings{{SCREE_OPT_CV, SCREE_CV_FORWARD}, {SCREE_OPT_CV_PREDICTIONS, 1}};
      each_way_with_rows([&](const Delivery &how) {
        const Fields ridge = deliver_cv(problem, how, grid, settings);
        const Real chosen = ridge.at(SCREE_RIDGE_LAMBDA)[0];
        const Matrix &predictions = ridge.at(SCREE_RIDGE_CV_PREDICTIONS);
        check_curve(ridge, want, real);
        check_line(ridge, reference_ridge(problem, chosen), problem, real);
        check(std::isnan(predictions(0, 0)) && std::isnan(predictions(shape.rows / 6 - 1, 1)),
              "the first fold has no prediction");
        check_near(predictions.rows_from(shape.rows / 6),
                   forward_predictions(problem, chosen, ids).rows_from(shape.rows / 6), real.ridge);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(a_count_of_forward_folds_makes_runs_of_rows) {
  const Problem problem = skewed({30, 3}, f64);
  const Matrix ids = (row_numbers(30) / 10).as(SCREE_I32);
  const Curve want = curve_of(problem, ids, 1, [&](Index) { return problem.y - forward_predictions(problem, 2, ids); });
  each_way_with_rows([&](const Delivery &how) {
    check_curve(deliver_cv(problem, how, scalar(2), {{SCREE_OPT_CV, SCREE_CV_FORWARD}, {SCREE_OPT_FOLD_COUNT, 3}}),
                want, f64);
  });
}

TYPED_TEST(held_out_predictions_are_those_of_each_targets_chosen_lambda) {
  for (const Shape shape : {Shape{24, 4}, {12, 20}}) {
    Problem problem = skewed(shape, real, 2);
    problem.y = real(beside(problem.y.col(0), Random(5).normal(shape.rows, 1)));
    problem.weights[3] = 0;
    const auto has_weight = [](Index i) { return i != 3; };
    for (const Matrix &ids : {seasons(shape.rows), Matrix()}) {
      const Settings settings = method_of(ids) + Settings{{SCREE_OPT_PER_TARGET, 1}, {SCREE_OPT_CV_PREDICTIONS, 1}};
      const Matrix grid = column({0.5, 1e4});
      const Matrix loose = problem.y - held_out_residuals(problem, grid[0], ids);
      const Matrix tight = problem.y - held_out_residuals(problem, grid[1], ids);
      each_way_with_rows([&](const Delivery &how) {
        const Fields ridge = deliver_cv(problem, how, grid, settings);
        const Matrix is_tight = ridge.at(SCREE_RIDGE_LAMBDA).t().map([&](Real lambda) { return lambda == grid[1]; });
        const Matrix &predictions = ridge.at(SCREE_RIDGE_CV_PREDICTIONS);
        check_near(predictions.rows_where(has_weight), (loose + (tight - loose) * is_tight).rows_where(has_weight),
                   real.ridge);
        check(std::isnan(predictions(3, 0)), "a row without weight has no prediction");
      });
    }
  }
}

// Three strong directions, on which y depends.
static Problem of_three_factors(Shape shape, const Precision &real) {
  const Matrix signal = planted(shape, 3, 0);
  return {.x = real(signal + Random(4).normal(shape.rows, shape.cols) * 0.3),
          .y = real(Random(6).response(signal, 1, 2))};
}

TYPED_TEST(the_number_of_components_is_chosen_by_refits_of_each) {
  for (const Shape shape : {Shape{36, 8}, {18, 30}}) {
    Problem problem = of_three_factors(shape, real);
    const Matrix ids = seasons(shape.rows);
    for (const Matrix &grid : {Matrix(), column({0.5, 300})}) {
      const Given given(Shape{shape.rows, grid.size()});
      const Settings settings = method_of(ids) + Settings{{SCREE_OPT_COMPONENTS, 5}, {SCREE_OPT_CHOOSE_COMPONENTS, 1}};
      each_way_with_rows([&](const Delivery &how) {
        const Fields ridge = deliver_cv(problem, how, grid, settings);
        const Matrix &counts = ridge.at(SCREE_RIDGE_CV_COMPONENTS);
        const Matrix &lambdas = ridge.at(SCREE_RIDGE_CV_LAMBDAS);
        check_equal(scalar(sum(counts)), scalar(grid.empty() ? 15 : 30));
        check_equal(scalar(sum(counts * lambdas)), scalar(grid.empty() ? 0 : 15 * sum(grid)));
        const auto candidate = [&](Index l) {
          return Problem{.x = problem.x, .y = problem.y, .components = std::lround(counts[l])};
        };
        const Curve want = curve_of(problem, ids, counts.size(),
                                    [&](Index l) { return held_out_residuals(candidate(l), lambdas[l], ids); });
        const Index best = least_at(want.error);
        check_curve(ridge, want, real);
        check_equal(ridge.at(SCREE_RIDGE_COMPONENTS), counts.row(best));
        check_line(ridge, reference_ridge(candidate(best), lambdas[best]), problem, real);
      });
    }
  }
}

TYPED_TEST(gcv_chooses_components_too_and_one_standard_error_takes_the_fewest) {
  const Problem problem = of_three_factors({40, 8}, real);
  const Settings choosing{{SCREE_OPT_COMPONENTS, 6}, {SCREE_OPT_CHOOSE_COMPONENTS, 1}};
  const Matrix want = Matrix::generate(6, 1, [&](Index l, Index) {
    const Line line = reference_ridge({.x = problem.x, .y = problem.y, .components = l + 1}, 0);
    return 40 * sum(squared(problem.y - line.predict(problem.x))) / ((38 - l) * (38 - l));
  });
  each_way([&](const Delivery &how) {
    const Fields ridge = deliver_cv(problem, how, {}, choosing + Setting{SCREE_OPT_CV, SCREE_CV_GCV});
    check_each(ridge.at(SCREE_RIDGE_CV_ERROR), want, real.ridge);
    check_equal(ridge.at(SCREE_RIDGE_COMPONENTS), scalar(least_at(want) + 1));
  });

  const Fields ridge = deliver_cv(problem, {}, {}, choosing + Setting{SCREE_OPT_ONE_SE, 1});
  const Matrix &errors = ridge.at(SCREE_RIDGE_CV_ERROR);
  check_equal(errors,
              deliver_cv(problem, {}, {}, choosing + Setting{SCREE_OPT_FOLD_COUNT, 5}).at(SCREE_RIDGE_CV_ERROR));
  const Real bar = errors[least_at(errors)] + ridge.at(SCREE_RIDGE_CV_SE)[least_at(errors)];
  check_equal(ridge.at(SCREE_RIDGE_COMPONENTS),
              scalar(least_at(errors.map([&](Real error) { return error > bar; })) + 1));
}

BOOST_AUTO_TEST_CASE(requests_that_have_no_meaning_are_refused) {
  const Problem problem = ordinary({12, 3}, f64);
  const auto fitting = [&](const Settings &settings) {
    return [=] { fit_ridge_cv(problem.x, problem.y, scalar(1), settings); };
  };
  const Setting gcv{SCREE_OPT_CV, SCREE_CV_GCV};
  const Setting forward{SCREE_OPT_CV, SCREE_CV_FORWARD};
  const Setting choose{SCREE_OPT_CHOOSE_COMPONENTS, 1};
  check_refused(fitting({gcv, {SCREE_OPT_ONE_SE, 1}}), SCREE_ERROR_OPTION, {"ONE_SE"});
  check_refused(fitting({gcv, {SCREE_OPT_CV_PREDICTIONS, 1}}), SCREE_ERROR_OPTION, {"CV_PREDICTIONS"});
  check_refused(fitting({forward, {SCREE_OPT_FOLD_COUNT, 2}, {SCREE_OPT_ONE_SE, 1}}), SCREE_ERROR_OPTION, {"ONE_SE"});
  check_refused(fitting({forward, {SCREE_OPT_SEED, 3}}), SCREE_ERROR_OPTION, {"SEED"});
  check_refused(fitting({choose, {SCREE_OPT_COMPONENTS, 2}, {SCREE_OPT_CV, SCREE_CV_LOO}}), SCREE_ERROR_OPTION,
                {"COMPONENTS"});
  check_refused(fitting({forward, {SCREE_OPT_FOLDS, Matrix::filled(12, 1, 4).as(SCREE_I32)}}), SCREE_ERROR_VALUE,
                {"fold"});

  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, scalar(1), {gcv});
  check_refused([&] { ridge[SCREE_RIDGE_CV_SE]; }, SCREE_ERROR_VALUE, {"leave-one-out or folds"});
  check_refused([&] { ridge[SCREE_RIDGE_CV_PREDICTIONS]; }, SCREE_ERROR_VALUE, {"SCREE_OPT_CV_PREDICTIONS"});
  check_refused([&] { ridge[SCREE_RIDGE_RESIDUAL_DF]; }, SCREE_ERROR_VALUE, {"SCREE_OPT_STATISTICS"});
  check_refused([&] { ridge[SCREE_RIDGE_COMPONENTS]; }, SCREE_ERROR_VALUE, {"SCREE_OPT_CHOOSE_COMPONENTS"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

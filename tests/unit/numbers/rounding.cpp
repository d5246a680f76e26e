// Rounding is not data. Each answer is that of the ideal numbers, of which Scree gets the rounded ones.
#include <array>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(numbers)
BOOST_AUTO_TEST_SUITE(rounding)

// They take gesdd, the routes of tall data, and those of wide data.
constexpr std::array shapes{Shape{14, 3}, Shape{110, 5}, Shape{9, 30}};

// A tax rate of 0.7, which some rows came by in another way.
static Matrix rounded_constant(Index rows, const Precision &real) {
  const Matrix rate = real(scalar(0.7L));
  return real(Matrix::generate(rows, 1, [&](Index i, Index) { return rate[0] + (i % 3 == 1 ? real.epsilon / 2 : 0); }));
}

static Problem with_column(Problem problem, const Matrix &column, const Precision &real) {
  problem.x = real(beside(problem.x, column));
  return problem;
}

static Problem with_ideal_column(Problem problem, const Matrix &column) {
  problem.x = beside(problem.x, column);
  return problem;
}

// At lambda = 0, at a lambda too small to hide the rounding, and at the search's own.
static void check_ridge_is_ideal(const Problem &ideal, const Problem &stored, const Precision &real) {
  const Given given(stored);
  each_way([&](const Delivery &how) {
    for (const double lambda : {0.0, static_cast<double>(real.epsilon * real.epsilon)}) {
      const Given at("lambda", lambda);
      check_line(deliver_ridge(stored, how, lambda), reference_ridge(ideal, lambda), ideal, real);
    }
    const Fields searched = deliver_cv(stored, how, {});
    const Real chosen = searched.at(SCREE_RIDGE_LAMBDA)[0];
    check_line(searched, reference_ridge(ideal, chosen), ideal, real);
  });
}

TYPED_TEST(a_column_that_is_constant_but_for_rounding_gets_no_coefficient) {
  for (const Shape shape : shapes) {
    for (const bool scale : {false, true}) {
      Problem base = ordinary(shape, real);
      base.scale = scale;
      check_ridge_is_ideal(with_column(base, Matrix::filled(shape.rows, 1, 0.75), real),
                           with_column(base, rounded_constant(shape.rows, real), real), real);
    }
  }
}

TYPED_TEST(a_rounded_total_of_two_columns_shares_their_coefficients) {
  for (const Shape shape : {shapes[0], shapes[1]}) {
    const Problem base = ordinary(shape, real, 2);
    const Problem ideal = with_ideal_column(base, base.x.col(0) + base.x.col(2));
    check_ridge_is_ideal(ideal, with_column(base, ideal.x.col(shape.cols), real), real);
  }
}

TYPED_TEST(a_column_and_its_shifted_copy_share_one_slope) {
  for (const Shape shape : {shapes[0], shapes[1]}) {
    const Problem base = ordinary(shape, real);
    const Matrix rankine = base.x.col(1) + 459.67L;
    check_ridge_is_ideal(with_ideal_column(base, rankine), with_column(base, rankine, real), real);
  }
}

// The third snapshot is the mean of the first two, so the rows have one direction fewer than they seem to.
TYPED_TEST(an_interpolated_row_of_wide_data_adds_no_direction) {
  Problem ideal = ordinary(shapes[2], real);
  ideal.x = ideal.x + 300;
  for (Index j = 0; j < ideal.x.cols(); ++j) ideal.x(2, j) = (ideal.x(0, j) + ideal.x(1, j)) / 2;
  check_ridge_is_ideal(ideal, {.x = real(ideal.x), .y = ideal.y}, real);
}

// The columns' means differ, and so do their uncertainties. The last values lie between the least and the greatest.
BOOST_AUTO_TEST_CASE(a_wide_triangle_serves_only_while_lambda_hides_the_doubtful_directions) {
  Random random;
  const Matrix signal = random.with_spectrum(40, 1700, geometric(100, 1e-13, 39));
  const Problem problem{.x = f64(signal + geometric(1e-3, 1e2, 1700).t()), .y = f64(random.normal(40, 1))};
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, scalar(1e-3));
  check_equal(scree_ridge_route(ridge), SCREE_ROUTE_QR);
  check_line(ridge, reference_ridge(problem, 1e-3), problem, f64);
  check_equal(scree_ridge_route(fit_ridge(problem.x, problem.y, 1e-12)), SCREE_ROUTE_GESDD);
}

TYPED_TEST(the_search_stays_clear_of_rounding_in_every_draw) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Given given("seed", seed);
    const Problem base = ordinary({25, 3}, real, 1, seed);
    const Problem ideal = with_ideal_column(base, beside(base.x.col(0) + base.x.col(1), Matrix::filled(25, 1, 0.75)));
    const Ridge ridge = fit_ridge_cv(real(beside(ideal.x.left(4), rounded_constant(25, real))), base.y);
    check_line(ridge, reference_ridge(ideal, ridge[SCREE_RIDGE_LAMBDA][0]), ideal, real);
  }
}

TYPED_TEST(rounding_has_no_degree_of_freedom_and_no_singular_value_in_ridge) {
  const Problem base = ordinary({90, 3}, real);
  const Problem stored = with_column(base, beside(base.x.col(0) + 273.15L, rounded_constant(90, real)), real);
  each_way([&](const Delivery &how) {
    const Fields ridge = deliver_ridge(stored, how, 0, {{SCREE_OPT_STATISTICS, 1}});
    check_each(ridge.at(SCREE_RIDGE_DF), scalar(3), real.ridge);
    check_each(ridge.at(SCREE_RIDGE_RESIDUAL_DF), scalar(86), real.ridge);
    check_equal(ridge.at(SCREE_RIDGE_SINGULAR_VALUES).rows_from(3), column({0, 0}));
  });
}

TYPED_TEST(unpenalised_columns_that_differ_by_rounding_count_as_one) {
  Problem ideal = ordinary({60, 3}, real);
  ideal.penalty = column({0, 1, 1});
  Problem stored = with_column(ideal, beside(ideal.x.col(0) + 273.15L, rounded_constant(60, real)), real);
  stored.penalty = column({0, 1, 1, 0, 0});
  const Matrix coef = exact_ridge(ideal, 5).coef;
  each_way([&](const Delivery &how) {
    check_near(deliver_ridge(stored, how, 5).at(SCREE_RIDGE_COEF),
               column({coef[0] / 2, coef[1], coef[2], coef[0] / 2, 0}), real.ridge);
  });
}

// It varies by about ten times its rounding, which is less than the rounding of all 900 columns together.
TYPED_TEST(an_unpenalised_column_just_above_its_rounding_is_fitted_in_wide_data) {
  Random random;
  const Matrix faint = column({0, 16, -24, 8, 32}) * real.epsilon + 1.5L;
  const Problem problem{.x = real(beside(faint, random.normal(5, 900))),
                        .y = real(random.normal(5, 1)),
                        .penalty = above(scalar(0), Matrix::filled(900, 1, 1))};
  each_way([&](const Delivery &how) {
    const Fields ridge = deliver_ridge(problem, how, 1e12);
    check_each(ridge.at(SCREE_RIDGE_DF), scalar(1), 1e-6);
  });
}

TYPED_TEST(scaling_leaves_a_rounded_constant_alone) {
  for (const Shape shape : shapes) {
    const Given given(shape);
    Problem problem = with_column(ordinary(shape, real), rounded_constant(shape.rows, real), real);
    problem.scale = true;
    each_way([&](const Delivery &how) {
      problem.center = true;
      const Fields pca = deliver_pca(problem, how, 2);
      check_each(pca.at(SCREE_PCA_TOTAL_VARIANCE), scalar(shape.cols), real.value);
      check_equal(pca.at(SCREE_PCA_SCALE).row(shape.cols), scalar(1));
      problem.center = false;
      check_equal(deliver_pca(problem, how, 2).at(SCREE_PCA_SCALE).row(shape.cols), scalar(1));
    });
  }
}

TYPED_TEST(a_rounded_constant_has_no_variance) {
  const Problem alone{.x = rounded_constant(40, real)};
  each_way([&](const Delivery &how) {
    check_equal(deliver_pca(alone, how, 1).at(SCREE_PCA_TOTAL_VARIANCE), scalar(0));
    check_equal(deliver_pca(alone, how, 0, 1).at(SCREE_PCA_SINGULAR_VALUES).rows(), 0);
  });
  const Problem among_others = with_column(ordinary({40, 2}, real), alone.x, real);
  for (const Way way : {Way::whole, Way::split_rows, Way::split_columns}) {
    check_equal(deliver_selection(among_others, {.way = way, .ranks = 3}, 0), column({1, 1, 0}));
  }
}

// Pressures around 1013 hPa.
static Matrix field_of_rank_four(Shape shape, const Precision &real) { return real(planted(shape, 4, 0) + 1013); }

TYPED_TEST(a_field_far_from_zero_has_the_rank_of_its_signal) {
  for (const Shape shape : {Shape{12, 8}, {150, 24}, {30, 30}, {20, 300}}) {
    const Given given(shape);
    const Problem problem{.x = field_of_rank_four(shape, real)};
    each_way([&](const Delivery &how) {
      check_equal(deliver_pca(problem, how, 0, 1).at(SCREE_PCA_SINGULAR_VALUES).rows(), 4);
      if (shape.rows < shape.cols) return;
      check_equal(
          deliver_pca(problem, how, 0, 0, {{SCREE_OPT_RULE, SCREE_RULE_MLE}}).at(SCREE_PCA_SINGULAR_VALUES).rows(), 4);
    });
  }
  check_equal(fit_pca(field_of_rank_four({900, 700}, real), 10, 1).count(), 4);
}

BOOST_AUTO_TEST_CASE(rounding_keeps_its_singular_values_but_is_not_whitened) {
  const Problem problem{.x = field_of_rank_four({120, 7}, f32)};
  const Svd truth = reference_svd(problem.prepared());
  const Matrix t2 = row_sums(squared(truth.u.left(4))) * 119;
  each_way([&](const Delivery &how) {
    const Fields pca = deliver_pca(problem, how, 7, 0, {{SCREE_OPT_WHITEN, 1}}, problem.x);
    check_within(pca.at(SCREE_PCA_SINGULAR_VALUES), truth.s, truth.s * f32.value + f32.floor() * truth.s[0]);
    check(pca.at(SCREE_PCA_SINGULAR_VALUES)[4] > 0, "the stored numbers have a fifth value");
    check_equal(pca.at(mapped_rows).block(0, 4, 120, 3), Matrix::filled(120, 3, 0));
    check_near(pca.at(t2_of_rows), t2, f32.vector);
  });
}

// Its spread is 30 units in the last place.
TYPED_TEST(a_column_just_above_its_rounding_is_data) {
  const Matrix steps = (Random().normal(200, 2) * 30).as(SCREE_I32);
  const Problem problem{.x = real(steps + row({0, 1 / real.epsilon * 1.5L})),
                        .y = real(product(steps, column({-1, 4})))};
  each_way([&](const Delivery &how) {
    check_near(deliver_ridge(problem, how, 0).at(SCREE_RIDGE_COEF), column({-1, 4}), real.ridge);
    const Fields pca = deliver_pca(problem, how, 0, 1, {{SCREE_OPT_SCALE, 1}});
    check_equal(pca.at(SCREE_PCA_SINGULAR_VALUES).rows(), 2);
    check_each(pca.at(SCREE_PCA_TOTAL_VARIANCE), scalar(2), real.value);
  });
}

// Each merge rounds the factor once more, and that must not add up to a direction.
BOOST_AUTO_TEST_CASE(a_repeated_column_stays_repeated_through_many_merges) {
  const Problem base = ordinary({160000, 2}, f64);
  const Problem problem = with_column(base, base.x.col(0), f64);
  const Stream total(3, 1);
  for (Index i = 0; i < problem.x.rows(); ++i) {
    Stream single_row(3, 1);
    single_row.add(problem.x.row(i), problem.y.row(i));
    require(scree_stream_merge(total, single_row));
  }
  const Matrix coef = reference_ridge(base, 0).coef;
  check_near(total.ridge(0)[SCREE_RIDGE_COEF], column({coef[0] / 2, coef[1], coef[0] / 2}), f64.ridge);
  check_equal(total.pca(0, 1).count(), 2);
}

BOOST_AUTO_TEST_CASE(ranks_cross_validate_many_constant_columns) {
  const Problem problem{.x = Matrix::filled(24, 320, 1.25), .y = f64(Random().normal(24, 1))};
  const Matrix folds = Matrix::generate(24, 1, [](Index i, Index) { return i % 3; }).as(SCREE_I32);
  const Problem intercept_alone{.x = problem.x.left(1), .y = problem.y};
  each_way_with_rows([&](const Delivery &how) {
    for (const Matrix &ids : {Matrix(), folds}) {
      const Fields ridge =
          deliver_cv(problem, how, scalar(1), ids.empty() ? Settings{} : Settings{{SCREE_OPT_FOLDS, ids}});
      check_each(ridge.at(SCREE_RIDGE_CV_ERROR), refit_errors(intercept_alone, scalar(1), ids), f64.ridge);
      check_equal(ridge.at(SCREE_RIDGE_COEF), Matrix::filled(320, 1, 0));
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// The kinds of data on which the normal equations, or an SVD of unequilibrated columns, go wrong.
#include <array>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(ridge_hard_data)

constexpr std::array shapes{Shape{18, 5}, Shape{3000, 5}, Shape{7, 20}};

static Problem in_mixed_units(Shape shape, const Precision &real) {
  Problem problem = ordinary(shape, real);
  const Matrix units = row({1e4, 1e-9, 1, 1e10, 1e-5});
  problem.x =
      real(Matrix::generate(shape.rows, shape.cols, [&](Index i, Index j) { return problem.x(i, j) * units[j % 5]; }));
  return problem;
}

TYPED_TEST(offsets_cost_no_digits) {
  for (const Shape shape : shapes) {
    Problem problem = ordinary(shape, real, 2);
    problem.x = real(problem.x + real.pick(1e11L, 1e5L));
    problem.y = real(problem.y + real.pick(-1e9L, -1e4L));
    for (const double lambda : {0.0, 2.0}) checked_ridge(problem, lambda, real);
  }
}

// In float, b + x beta would cancel to nothing.
BOOST_AUTO_TEST_CASE(float_predictions_survive_an_offset) {
  Problem problem = ordinary({500, 4}, f32);
  problem.x = f32(problem.x + 1e6L);
  check_near(fit_ridge(problem.x, problem.y, 1).predict(problem.x), reference_ridge(problem, 1).predict(problem.x),
             f32.ridge);
}

TYPED_TEST(any_magnitude_is_fitted) {
  const Real huge = real.pick(1e200L, 1e30L);
  for (const Shape shape : shapes) {
    const Problem base = ordinary(shape, real);
    for (const Real size : {huge, 1 / huge}) {
      const Given given("size", size);
      checked_ridge({.x = real(base.x * size), .y = base.y}, 0, real);
      checked_ridge({.x = base.x, .y = real(base.y * size)}, 3, real);
      checked_ridge({.x = real(base.x * size), .y = real(base.y * size)}, 0, real);
      checked_ridge({.x = real(base.x * size), .y = base.y}, 1, real);
      checked_ridge({.x = real(base.x * size), .y = base.y, .scale = true}, 3, real);
    }
    checked_ridge(base, 1e300, real);
    checked_ridge(base, 1e-300, real);
  }
}

TYPED_TEST(targets_of_very_different_sizes_do_not_disturb_each_other) {
  for (const Shape shape : shapes) {
    Problem problem = ordinary(shape, real, 3);
    problem.y = real(problem.y * row({real.pick(1e-180L, 1e-30L), 1, real.pick(1e180L, 1e30L)}));
    checked_ridge(problem, 1, real);
  }
}

BOOST_AUTO_TEST_CASE(coefficients_that_overflow_are_refused) {
  const Problem problem = ordinary({18, 3}, f64);
  check_refused([&] { fit_ridge(problem.x * 1e-200L, problem.y * 1e200L, 0); }, SCREE_ERROR_RANGE, {});
}

TYPED_TEST(mixed_units_keep_their_digits) {
  for (const Index rows : {18, 1500}) {
    for (const double lambda : {0.0, 1e-16, 1e-7, 1.0, 1e9})
      checked_ridge(in_mixed_units({rows, 5}, real), lambda, real, exact_ridge);
  }
}

TYPED_TEST(mixed_units_keep_their_digits_in_wide_data) {
  for (const Shape shape : {Shape{7, 20}, {9, 10}}) {
    for (const double lambda : {0.0, 1e-7, 1.0, 1e9})
      checked_ridge(in_mixed_units(shape, real), lambda, real, exact_ridge);
  }
}

TYPED_TEST(a_duplicate_among_mixed_units_shares_its_coefficient) {
  for (const Index rows : {18, 1500}) {
    for (const Index twin : {1, 2, 3}) {
      const Given given("duplicated column", static_cast<Real>(twin));
      Problem problem = in_mixed_units({rows, 5}, real);
      problem.x = real(beside(problem.x, problem.x.col(twin)));
      for (const double lambda : {0.0, 1e-7, 1.0}) checked_ridge(problem, lambda, real, exact_ridge);
    }
  }
}

// The same quantity in two units: least norm is meant in the caller's units, not in equilibrated ones.
TYPED_TEST(dependent_columns_get_the_solution_of_least_norm) {
  for (const Index rows : {18, 1500}) {
    Problem problem = ordinary({rows, 3}, real);
    problem.x = real(beside(problem.x, problem.x.col(0) * 64));
    checked_ridge(problem, 1e-12, real, exact_ridge);
    const Ridge ridge = checked_ridge(problem, 0, real, exact_ridge);
    check_each(ridge[SCREE_RIDGE_DF], scalar(3), real.ridge);
    check_equal(ridge[SCREE_RIDGE_SINGULAR_VALUES].row(3), scalar(0));
  }
}

TYPED_TEST(a_full_set_of_indicators_is_collinear_with_the_intercept) {
  for (const Index rows : {21, 3001}) {
    const Matrix x = real(Matrix::generate(rows, 4, [](Index i, Index j) { return i % 4 == j; }));
    checked_ridge({.x = x, .y = Random().response(x)}, 0, real, exact_ridge);
  }
}

TYPED_TEST(a_constant_column_gets_no_coefficient) {
  for (const Shape shape : shapes) {
    const Problem base = ordinary(shape, real);
    for (const bool scale : {false, true}) {
      Problem problem{.x = base.x, .y = base.y, .weights = Random().uniform(shape.rows, 1, 0.1, 2), .scale = scale};
      const Matrix want = above(reference_ridge(problem, 0).coef, scalar(0));
      problem.x = real(beside(base.x, Matrix::filled(shape.rows, 1, 1e6L / 7)));
      check_near(fit_ridge(problem.x, problem.y, 0, problem.settings())[SCREE_RIDGE_COEF], want, real.ridge);
    }
  }
}

TYPED_TEST(data_with_no_variance_predicts_the_mean) {
  const Ridge ridge = fit_ridge(real(Matrix::filled(4, 2, 0.1L)), real(column({1, 2, 3, 6})), 0);
  check_equal(ridge[SCREE_RIDGE_COEF], column({0, 0}));
  check_equal(ridge[SCREE_RIDGE_DF], scalar(0));
  check_each(ridge[SCREE_RIDGE_INTERCEPT], scalar(3), real.floor());
}

// gesdd loses about epsilon times the condition number on a system that it can fit exactly; the Gram matrix, its
// square.
BOOST_AUTO_TEST_CASE(ill_conditioning_costs_no_more_than_it_must) {
  for (const Index rows : {40, 2000}) {
    for (const Real last : {1e-4L, 1e-6L, 1e-9L}) {
      const Given given("last value", last);
      Random random;
      const Matrix x = random.with_spectrum(rows, 6, geometric(1, last, 6));
      const Problem problem{.x = x, .y = f64(product(x, random.normal(6, 1)))};
      for (const double lambda : {0.0, static_cast<double>(last * last)}) {
        check_near(fit_ridge(x, problem.y, lambda)[SCREE_RIDGE_COEF], exact_ridge(problem, lambda).coef,
                   std::max(f64.ridge, f64.floor() / last));
      }
    }
  }
}

// Powers up to the ninth of numbers from 3 to 9: rank deficient in double, unless the columns are equilibrated first.
BOOST_AUTO_TEST_CASE(a_polynomial_of_high_degree_keeps_its_full_rank) {
  Random random;
  const Matrix t = random.uniform(90, 1, 3, 9);
  const Matrix x =
      f64(Matrix::generate(90, 9, [&](Index i, Index j) { return std::pow(t[i], static_cast<Real>(j + 1)); }));
  const Problem problem{.x = x, .y = f64(t.map([](Real at) { return std::sin(at); }) + random.normal(90, 1) * 0.01L)};
  const Ridge ridge = fit_ridge(x, problem.y, 0);
  check_each(ridge[SCREE_RIDGE_COEF], exact_ridge(problem, 0).coef, 1e-6);
  check_each(ridge[SCREE_RIDGE_DF], scalar(9), f64.ridge);
}

TYPED_TEST(weights_may_be_huge_tiny_or_far_apart) {
  for (const Shape shape : shapes) {
    Problem problem = ordinary(shape, real, 2);
    for (const double unit : {1e-200, 1e13, 1e200}) {
      problem.weights = f64(Random().uniform(shape.rows, 1, 0.5, 2) * unit);
      checked_ridge(problem, 3 * unit, real);
    }
    problem.weights = f64(geometric(1e-4, 1e4, shape.rows));
    checked_ridge(problem, 0.01, real);
  }
}

TYPED_TEST(a_row_of_zero_weight_is_never_read) {
  for (const Shape shape : shapes) {
    const Problem kept = ordinary(shape, real);
    const Matrix junk = Matrix::filled(shape.rows, 1, infinity);
    const Settings settings{{SCREE_OPT_WEIGHTS, above(Matrix::filled(shape.rows, 1, 0), kept.row_weights())}};
    const Ridge ridge = fit_ridge(real(above(kept.x + junk, kept.x)), real(above(junk, kept.y)), 0, settings);
    check_line(ridge, reference_ridge(kept, 0), kept, real);
    check_equal(ridge[SCREE_RIDGE_SHRINKAGE].rows(), std::min(shape.rows, shape.cols));
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// Rows of leverage near 1, where 1 - h has lost its digits. The right values come from refits in 100 digits.
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(numbers)
BOOST_AUTO_TEST_SUITE(outliers)

constexpr Index odd_row = 4;

static void check_leave_one_out(const Problem &problem, const Matrix &grid, const Precision &real, Real rounding = 0) {
  const Given given(problem);
  const Matrix errors = refit_errors(problem, grid, {}, exact_ridge);
  const Matrix residuals = held_out_residuals(problem, grid[0], {}, exact_ridge);
  const Matrix allowed = (magnitudes(residuals) + largest(problem.y)) * real.ridge + rounding;
  each_way_with_rows([&](const Delivery &how) {
    const Fields ridge = deliver_cv(problem, how, grid);
    check_each(ridge.at(SCREE_RIDGE_CV_ERROR), errors, real.ridge);
    const Fields fit = deliver_ridge(problem, how, static_cast<double>(grid[0]), {{SCREE_OPT_LEVERAGE, 1}});
    check_within(fit.at(SCREE_RIDGE_LOO_RESIDUALS), residuals, allowed);
  });
}

// Its last column is 0 but for a code that stands for a missing value.
static Problem with_lone_code(Shape shape, const Precision &real) {
  Problem problem = ordinary(shape, real);
  problem.x = real(beside(problem.x, identity(shape.rows).col(odd_row) * 9999999999.0L));
  return problem;
}

TYPED_TEST(a_lone_huge_entry_is_held_out_correctly) {
  for (const Shape shape : {Shape{22, 3}, {8, 11}})
    check_leave_one_out(with_lone_code(shape, real), column({0.25, 40}), real);
}

TYPED_TEST(the_search_sees_past_a_lone_huge_entry) {
  const Problem problem = with_lone_code({22, 3}, real);
  const Matrix on_grid = refit_errors(problem, geometric(1e-2, 1e2, 5), {}, exact_ridge);
  each_way_with_rows([&](const Delivery &how) {
    const Fields ridge = deliver_cv(problem, how, {});
    const Matrix &errors = ridge.at(SCREE_RIDGE_CV_ERROR);
    const Matrix reached = refit_errors(problem, ridge.at(SCREE_RIDGE_LAMBDA), {}, exact_ridge);
    check_each(errors.row(least_at(errors)), reached, real.ridge);
    check(reached[0] <= on_grid[least_at(on_grid)] * 1.001L, "no point of a grid is better");
    check_line(ridge, exact_ridge(problem, ridge.at(SCREE_RIDGE_LAMBDA)[0]), problem, real);
  });
}

BOOST_AUTO_TEST_CASE(a_huge_entry_among_ordinary_ones_is_held_out_correctly) {
  Problem problem = ordinary({22, 3}, f64);
  problem.x(odd_row, 1) = -9999999999;
  check_leave_one_out(problem, column({1, 1e4}), f64);
}

// Centring moves every row by a share of the huge one, whose rounding a single residual has, as it would with gesdd.
BOOST_AUTO_TEST_CASE(a_row_in_the_wrong_units_is_held_out_correctly) {
  for (const Real factor : {1e5L, 1e8L}) {
    const Given given("factor", factor);
    for (const Shape shape : {Shape{26, 4}, {8, 11}}) {
      Problem problem = ordinary(shape, f64);
      problem.x = f64(problem.x * (identity(shape.rows).col(odd_row) * (factor - 1) + 1));
      check_leave_one_out(problem, column({0.5, 30}), f64, factor * f64.epsilon);
    }
  }
}

// Without its row the column is constant, and a refit gives it no coefficient.
TYPED_TEST(a_row_that_an_unpenalised_column_fits_alone_is_held_out_correctly) {
  for (const Shape shape : {Shape{22, 3}, {8, 11}}) {
    for (const Real entry : {1.0L, 9999999999.0L}) {
      const Given given("entry", entry);
      Problem problem = ordinary(shape, real);
      problem.x = real(beside(identity(shape.rows).col(odd_row) * entry, problem.x));
      problem.penalty = above(scalar(0), Matrix::filled(shape.cols, 1, 1));
      check_leave_one_out(problem, column({2, 50}), real);
      check_refused([&] { fit_ridge_cv(problem.x, problem.y, {}, problem.settings()); }, SCREE_OK, {});
    }
  }
}

BOOST_AUTO_TEST_CASE(a_huge_entry_in_an_unpenalised_column_is_held_out_correctly) {
  Problem problem = ordinary({22, 3}, f64);
  problem.x(odd_row, 0) = 9999999999;
  problem.penalty = column({0, 1, 1});
  check_leave_one_out(problem, column({1, 1e3}), f64);
}

// The fit of the identity matrix is the hat matrix, so I - H has the residuals and n - df - 1 as its trace.
BOOST_AUTO_TEST_CASE(gcv_of_wide_data_holds_with_an_unpenalised_column_and_weights_ten_decades_apart) {
  constexpr Index n = 9;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const Given given("seed", seed);
    Problem problem = ordinary({n, 16}, f64, 1, seed);
    problem.weights = f64(geometric(1e-5, 1e5, n));
    problem.penalty = above(scalar(0), Matrix::filled(15, 1, 1));
    const Matrix grid = column({0x1p-16, 0x1p-6, 8});
    Problem impulses = problem;
    impulses.y = identity(n);
    Matrix want = grid;
    for (Index l = 0; l < grid.size(); ++l) {
      const Matrix rest = identity(n) - exact_ridge(impulses, grid[l]).predict(problem.x);
      const Real left = sum(rest * identity(n)) / n;
      want[l] = sum(squared(product(rest, problem.y)) * problem.weights) / sum(problem.weights) / (left * left);
    }
    each_way([&](const Delivery &how) {
      check_each(deliver_cv(problem, how, grid, {{SCREE_OPT_CV, SCREE_CV_GCV}}).at(SCREE_RIDGE_CV_ERROR), want,
                 f64.ridge);
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

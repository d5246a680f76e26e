// Each sweep crosses a switch between routes, wherever the cost model and the error tests put it.
#include <array>
#include <set>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(factor)
BOOST_AUTO_TEST_SUITE(routes)

using Routes = std::set<std::int32_t>;

constexpr std::array slender{Shape{2000, 16}, Shape{17, 2000}};

static std::int32_t pca_route(const Matrix &x, Index k, const Precision &real) {
  const Pca plain = fit_pca(f64(x), 0, 0, {forced_gesdd()});
  const Pca pca = fit_pca(x, k);
  const Given route(scree_route_name(scree_pca_route(pca)));
  check_equal(scree_pca_route(plain), SCREE_ROUTE_GESDD);
  check_triplets(pca[SCREE_PCA_SINGULAR_VALUES], pca[SCREE_PCA_COMPONENTS],
                 {.u = {}, .s = plain[SCREE_PCA_SINGULAR_VALUES], .vt = plain[SCREE_PCA_COMPONENTS]}, real);
  check_each(pca[SCREE_PCA_TOTAL_VARIANCE], plain[SCREE_PCA_TOTAL_VARIANCE], real.value);
  return scree_pca_route(pca);
}

static std::int32_t ridge_route(const Matrix &x, double lambda, const Precision &real) {
  const Problem problem{.x = x, .y = Random().response(x, 2, 1e-3L * largest(x))};
  const Ridge plain = fit_ridge(f64(x), f64(problem.y), lambda, {forced_gesdd()});
  const Ridge ridge = fit_ridge(x, problem.y, lambda);
  const Given route(scree_route_name(scree_ridge_route(ridge)));
  check_equal(scree_ridge_route(plain), SCREE_ROUTE_GESDD);
  check_line(ridge, {.coef = plain[SCREE_RIDGE_COEF], .intercept = plain[SCREE_RIDGE_INTERCEPT]}, problem, real);
  check_each(ridge[SCREE_RIDGE_DF], plain[SCREE_RIDGE_DF], real.ridge);
  return scree_ridge_route(ridge);
}

// The routes that `fit` takes as the last of 16 values falls, half a decade at a time, from the first to `least`.
static Routes sweep_condition(Shape shape, Real least, const Precision &real,
                              const std::function<std::int32_t(const Matrix &)> &fit) {
  const Given given(shape);
  const Svd frame = svd(Random().with_spectrum(shape.rows, shape.cols, geometric(2, 1, 16)), 16);
  const Matrix lasts = geometric(0.5, least, std::lround(-2 * std::log10(least)));
  Routes taken;
  for (Index step = 0; step < lasts.size(); ++step) {
    const Given condition("last value", lasts[step]);
    taken.insert(fit(real(product(frame.u * geometric(1, lasts[step], 16).t(), frame.vt))));
  }
  return taken;
}

// Products in double keep float's tolerance at any condition, so only double data has to leave the Gram route.
static void check_switched(const Routes &taken, const Precision &real, Where where = Where::current()) {
  check(taken.contains(SCREE_ROUTE_GRAM), "well-conditioned data takes the Gram route", where);
  if (real.type == SCREE_F64) check(taken.size() > 1, "ill-conditioned data leaves it", where);
}

TYPED_TEST(pca_leaves_the_gram_matrix_as_the_condition_grows) {
  const auto fit = [&](const Matrix &x) { return pca_route(x, 16, real); };
  const Real least = real.pick(1e-10L, 1e-7L);
  for (const Shape shape : slender) check_switched(sweep_condition(shape, least, real, fit), real);
}

BOOST_AUTO_TEST_CASE(only_the_kept_values_decide_the_route) {
  const Matrix x = Random().with_spectrum(5000, 8, column({4, 2, 1, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10}));
  check_equal(pca_route(x, 3, f64), SCREE_ROUTE_GRAM);
  check_equal(pca_route(x, 8, f64), SCREE_ROUTE_QR);
}

TYPED_TEST(ridge_leaves_the_gram_matrix_as_the_condition_grows) {
  const auto fit = [&](const Matrix &x) { return ridge_route(x, 1e-13, real); };
  for (const Shape shape : slender) check_switched(sweep_condition(shape, 1e-6L, real, fit), real);
}

TYPED_TEST(a_large_lambda_brings_the_gram_matrix_back) {
  const Matrix x = real(Random().with_spectrum(4000, 10, geometric(1, 1e-9, 10)));
  check_equal(ridge_route(x, 0.1, real), SCREE_ROUTE_GRAM);
}

TYPED_TEST(every_shape_from_wide_through_square_to_tall_agrees_with_gesdd) {
  for (const Index cols : {3, 24, 70}) {
    for (Index rows = 3; rows < 3000; rows += rows / 2 + 1) {
      const Given given(Shape{rows, cols});
      const Matrix x = ordinary({rows, cols}, real).x;
      pca_route(x, 2, real);
      pca_route(x, std::min(rows, cols), real);
      ridge_route(x, 0.5, real);
    }
  }
}

// The sizes straddle powers of two, where blocks, panels and vector lanes end.
TYPED_TEST(ragged_ends_of_blocks_are_counted) {
  for (const Index cols : {1, 2, 7, 8, 9, 15, 17, 31, 33, 65, 129}) {
    for (const Index rows : {1023, 2049}) {
      const Given given(Shape{rows, cols});
      const Matrix x = ordinary({rows, cols}, real).x;
      pca_route(x, std::min<Index>(cols, 3), real);
      ridge_route(x, 2, real);
    }
  }
}

TYPED_TEST(forced_gesdd_itself_matches_the_reference) {
  for (const Shape shape : {Shape{900, 7}, {9, 60}}) {
    for (const Problem &problem : variations(ordinary(shape, real, 2))) {
      const Settings settings = problem.settings() + forced_gesdd();
      check_pca(fit_pca(problem.x, 5, 0, settings), problem, 5, real);
      check_line(fit_ridge(problem.x, problem.y, 3, settings), reference_ridge(problem, 3), problem, real);
    }
  }
}

// From this order on, a Cholesky factorisation rules the Gram route out before its eigenproblem is solved.
TYPED_TEST(all_components_of_many_columns_take_the_gram_route_only_when_they_may) {
  for (const Real last : {0.1L, 1e-6L}) {
    const Given given("last value", last);
    const Matrix x = real(Random().with_spectrum(300, 64, geometric(1, last, 64)));
    const bool declined = last < 0.1L && real.type == SCREE_F64;
    check_equal(scree_pca_route(checked_pca({.x = x}, 64, real)), declined ? SCREE_ROUTE_QR : SCREE_ROUTE_GRAM);
  }
}

BOOST_AUTO_TEST_CASE(threads_share_the_qr_of_wide_data) {
  const Problem problem{.x = f64(Random().with_spectrum(13, 40000, geometric(1, 1e-9, 12)))};
  const Pca pca = fit_pca(problem.x, 12, 0, {{SCREE_OPT_THREADS, 3}});
  check_equal(scree_pca_route(pca), SCREE_ROUTE_QR);
  check_pca(pca, problem, 12, f64);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

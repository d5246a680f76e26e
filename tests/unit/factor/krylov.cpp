// A few components of a large matrix.
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(factor)
BOOST_AUTO_TEST_SUITE(krylov)

constexpr Shape large{1500, 1000};
constexpr Index directions = 120;

static Matrix decaying_values() {
  return Matrix::generate(directions, 1,
                          [](Index j, Index) { return 40 * std::pow(static_cast<Real>(j + 1), -1.25L); });
}

static const Matrix &decaying() {
  static const Matrix x = Random().with_spectrum(large.rows, large.cols, decaying_values());
  return x;
}

static Svd by_gesdd(const Matrix &x, const Settings &settings = {}) {
  const Pca plain = fit_pca(f64(x), 12, 0, settings + forced_gesdd());
  return {.u = {}, .s = plain[SCREE_PCA_SINGULAR_VALUES], .vt = plain[SCREE_PCA_COMPONENTS]};
}

// Rounding to float, or adding an offset, moves this by far less than the tolerances.
static const Svd &decaying_truth() {
  static const Svd truth = by_gesdd(decaying());
  return truth;
}

static void check_krylov(const Pca &pca, const Svd &truth, const Precision &real, Where where = Where::current()) {
  check_equal(scree_pca_route(pca), SCREE_ROUTE_KRYLOV, where);
  check_triplets(pca[SCREE_PCA_SINGULAR_VALUES], pca[SCREE_PCA_COMPONENTS], truth, real, where);
}

TYPED_TEST(a_decaying_spectrum_matches_gesdd_in_any_layout) {
  const Matrix x = real(decaying());
  for (const Layout layout : {Layout::rows, Layout::columns, Layout::section}) {
    const Pca pca = fit_pca({x, layout}, 6);
    check_krylov(pca, decaying_truth(), real);
    check_near(pca[SCREE_PCA_COMPONENTS], decaying_truth().vt.top(6), 100 * real.vector);
    check_each(pca[SCREE_PCA_VARIANCE_RATIO], squared(decaying_values().top(6)) / sum(squared(decaying_values())),
               2 * real.value);
  }
}

TYPED_TEST(a_threshold_stops_at_the_fewest_components) {
  const Matrix squares = squared(decaying_values());
  const auto between = static_cast<double>((sum(squares.top(4)) + squares[4] / 2) / sum(squares));
  const Pca pca = fit_pca(real(decaying()), 0, between);
  check_equal(pca.count(), 5);
  check_krylov(pca, decaying_truth(), real);
}

TYPED_TEST(a_leading_svd_has_both_sets_of_vectors) {
  const Matrix a = real(decaying().t());
  const Svd parts = svd(a, 4);
  check_each(parts.s, decaying_values().top(4), real.value);
  check_near(product(parts.u.t(), parts.u), identity(4), real.vector);
  check_within(product(a, parts.vt.t()), parts.u * parts.s.t(), parts.s.t() * real.vector);
  check_within(product(parts.u.t(), a), parts.vt * parts.s, parts.s * real.vector);
}

// Rounding after the offset changes the data, so gesdd is asked again.
TYPED_TEST(offsets_weights_and_scaling_are_honoured) {
  Random random;
  const Matrix x = real(decaying() + random.uniform(1, large.cols, 1, 2) * real.pick(1e7L, 1e2L));
  Matrix weights = random.uniform(large.rows, 1, 0.5, 2);
  weights[11] = 0;
  const Settings settings{{SCREE_OPT_WEIGHTS, weights}, {SCREE_OPT_SCALE, 1}};
  check_krylov(fit_pca(x, 4, 0, settings), by_gesdd(x, settings), real);
}

TYPED_TEST(any_magnitude_is_factored) {
  for (const int exponent : {real.pick(660, 90), real.pick(-660, -80)}) {
    const Real size = std::ldexp(1.0L, exponent);
    const Pca pca = fit_pca(real(decaying() * size), 3);
    check_triplets(pca[SCREE_PCA_SINGULAR_VALUES] / size, pca[SCREE_PCA_COMPONENTS], decaying_truth(), real);
  }
}

// A block of width b sees only b directions of a repeated value, and would go on to smaller values with tiny residuals.
TYPED_TEST(a_value_repeated_more_often_than_a_block_is_wide_is_never_missed) {
  struct Case {
    Index before;
    Index repeats;
    Index k;
    Real spread;
  };
  for (const auto [before, repeats, k, spread] : {Case{0, 19, 20, 0}, {2, 35, 24, 0}, {1, 18, 12, 10 * real.value}}) {
    const Given given("repeats", static_cast<Real>(repeats));
    const Matrix values =
        above(above(geometric(30, 20, before), geometric(10 + 10 * spread, 10, repeats)), geometric(6, 1e-3, 30));
    const Pca pca = fit_pca(real(Random().with_spectrum(large.rows, large.cols, values)), k);
    const Matrix components = pca[SCREE_PCA_COMPONENTS];
    check_each(pca[SCREE_PCA_SINGULAR_VALUES], values.top(k), real.value);
    check_near(product(components, components.t()), identity(k), real.vector);
  }
}

TYPED_TEST(more_components_than_the_rank_are_still_orthonormal) {
  const Matrix x = real(Random().with_spectrum(large.rows, large.cols, column({5, 3, 2})));
  const Pca pca = fit_pca(x, 6);
  const Matrix components = pca[SCREE_PCA_COMPONENTS];
  const Matrix want = column({5, 3, 2, 0, 0, 0});
  check_within(pca[SCREE_PCA_SINGULAR_VALUES], want, want * real.value + 5 * real.floor());
  check_near(product(components, components.t()), identity(6), real.vector);
}

TYPED_TEST(pure_noise_matches_gesdd) {
  static const Matrix x = f32(Random().normal(large.rows, large.cols));
  static const Svd truth = by_gesdd(x);
  const Pca pca = fit_pca(real(x), 8);

  check_triplets(pca[SCREE_PCA_SINGULAR_VALUES], pca[SCREE_PCA_COMPONENTS], truth, real);
}

// Values that crowd towards the greatest leave Lanczos no gap to converge on.
BOOST_AUTO_TEST_CASE(slow_convergence_hands_over_to_the_gram_matrix) {
  const Matrix values = Matrix::generate(large.cols, 1, [](Index j, Index) { return 2 + std::cos(j * 3e-3L); });
  const Pca pca = fit_pca(Random().with_spectrum(large.rows, large.cols, values), 8);
  check_equal(scree_pca_route(pca), SCREE_ROUTE_GRAM);
  check_each(pca[SCREE_PCA_SINGULAR_VALUES], values.top(8), f64.value);
}

BOOST_AUTO_TEST_CASE(the_seed_is_fixed) {
  const Array x = decaying();
  check(to_bytes(fit_pca(x, 5)) == to_bytes(fit_pca(x, 5)), "two fits have the same bits");
}

BOOST_AUTO_TEST_CASE(a_nan_is_found) {
  Matrix x = decaying();
  x(1234, 987) = not_a_number;
  check_refused([&] { fit_pca(x, 5); }, SCREE_ERROR_NOT_FINITE, {"1234", "987"});
}

TYPED_TEST(slender_matrices_take_the_route_in_either_layout) {
  const Matrix tall = real(Random().with_spectrum(2100, 500, decaying_values()));
  for (const Matrix &a : {tall, real(tall.t())}) {
    const Settings uncentred{{SCREE_OPT_CENTER, 0}};
    const Svd truth = by_gesdd(a, uncentred);
    for (const Layout layout : {Layout::rows, Layout::columns})
      check_krylov(fit_pca({a, layout}, 3, 0, uncentred), truth, real);
  }
}

// The last Ritz values lie in the noise at first, which must not be taken for the values themselves.
BOOST_AUTO_TEST_CASE(many_components_above_a_noise_floor_keep_the_route) {
  Random random;
  constexpr Index order = 2000;
  const Matrix sizes = geometric(1, 0.02, 100);
  const Matrix x =
      product(random.normal(order, 100) * sizes.t(), random.normal(100, order)) + random.normal(order, order) * 0.05;
  const Pca pca = fit_pca(x, 80);
  const Pca whole = fit_pca(x, 80, 0, {{SCREE_OPT_CURVE, 1}});
  check_equal(scree_pca_route(whole), SCREE_ROUTE_GRAM);
  check_krylov(pca, {.u = {}, .s = whole[SCREE_PCA_SINGULAR_VALUES], .vt = whole[SCREE_PCA_COMPONENTS]}, f64);
}

BOOST_AUTO_TEST_CASE(a_threshold_that_needs_many_components_hands_over) {
  const Matrix squares = squared(decaying_values());
  const Pca pca = fit_pca(decaying(), 0, static_cast<double>(1 - squares[directions - 1] / 2 / sum(squares)));
  check(scree_pca_route(pca) != SCREE_ROUTE_KRYLOV, "another route takes over");
  check_each(pca[SCREE_PCA_SINGULAR_VALUES], decaying_values(), f64.value);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

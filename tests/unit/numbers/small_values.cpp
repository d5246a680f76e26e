// A small singular value is either data, with all its digits, or a zero that the matrix's structure forces.
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(numbers)
BOOST_AUTO_TEST_SUITE(small_values)

// A price, a rate and a flag.
static Matrix mixed_units(Index rows) {
  Random random;
  const Matrix flags = Matrix::generate(rows, 1, [](Index i, Index) { return i % 3 == 0; });
  return f32(beside(random.normal(rows, 2) * row({2e6, 0.05}) + row({8e6, 0.3}), flags));
}

BOOST_AUTO_TEST_CASE(float_keeps_directions_far_below_the_first) {
  for (const Index rows : {20, 150}) {
    const Given given("rows", rows);
    const Problem problem{.x = mixed_units(rows)};
    const Svd truth = reference_svd(problem.prepared());
    const Matrix probe = f32(above(problem.x, problem.x.row(0) + row({0, 20, 0})));  // 400 deviations out
    const Matrix scores =
        product(probe - problem.means(problem.x), truth.vt.t()) / truth.s.t() * std::sqrt(problem.divisor());
    each_way([&](const Delivery &how) {
      const Fields pca = deliver_pca(problem, how, 0, 1, {{SCREE_OPT_WHITEN, 1}}, probe);
      check_each(pca.at(SCREE_PCA_SINGULAR_VALUES), truth.s, f32.value);
      check_within(pca.at(mapped_rows), scores, root(row_sums(squared(scores))) * f32.vector);
      check_each(pca.at(t2_of_rows), row_sums(squared(scores)), f32.vector);
    });
  }
}

BOOST_AUTO_TEST_CASE(float_keeps_small_directions_of_wide_and_of_large_matrices) {
  for (const Shape shape : {Shape{16, 200}, {900, 700}}) {
    const Given given(shape);
    const Matrix x = f32(beside(mixed_units(shape.rows).col(0) * 100, planted(shape, 3, 1e-3)));
    const Matrix want = fit_pca(f64(x), 4, 0, {forced_gesdd()})[SCREE_PCA_SINGULAR_VALUES];
    check(want[1] < f32.floor() * want[0], "the second value is below float's floor");
    for (const Way way : {Way::whole, Way::split_rows, Way::split_columns}) {
      const Given delivery(name_of(way));
      check_each(deliver_pca({.x = x}, {.way = way, .ranks = 2}, 4).at(SCREE_PCA_SINGULAR_VALUES), want, f32.value);
    }
  }
}

TYPED_TEST(a_plain_ridge_fit_gives_three_digits_of_a_singular_value_or_nan) {
  for (const Shape shape : {Shape{160, 9}, {10, 400}}) {
    const Given given(shape);
    Problem problem{.x = real(Random().with_spectrum(shape.rows, shape.cols, geometric(50, real.pick(5e-9, 2e-3), 9)))};
    problem.y = real(Random(2).normal(shape.rows, 1));
    const Matrix want = reference_svd(problem.prepared()).s.top(9);
    each_way([&](const Delivery &how) {
      const Matrix plain = deliver_ridge(problem, how, 30).at(SCREE_RIDGE_SINGULAR_VALUES).top(9);
      const auto has_digits = [&](Index k) { return k < 2 || !std::isnan(plain[k]); };
      check_each(plain.rows_where(has_digits), want.rows_where(has_digits), 1e-3);
      const Fields full = deliver_ridge(problem, how, 30, {{SCREE_OPT_STATISTICS, 1}});
      check_each(full.at(SCREE_RIDGE_SINGULAR_VALUES).top(9), want, 1e-3);
    });
  }
}

// Leaving a row out changes the components, which the formula e / (1 - h) does not know.
BOOST_AUTO_TEST_CASE(regression_on_components_has_leverages_but_no_held_out_residuals) {
  Problem problem = ordinary({18, 40}, f64);
  problem.components = 7;
  const Matrix leverage = row_sums(squared(reference_svd(problem.prepared()).u.left(7))) + 1.0L / 18;
  each_way_with_rows([&](const Delivery &how) {
    const Fields ridge = deliver_ridge(problem, how, 0, {{SCREE_OPT_LEVERAGE, 1}});
    check_each(ridge.at(SCREE_RIDGE_LEVERAGE), leverage, f64.ridge);
    check(!ridge.contains(SCREE_RIDGE_LOO_RESIDUALS), "the held-out residuals are refused");
  });
}

static Index kept_by(std::int32_t rule, const Problem &problem, const Delivery &how) {
  return deliver_pca(problem, how, 0, 0, {{SCREE_OPT_RULE, rule}}).at(SCREE_PCA_SINGULAR_VALUES).rows();
}

TYPED_TEST(the_zero_that_centring_leaves_in_a_square_matrix_is_not_the_noise_level) {
  const Problem problem{.x = real(planted({44, 44}, 4, 1))};
  each_way([&](const Delivery &how) {
    check_equal(kept_by(SCREE_RULE_MLE, problem, how), 4);
    check_equal(kept_by(SCREE_RULE_GAVISH_DONOHO, problem, how), 4);
  });
}

TYPED_TEST(rank_rules_do_not_count_constant_or_masked_columns) {
  const Problem live{.x = real(planted({120, 30}, 4, 1))};
  const Problem padded{.x = real(beside(Matrix::filled(120, 28, 7), live.x))};
  const Problem masked{.x = padded.x, .column_weights = above(Matrix::filled(28, 1, 0), Matrix::filled(30, 1, 1))};
  const Index elbow = kept_by(SCREE_RULE_ELBOW, live, {});
  each_way([&](const Delivery &how) {
    for (const Problem &problem : {padded, masked}) {
      check_equal(kept_by(SCREE_RULE_GAVISH_DONOHO, problem, how), 4);
      check_equal(kept_by(SCREE_RULE_MLE, problem, how), 4);
      check_equal(kept_by(SCREE_RULE_ELBOW, problem, how), elbow);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_column_of_subnormal_numbers_beside_ordinary_ones_changes_no_prediction) {
  const Problem problem = ordinary({6, 2}, f64);
  const Matrix x = f64(beside(problem.x, column({0, 3, 0, 5, 0, 2}) * 0x1p-1072L));
  check_near(fit_ridge(x, problem.y, 2).predict(x), reference_ridge(problem, 2).predict(problem.x), f64.ridge);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

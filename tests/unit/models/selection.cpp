#include <utility>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(selection)

static Index rank_by(std::int32_t rule, const Matrix &s, Shape shape, double threshold = 0) {
  Index rank = -1;
  require(scree_select_rank(Array(s), shape.rows, shape.cols, rule, threshold, &rank));
  return rank;
}

static Matrix kept(const Matrix &x, double min_variance, const Settings &settings = {}, std::int32_t type = SCREE_I32) {
  const Array keep = Array::output(x.cols(), 1, type);
  require(scree_select_columns(Array(x), min_variance, Options(settings), keep));
  return keep.values().t();
}

TYPED_TEST(thresholds_keep_the_fewest_values_that_reach_them) {
  const Matrix s = real(column({6, 3, 2, 1}));  // the sum is 12, and that of the squares 50
  for (const auto &[threshold, rank] :
       {std::pair{0.01, 1}, {0.72, 1}, {0.73, 2}, {0.9, 2}, {0.98, 3}, {0.99, 4}, {1, 4}}) {
    check_equal(rank_by(SCREE_RULE_VARIANCE, s, {9, 4}, threshold), rank);
  }
  for (const auto &[threshold, rank] : {std::pair{0.5, 1}, {0.51, 2}, {0.75, 2}, {0.9, 3}, {0.92, 4}}) {
    check_equal(rank_by(SCREE_RULE_SINGULAR_SUM, s, {9, 4}, threshold), rank);
  }
  check_equal(rank_by(SCREE_RULE_VARIANCE, s.top(2), {9, 4}, 0.8), 1);
}

TYPED_TEST(equal_shares_reach_a_threshold_despite_rounding) {
  for (Index k = 1; k <= 10; ++k) {
    const double share = static_cast<double>(k) / 10;
    check_equal(rank_by(SCREE_RULE_VARIANCE, real(Matrix::filled(10, 1, 0.1L)), {20, 10}, share), k);
    check_equal(rank_by(SCREE_RULE_SINGULAR_SUM, real(Matrix::filled(10, 1, 0.7L)), {20, 10}, share), k);
  }
}

TYPED_TEST(no_rule_passes_the_numerical_rank) {
  const Matrix s = real(column({3, 2, 1, real.epsilon, real.epsilon / 8, 0, 0, 0}));
  for (std::int32_t rule = SCREE_RULE_VARIANCE; rule <= SCREE_RULE_MLE; ++rule) {
    const Given given("rule", rule);
    const double threshold = rule <= SCREE_RULE_SINGULAR_SUM ? 1 : 0;
    check_equal(rank_by(rule, s, {50, 8}, threshold), rule == SCREE_RULE_ELBOW ? 2 : 3);
    check_equal(rank_by(rule, real(s * 0), {50, 8}, threshold), 0);
  }
}

TYPED_TEST(the_elbow_is_the_last_value_above_the_mean_square) {
  check_equal(rank_by(SCREE_RULE_ELBOW, real(root(column({40, 30, 17, 6, 4, 3}))), {9, 6}), 3);
  check_equal(rank_by(SCREE_RULE_ELBOW, real(root(column({41, 30, 16, 6, 4, 3}))), {9, 6}), 2);
}

// The threshold is omega(beta) times the median value. Gavish and Donoho (2014) give 2.858 for a square matrix. The
// other figures are their formula, with the Marchenko-Pastur median integrated by SciPy.
TYPED_TEST(gavish_donoho_cuts_at_the_published_multiple_of_the_median) {
  for (const auto &[longer, omega] :
       {std::pair{11, 2.8584L}, {22, 2.1712L}, {44, 1.8369L}, {110, 1.6088L}, {220, 1.5193L}}) {
    const Matrix s = real(column({9, omega + 2e-4L, omega - 2e-4L, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5}));
    check_equal(rank_by(SCREE_RULE_GAVISH_DONOHO, s, {longer, 11}), 2);
    check_equal(rank_by(SCREE_RULE_GAVISH_DONOHO, s, {11, longer}), 2);
  }
}

// The ranks are those of PCA(n_components="mle") in scikit-learn 1.9.1, given the variances s^2 / (rows - 1).
TYPED_TEST(minka_agrees_with_scikit_learn) {
  const Matrix s = real(column({30, 19, 13.5, 11.5, 10, 9.2, 8.5, 8, 7.4, 7}));
  for (const auto &[rows, rank] :
       {std::pair{12, 1}, {20, 1}, {30, 2}, {50, 2}, {80, 3}, {120, 4}, {200, 4}, {400, 6}, {1000, 8}, {5000, 9}}) {
    const Given given("rows", rows);
    check_equal(rank_by(SCREE_RULE_MLE, s, {rows, 10}), rank);
  }
}

TYPED_TEST(every_rule_finds_a_planted_rank_at_any_magnitude) {
  Random random;
  const Matrix x = random.with_spectrum(400, 30, column({260, 240, 220, 200})) + random.normal(400, 30);
  const Matrix s = reference_svd(Problem{.x = x}.prepared()).s;
  for (const auto &[rule, threshold] : {std::pair{SCREE_RULE_VARIANCE, 0.9},
                                        {SCREE_RULE_SINGULAR_SUM, 0.6},
                                        {SCREE_RULE_ELBOW, 0},
                                        {SCREE_RULE_GAVISH_DONOHO, 0},
                                        {SCREE_RULE_MLE, 0}}) {
    const Given given("rule", rule);
    for (const Real size : {1.0L, real.pick(1e200L, 1e30L), real.pick(1e-200L, 1e-30L)}) {
      check_equal(rank_by(rule, real(s * size), {400, 30}, threshold), 4);
      check_equal(fit_pca(real(x * size), 0, threshold, {{SCREE_OPT_RULE, rule}}).count(), 4);
    }
    check_equal(fit_pca(real(x), 3, threshold, {{SCREE_OPT_RULE, rule}}).count(), 3);
  }
}

TYPED_TEST(gavish_donoho_keeps_nothing_of_pure_noise) {
  check_equal(fit_pca(real(Random().normal(200, 40)), 0, 0, {{SCREE_OPT_RULE, SCREE_RULE_GAVISH_DONOHO}}).count(), 0);
}

BOOST_AUTO_TEST_CASE(bad_spectra_and_thresholds_are_refused) {
  const Matrix s = column({3, 2, 1});
  for (const double threshold : {0.0, -0.5, 1.5, not_a_number}) {
    check_refused([&] { rank_by(SCREE_RULE_VARIANCE, s, {5, 3}, threshold); }, SCREE_ERROR_VALUE, {"threshold"});
  }
  check_refused([&] { rank_by(SCREE_RULE_ELBOW, s, {5, 3}, 0.5); }, SCREE_ERROR_VALUE, {"threshold", "0.5"});
  check_refused([&] { rank_by(17, s, {5, 3}); }, SCREE_ERROR_VALUE, {"rule", "17"});
  check_refused([&] { rank_by(SCREE_RULE_ELBOW, column({3, 1, 2}), {5, 3}); }, SCREE_ERROR_VALUE, {"s", "2"});
  check_refused([&] { rank_by(SCREE_RULE_ELBOW, column({3, 1, -4}), {5, 3}); }, SCREE_ERROR_VALUE, {"s", "-4"});
  check_refused([&] { rank_by(SCREE_RULE_ELBOW, column({infinity, 2, 1}), {5, 3}); }, SCREE_ERROR_NOT_FINITE, {"s"});
  check_refused([&] { rank_by(SCREE_RULE_ELBOW, s, {5, 4}); }, SCREE_ERROR_SHAPE, {"3", "4"});
  check_refused([&] { rank_by(SCREE_RULE_VARIANCE, s, {5, 2}, 0.5); }, SCREE_ERROR_SHAPE, {"3", "2"});
  check_refused([&] { rank_by(SCREE_RULE_MLE, s, {3, 5}); }, SCREE_ERROR_SHAPE, {"rows"});
}

TYPED_TEST(columns_are_kept_strictly_above_the_variance) {
  const Matrix x = real({{5, 1, 0}, {5, 2, 2}, {5, 3, 4}});  // the variances are 0, 1 and 4
  check_equal(kept(x, 0), row({0, 1, 1}));
  check_equal(kept(x, 0.999), row({0, 1, 1}));
  check_equal(kept(x, 1), row({0, 0, 1}));
  check_equal(kept(x, 4, {}, SCREE_I64), row({0, 0, 0}));
}

TYPED_TEST(column_variances_use_the_weights) {
  const Matrix x = real({{not_a_number, 9}, {0, 1}, {4, 1}});
  const Settings settings{{SCREE_OPT_WEIGHTS, column({0, 3, 1})}};  // the first variance is 12 / (4 - 10 / 4) = 8
  check_equal(kept(x, 0, settings), row({1, 0}));
  check_equal(kept(x, 7.99, settings), row({1, 0}));
  check_equal(kept(x, 8.01, settings), row({0, 0}));
}

TYPED_TEST(column_variances_survive_offsets_and_magnitudes) {
  const Matrix signs = Matrix::generate(20000, 1, [](Index i, Index) { return i % 2 == 0 ? 1 : -1; });
  const Real huge = real.pick(1e200L, 1e30L);
  const Matrix x = real(signs * row({0, 1, 1 / huge, huge}) + row({1e5L / 3, real.pick(1e15L, 1e6L), 0, 0}));
  check_equal(kept(x, 0), row({0, 1, 1, 1}));
  check_equal(kept(x, 0.999), row({0, 1, 0, 1}));
  check_equal(kept(x, 1.001), row({0, 0, 0, 1}));
}

BOOST_AUTO_TEST_CASE(bad_column_selections_are_refused) {
  const Matrix x = ordinary({6, 3}, f64).x;
  check_refused([&] { kept(x, -2); }, SCREE_ERROR_VALUE, {"min_variance", "-2"});
  check_refused([&] { kept(x, not_a_number); }, SCREE_ERROR_VALUE, {"min_variance"});
  check_refused([&] { kept(x, 0, {}, SCREE_F64); }, SCREE_ERROR_TYPE, {"keep"});
  check_refused(scree_select_columns(Array(x), 0, nullptr, Array::output(2, 1, SCREE_I32)), SCREE_ERROR_SHAPE,
                {"keep"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(pca)

// The points (1, 2) +- 2 (3, 4) and (1, 2) +- (4, -3).
static Matrix cross() { return {{7, 10}, {-5, -6}, {5, -1}, {-3, 5}}; }

TYPED_TEST(a_case_to_check_by_hand) {
  const Pca pca = fit_pca(real(cross()));
  check_each(pca[SCREE_PCA_MEAN], column({1, 2}), real.floor());
  check_equal(pca[SCREE_PCA_SCALE], column({1, 1}));
  check_each(pca[SCREE_PCA_COMPONENTS], {{0.6L, 0.8L}, {0.8L, -0.6L}}, real.floor());
  check_each(pca[SCREE_PCA_SINGULAR_VALUES], root(column({200, 50})), real.floor());
  check_each(pca[SCREE_PCA_VARIANCE], column({200, 50}) / 3, real.floor());
  check_each(pca[SCREE_PCA_TOTAL_VARIANCE], scalar(250) / 3, real.floor());
  check_each(pca[SCREE_PCA_VARIANCE_RATIO], column({0.8L, 0.2L}), real.floor());
  check_each(pca[SCREE_PCA_CUMULATIVE], column({0.8L, 1}), real.floor());
  check_near(pca.scores(real(cross())), {{10, 0}, {-10, 0}, {0, 5}, {0, -5}}, real.floor());
}

TYPED_TEST(distances_to_check_by_hand) {
  const auto [t2, q] = fit_pca(real(cross()), 1).distances(real(cross()));
  check_near(t2, column({1.5, 1.5, 0, 0}), real.floor());
  check_near(q, column({0, 0, 25, 25}), real.floor());
}

TYPED_TEST(scores_are_u_times_d_under_every_option) {
  for (const Shape shape : {Shape{25, 6}, {3000, 7}, {9, 700}}) {
    for (const Problem &problem : variations(ordinary(shape, real))) {
      const Given given(problem);
      const Svd truth = reference_svd(problem.prepared());
      const Matrix scores = checked_pca(problem, 4, real).scores(problem.x);
      check_near(scores * root(problem.row_weights()), (truth.u * truth.s.t()).left(4), 10 * real.vector);
    }
  }
}

TYPED_TEST(new_rows_are_scored_one_at_a_time_or_together) {
  for (const Index cols : {1, 5, 100, 1024, 1025}) {
    const Given given("columns", static_cast<Real>(cols));
    const Pca pca = fit_pca(ordinary({12, cols}, real).x, std::min<Index>(cols, 9), 0, {{SCREE_OPT_SCALE, 1}});
    const Matrix rows = ordinary({70, cols}, real, 1, 2).x;
    const Matrix want =
        product((rows - pca[SCREE_PCA_MEAN].t()) / pca[SCREE_PCA_SCALE].t(), pca[SCREE_PCA_COMPONENTS].t());
    for (const Index count : {1, 2, 7, 70}) check_near(pca.scores(rows.top(count)), want.top(count), real.floor());
  }
}

TYPED_TEST(all_components_reconstruct_the_data) {
  for (const Shape shape : {Shape{400, 5}, {7, 30}}) {
    for (const Problem &problem : variations(ordinary(shape, real))) {
      for (const Index whiten : {0, 1}) {
        const Given given(problem);
        const Pca pca = fit_pca(problem.x, 0, 0, problem.settings() + Setting{SCREE_OPT_WHITEN, whiten});
        check_near(pca.reconstruct(pca.scores(problem.x)), problem.x, real.value);
      }
    }
  }
}

TYPED_TEST(reconstruction_loses_the_dropped_values) {
  const Matrix x = real(Random().with_spectrum(200, 6, column({9, 7, 4, 3})) + 2);
  const Pca pca = fit_pca(x, 2);
  check_each(scalar(sum(squared(x - pca.reconstruct(pca.scores(x))))), scalar(4 * 4 + 3 * 3), real.value);
}

TYPED_TEST(whitened_scores_have_unit_covariance) {
  Problem problem = ordinary({300, 5}, real);
  problem.weights = Random().uniform(300, 1, 0.1, 5);
  const Pca pca = fit_pca(problem.x, 0, 0, problem.settings() + Setting{SCREE_OPT_WHITEN, 1});
  const Matrix scores = problem.centred(pca.scores(problem.x));
  check_near(product(scores.t(), scores) / problem.divisor(), identity(5), real.vector);
  check_pca(pca, problem, 5, real);
}

TYPED_TEST(a_whitened_component_below_the_rank_scores_zero) {
  const Matrix x = real(Random().with_spectrum(50, 4, column({3, 1})));
  const Pca pca = fit_pca(x, 4, 0, {{SCREE_OPT_WHITEN, 1}});
  const Matrix others = real(Random(2).normal(5, 4));
  check_equal(pca.scores(others).block(0, 2, 5, 2), Matrix::filled(5, 2, 0));
  check_near(pca.distances(others).first, fit_pca(x, 2).distances(others).first, real.vector);
}

TYPED_TEST(a_count_and_a_threshold_keep_the_smaller_number) {
  for (const Shape shape : {Shape{12, 6}, {5000, 6}, {6, 5000}}) {
    const Given given(shape);
    const Array x = real(Random().with_spectrum(shape.rows, shape.cols, root(column({50, 30, 15, 5}))));
    check_equal(fit_pca(x).count(), 6);
    check_equal(fit_pca(x, 5).count(), 5);
    check_equal(fit_pca(x, 0, 1e-300).count(), 1);
    check_equal(fit_pca(x, 0, 0.79).count(), 2);
    check_equal(fit_pca(x, 0, 0.8).count(), 2);
    check_equal(fit_pca(x, 0, 0.81).count(), 3);
    check_equal(fit_pca(x, 0, 1).count(), 4);
    check_equal(fit_pca(x, 2, 0.9).count(), 2);
    check_equal(fit_pca(x, 5, 0.9).count(), 3);
  }
}

TYPED_TEST(a_threshold_near_one_keeps_small_real_components) {
  const Matrix x = real(Random().with_spectrum(4000, 6, geometric(1, real.pick(1e-5L, 1e-2L), 5)));
  check_pca(fit_pca(x, 0, 1), {.x = x}, 5, real);
  check_equal(fit_pca(x, 0, 1 - 1e-12).count(), 5);
}

TYPED_TEST(the_curve_extends_to_every_component) {
  const Matrix x = real(Random().with_spectrum(900, 4, root(column({4, 3, 2, 1}))));
  check_each(fit_pca(x, 2)[SCREE_PCA_CUMULATIVE], column({0.4L, 0.7L}), real.value);
  const Pca pca = fit_pca(x, 2, 0, {{SCREE_OPT_CURVE, 1}});
  check_equal(pca.count(), 2);
  check_each(pca[SCREE_PCA_CUMULATIVE], column({0.4L, 0.7L, 0.9L, 1}), real.value);
}

TYPED_TEST(a_truncated_model_is_the_smaller_fit) {
  const Problem problem{.x = ordinary({60, 8}, real).x, .scale = true};
  const Settings settings = problem.settings() + Setting{SCREE_OPT_WHITEN, 1};
  const Pca whole = fit_pca(problem.x, 6, 0, settings);
  const Pca cut(scree_pca_truncate, whole, 3, 0);
  check_pca(cut, problem, 3, real);
  check_near(cut.scores(problem.x), whole.scores(problem.x).left(3), real.floor());
  check_equal(cut[SCREE_PCA_CUMULATIVE], whole[SCREE_PCA_CUMULATIVE].top(3));
  check_equal(Pca(scree_pca_truncate, whole, 0, 0.5).count(), fit_pca(problem.x, 0, 0.5, settings).count());
  check_equal(Pca(scree_pca_truncate, whole, 2, 0.999).count(), 2);
  check_not_made<scree_pca>([&](scree_pca **out) { return scree_pca_truncate(whole, 7, 0, out); }, SCREE_ERROR_VALUE,
                            {"components", "7", "6"});
  check_not_made<scree_pca>([&](scree_pca **out) { return scree_pca_truncate(whole, 0, 0.999, out); },
                            SCREE_ERROR_VALUE, {"variance", "0.999"});
}

TYPED_TEST(distances_follow_their_formulas) {
  const Matrix rows = ordinary({700, 6}, real, 1, 2).x;
  for (const Problem &problem : variations(ordinary({50, 6}, real))) {
    const Given given(problem);
    const Svd truth = reference_svd(problem.prepared());
    const Matrix along = product((rows - problem.means(problem.x)) / problem.scales(), truth.vt.t());
    for (const Index whiten : {0, 1}) {
      const auto [t2, q] =
          fit_pca(problem.x, 2, 0, problem.settings() + Setting{SCREE_OPT_WHITEN, whiten}).distances(rows);
      check_near(t2, row_sums(squared(along / truth.s.t()).left(2)) * problem.divisor(), real.vector);
      check_near(q, row_sums(squared(along.block(0, 2, 700, 4))), real.vector);
    }
  }
}

// |x|^2 - |scores|^2 would lose all of it.
BOOST_AUTO_TEST_CASE(a_tiny_distance_from_the_span_is_not_lost) {
  const Matrix near_line = f64(row({1 + 3 + 4e-9L, 2 + 4 - 3e-9L}));
  check_each(fit_pca(cross(), 1).distances(near_line).second, scalar(25e-18L), 1e-5);
}

BOOST_AUTO_TEST_CASE(either_distance_may_be_left_out) {
  const Pca pca = fit_pca(cross(), 1);
  const Array x = cross();
  const Array result = Array::output(4, 1);
  require(scree_pca_distances(pca, x, result, nullptr));
  check_equal(result.values(), pca.distances(x).first);
  require(scree_pca_distances(pca, x, nullptr, result));
  check_equal(result.values(), pca.distances(x).second);
}

BOOST_AUTO_TEST_CASE(a_copy_outlives_its_original_and_the_data) {
  const Pca copy(scree_pca_copy, fit_pca(cross(), 1));
  check_near(copy.scores(cross()), column({10, -10, 0, 0}), f64.floor());
}

TYPED_TEST(many_components_give_their_scores_and_the_rows_back) {
  const Problem problem = ordinary({400, 70}, real);
  const Pca pca = fit_pca(problem.x);
  const Matrix scores = pca.scores(problem.x);
  check_near(scores, product(problem.prepared(), pca[SCREE_PCA_COMPONENTS].t()), real.value);
  check_near(pca.reconstruct(scores), problem.x, real.value);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

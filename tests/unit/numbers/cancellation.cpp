// Results that are small differences of large inputs, which are exact in their own type.
#include <array>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(numbers)
BOOST_AUTO_TEST_SUITE(cancellation)

constexpr std::array batches{1, 7, 100, 3000};

// An odometer before and after each trip.
static Matrix trips() {
  Random random;
  const Matrix before = random.uniform(batches.back(), 1, 0, 8e6).as(SCREE_I32);
  return f32(beside(before, before + random.uniform(batches.back(), 1, 1, 200).as(SCREE_I32)));
}

BOOST_AUTO_TEST_CASE(float_predictions_are_right_in_a_batch_of_any_size) {
  const Matrix x = trips();
  for (const Index targets : {1, 12}) {
    const Matrix y = f32((x.col(1) - x.col(0)) * geometric(0.25, 512, targets).t());
    const Problem problem{.x = x.top(60), .y = y.top(60)};
    each_way([&](const Delivery &how) {
      for (const Index rows : batches) {
        const Given given(Shape{rows, targets});
        check_each(deliver_ridge(problem, how, 0, {}, x.top(rows)).at(mapped_rows), y.top(rows), f32.ridge);
      }
    });
  }
}

BOOST_AUTO_TEST_CASE(float_scores_are_right_in_a_batch_of_any_size) {
  const Matrix x = trips();
  const Problem problem{.x = x.top(60)};
  const Svd truth = reference_svd(problem.prepared());
  const Matrix scores = magnitudes(product(x - problem.means(problem.x), truth.vt.t()));
  const Matrix allowed = truth.s.t() / std::sqrt(problem.divisor()) * f32.vector;
  each_way([&](const Delivery &how) {
    for (const Index rows : batches) {
      const Given given("rows", rows);
      check_within(magnitudes(deliver_pca(problem, how, 2, 0, {}, x.top(rows)).at(mapped_rows)), scores.top(rows),
                   allowed);
    }
  });
}

// Beside ordinary coefficients there is one near 1e-50, which no float can hold.
BOOST_AUTO_TEST_CASE(float_predictions_survive_tiny_coefficients) {
  const Problem base = ordinary({batches.back(), 4}, f32, 2);
  const Matrix units = row({1, 1e-25L});
  const Problem problem{.x = f32(base.x * row({1e25L, 1, 1, 1})), .y = f32(base.y * units)};
  const Matrix want = reference_ridge(base, 0).predict(base.x);
  const Ridge ridge = fit_ridge(problem.x, problem.y, 0);
  for (const Index rows : batches) check_near(ridge.predict(problem.x.top(rows)) / units, want.top(rows), f32.ridge);
}

// Clock readings in nanoseconds, where doubles are 256 apart, and a counter near the least int64.
static Problem with_origins(Problem problem) {
  const auto origin = [](Index, Index j) { return j % 2 == 0 ? 1800000000123456789.0L : -9200000000000000001.0L; };
  problem.x = (problem.x + Matrix::generate(1, problem.x.cols(), origin)).as(SCREE_I64);
  return problem;
}

static Problem small_counts(Shape shape) {
  const Problem base = ordinary(shape, f64);
  return {.x = (base.x * 20).as(SCREE_I64), .y = (base.y * 20).as(SCREE_I64)};
}

BOOST_AUTO_TEST_CASE(large_integers_are_centred_before_they_are_rounded) {
  for (const Shape shape : {Shape{12, 2}, {130, 3}, {8, 30}}) {
    for (const bool weighted : {false, true}) {
      Problem small = small_counts(shape);
      if (weighted) small.weights = Random().uniform(shape.rows, 1, 0.5, 2);
      const Given given(small);
      const Problem large = with_origins(small);
      const Svd truth = reference_svd(small.prepared());
      const Line line = reference_ridge(small, 3);
      each_way([&](const Delivery &how) {
        const Fields pca = deliver_pca(large, how, 2, 0, {}, large.x);
        check_triplets(pca.at(SCREE_PCA_SINGULAR_VALUES), pca.at(SCREE_PCA_COMPONENTS), truth, f64);
        check_near(pca.at(mapped_rows), product(small.x - small.means(small.x), truth.vt.top(2).t()), f64.vector);
        const Fields ridge = deliver_ridge(large, how, 3, {}, large.x);
        check_near(ridge.at(SCREE_RIDGE_COEF), line.coef, f64.ridge);
        check_near(ridge.at(mapped_rows), line.predict(small.x), f64.ridge);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(large_integers_are_exact_as_targets_in_folds_and_in_selection) {
  const Problem small = small_counts({24, 2});
  Problem large = with_origins(small);
  large.y = (small.y + 1800000000123456789.0L).as(SCREE_I64);
  const Matrix folds = Matrix::generate(24, 1, [](Index i, Index) { return i % 4; }).as(SCREE_I32);
  each_way([&](const Delivery &how) {
    check_near(deliver_ridge(large, how, 0).at(SCREE_RIDGE_COEF), reference_ridge(small, 0).coef, f64.ridge);
    if (is_stream(how.way)) return;
    check_each(deliver_cv(large, how, scalar(3)).at(SCREE_RIDGE_CV_ERROR), refit_errors(small, scalar(3)), f64.ridge);
    check_each(deliver_cv(large, how, scalar(3), {{SCREE_OPT_FOLDS, folds}}).at(SCREE_RIDGE_CV_ERROR),
               refit_errors(small, scalar(3), folds), f64.ridge);
  });
  const Problem barely = with_origins({.x = beside(folds, folds * 0)});
  check_equal(deliver_selection(barely, {}, 1), column({1, 0}));
}

BOOST_AUTO_TEST_CASE(one_row_of_large_integers_is_mapped_exactly_also_after_saving) {
  const Problem small = small_counts({30, 3});
  const Problem large = with_origins(small);
  const Ridge ridge = reloaded(fit_ridge(large.x, large.y, 0));
  check_near(ridge.predict(large.x.row(5)), reference_ridge(small, 0).predict(small.x.row(5)), f64.ridge);
  check_near(reloaded(fit_pca(large.x)).scores(large.x.row(5)), fit_pca(small.x).scores(small.x.row(5)), f64.vector);
}

// The columns' means are nearly 0, so what y's offset adds to x^T y is a small sum of large terms.
TYPED_TEST(an_uncentred_fit_bears_a_large_offset_in_y) {
  Random random;
  const Matrix x = random.normal(1500, 3);
  const Problem problem{
      .x = real(x - column_sums(x) / 1500 + 1e-5L), .y = real(random.normal(1500, 2) + 1e4L), .center = false};
  checked_ridge(problem, 10, real);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

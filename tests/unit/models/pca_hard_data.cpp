// The kinds of data on which shortcuts go wrong, each small, tall and wide, so that every route meets them.
#include <array>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(models)
BOOST_AUTO_TEST_SUITE(pca_hard_data)

constexpr std::array shapes{Shape{14, 6}, Shape{7000, 6}, Shape{8, 1500}};

TYPED_TEST(offsets_cost_no_digits) {
  for (const Shape shape : shapes) {
    for (const Real offset : {1e3L, real.pick(1e9L, 1e5L), real.pick(-1e14L, -4e5L)}) {
      const Given given("offset", offset);
      const Problem problem{.x = real(ordinary(shape, real).x + offset)};
      const Pca pca = checked_pca(problem, 5, real);
      const Matrix want = product(problem.x - pca[SCREE_PCA_MEAN].t(), pca[SCREE_PCA_COMPONENTS].t());
      // The mean is a double, and so is known no better than its last place.
      check_near(pca.scores(problem.x), want, real.value + 4 * f64.epsilon * std::abs(offset));
    }
  }
}

// A shift taken from the first rows would be far from the rest.
TYPED_TEST(an_unrepresentative_first_row_costs_no_digits) {
  for (const Shape shape : shapes) {
    Problem problem = ordinary(shape, real);
    problem.weights = problem.row_weights();
    problem.weights[0] = 1e-20;
    for (Index j = 0; j < shape.cols; ++j) problem.x(0, j) = 0x1p27;
    checked_pca(problem, 4, real);
  }
}

TYPED_TEST(clusters_far_apart_keep_the_spread_within_them) {
  const Index rows = 9000;
  const Matrix side = Matrix::generate(rows, 1, [&](Index i, Index) { return i < rows / 2 ? -1 : 1; });
  checked_pca({.x = real(ordinary({rows, 5}, real).x + side * real.pick(1e6L, 1e3L))}, 5, real);
}

TYPED_TEST(any_magnitude_is_fitted_and_scored) {
  for (const Shape shape : shapes) {
    for (const Real size :
         {real.pick(1e200L, 1e30L), real.pick(1e-200L, 1e-30L), real.pick(1e153L, 1e18L), real.pick(1e-158L, 1e-21L)}) {
      for (const bool scale : {false, true}) {
        const Given given("size", size);
        const Problem problem{.x = real(ordinary(shape, real).x * size), .scale = scale};
        const Pca pca = checked_pca(problem, 3, real);
        check_near(pca.scores(problem.x), product(problem.prepared(), pca[SCREE_PCA_COMPONENTS].t()), real.value);
      }
    }
  }
}

TYPED_TEST(scaling_removes_any_mixture_of_units) {
  for (const Shape shape : shapes) {
    const Real reach = real.pick(1e200L, 1e30L);
    checked_pca({.x = real(ordinary(shape, real).x * geometric(1 / reach, reach, shape.cols).t()), .scale = true}, 5,
                real);
  }
}

TYPED_TEST(mixed_units_without_scaling_are_as_good_as_gesdd) {
  for (const Shape shape : shapes) {
    checked_pca({.x = real(ordinary(shape, real).x * geometric(1e-7, 1e7, shape.cols).t())}, 6, real);
  }
}

TYPED_TEST(whitening_amplifies_no_error_in_small_components) {
  const Matrix x = real(Random().with_spectrum(3000, 6, geometric(1, real.pick(1e-10L, 1e-3L), 6)));
  const Matrix scores = fit_pca(x, 0, 0, {{SCREE_OPT_WHITEN, 1}}).scores(x);
  check_near(product(scores.t(), scores) / 2999, identity(6), real.floor() * real.pick(1e10L, 1e3L));
}

TYPED_TEST(the_unit_of_the_weights_does_not_matter) {
  for (const Shape shape : shapes) {
    for (const Real unit : {1e-200L, 1e-9L, 1e12L, 1e200L}) {
      const Given given("unit", unit);
      Problem problem = ordinary(shape, real);
      problem.weights = f64(Random().uniform(shape.rows, 1, 0.5, 2) * unit);
      checked_pca(problem, 4, real);
    }
  }
}

TYPED_TEST(weights_may_span_many_decades) {
  for (const Shape shape : shapes) {
    for (const Matrix &weights : {geometric(1e-6, 1e6, shape.rows), geometric(1e6, 1e-6, shape.rows)}) {
      checked_pca({.x = ordinary(shape, real).x, .weights = f64(weights)}, 5, real);
    }
  }
}

TYPED_TEST(a_row_of_zero_weight_is_never_read) {
  for (const Shape shape : shapes) {
    const Given given(shape);
    const Problem kept{.x = ordinary(shape, real).x, .scale = true};
    const Matrix junk = Matrix::filled(shape.rows, shape.cols, not_a_number);
    const Matrix none = Matrix::filled(shape.rows, 1, 0);
    const Problem padded{.x = real(above(above(junk, kept.x), junk)),
                         .weights = above(above(none, kept.row_weights()), none),
                         .scale = true};
    check_pca(fit_pca(padded.x, 0, 0, padded.settings()), kept, std::min(shape.rows, shape.cols), real);
  }
}

TYPED_TEST(a_constant_column_is_left_unscaled_and_contributes_nothing) {
  for (const Shape shape : shapes) {
    const Matrix constants = Matrix::filled(shape.rows, 1, 1) * row({0, 0.3L, -1e20L / 3});
    const Matrix tiny = Random().normal(shape.rows, 1) * 1e-25L;
    for (const Matrix &weights : {Matrix(), Random().uniform(shape.rows, 1, 0.1, 2)}) {
      const Problem problem{
          .x = real(beside(constants, beside(tiny, ordinary(shape, real, 1, 2).x))), .weights = weights, .scale = true};
      const Given given(problem);
      const Pca pca = fit_pca(problem.x, 3, 0, problem.settings());
      check_equal(pca[SCREE_PCA_SCALE].top(3), column({1, 1, 1}));
      check_within(pca[SCREE_PCA_COMPONENTS].left(3), Matrix::filled(3, 3, 0), scalar(real.floor()));
      check_each(pca[SCREE_PCA_TOTAL_VARIANCE], scalar(static_cast<Real>(shape.cols + 1)), real.value);
    }
  }
}

TYPED_TEST(data_with_no_variance_has_rank_zero) {
  for (const Shape shape : {Shape{1, 4}, {14, 6}, {7000, 6}, {8, 1500}}) {
    const Given given(shape);
    const Matrix x = real(Matrix::filled(shape.rows, 1, 1) * Random().normal(1, shape.cols));
    const Pca one = fit_pca(x, 1, 0, {{SCREE_OPT_WHITEN, 1}, {SCREE_OPT_SCALE, 1}});
    for (const auto field : {SCREE_PCA_SINGULAR_VALUES, SCREE_PCA_VARIANCE, SCREE_PCA_VARIANCE_RATIO,
                             SCREE_PCA_TOTAL_VARIANCE, SCREE_PCA_CUMULATIVE}) {
      check_equal(one[field], scalar(0));
    }
    check_equal(one.scores(x), Matrix::filled(shape.rows, 1, 0));

    const Pca none = fit_pca(x, 0, 0.9);
    check_equal(none.count(), 0);
    check_equal(none.reconstruct(none.scores(x)), x);
  }
}

TYPED_TEST(dependent_columns_lower_the_rank) {
  for (const Index rows : {14, 7000}) {
    const Matrix base = (ordinary({rows, 3}, real).x * 100).as(SCREE_I32);
    const Problem problem{.x = real(beside(base, beside(base.col(1), base.col(0) - base.col(2))))};
    checked_pca(problem, 5, real);
    check_equal(fit_pca(problem.x, 0, 1).count(), 3);
  }
}

// Scaled indicator columns of a factor have one singular value many times over.
TYPED_TEST(a_dummy_coded_factor_is_fitted) {
  Random random;
  const Index levels = 40;
  const Matrix level = Matrix::generate(
      600, 1, [&](Index i, Index) { return static_cast<Real>(i <= levels ? i : random.below(levels + 1)); });
  const Matrix x =
      Matrix::generate(600, levels, [&](Index i, Index j) { return level[i] == static_cast<Real>(j) ? 1 : 0; });
  checked_pca({.x = real(x), .scale = true}, levels, real);
}

TYPED_TEST(signs_do_not_depend_on_the_order_of_rows_or_the_route) {
  const Matrix x = ordinary({3000, 8}, real).x;
  const Matrix want = reference_svd(Problem{.x = x}.prepared()).vt;
  for (const Matrix &other : {x, real(x * -1), real(above(x.rows_from(1234), x.top(1234)))}) {
    check_near(fit_pca(other)[SCREE_PCA_COMPONENTS], want, 10 * real.vector);
    check_near(fit_pca(other, 0, 0, {forced_gesdd()})[SCREE_PCA_COMPONENTS], want, 10 * real.vector);
  }
}

// Two scaled columns always give the components (1, 1) and (1, -1), up to rounding.
TYPED_TEST(the_exact_tie_of_two_scaled_columns_goes_to_the_first) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Matrix base = Random(seed).normal(seed % 2 == 0 ? 20 : 5000, 2);
    const Pca pca = fit_pca(real(product(base, {{1, -3}, {0, 2}})), 2, 0, {{SCREE_OPT_SCALE, 1}});
    check_near(pca[SCREE_PCA_COMPONENTS], Matrix{{1, -1}, {1, 1}} / std::sqrt(2.0L), real.vector);
  }
}

// The reciprocal of such a column's size is not a float.
BOOST_AUTO_TEST_CASE(subnormal_floats_are_fitted) {
  checked_pca({.x = f32(ordinary({3000, 6}, f64).x * 1e-41L)}, 3, f32);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

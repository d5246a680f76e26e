#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(factor)
BOOST_AUTO_TEST_SUITE(singular_values)

static void check_factors(const Matrix &a, const Svd &parts, const Precision &real, Where where = Where::current()) {
  check_within(product(parts.u * parts.s.t(), parts.vt), a, scalar(real.value * parts.s[0]), where);
  check_near(product(parts.u.t(), parts.u), identity(parts.s.rows()), real.vector, where);
  check_near(product(parts.vt, parts.vt.t()), identity(parts.s.rows()), real.vector, where);
}

TYPED_TEST(a_case_to_check_by_hand) {
  const Svd parts = svd(real({{-6, -8}, {0, 0}, {4, -3}}));
  check_each(parts.s, column({10, 5}), real.floor());
  check_near(parts.vt, {{0.6L, 0.8L}, {0.8L, -0.6L}}, real.floor());
  check_near(parts.u, {{-1, 0}, {0, 0}, {0, 1}}, real.floor());
}

TYPED_TEST(the_factors_multiply_back_in_every_shape) {
  for (const Shape shape :
       {Shape{1, 1}, {1, 9}, {9, 1}, {2, 2}, {33, 33}, {50, 31}, {31, 50}, {5000, 12}, {12, 5000}}) {
    const Given given(shape);
    const Matrix a = ordinary(shape, real).x;
    const Svd truth = reference_svd(a);
    for (const Settings &settings : {Settings{}, Settings{forced_gesdd()}}) {
      const Svd parts = svd(a, 0, settings);
      check_factors(a, parts, real);
      check_triplets(parts.s, parts.vt, truth, real);
    }
  }
}

TYPED_TEST(leading_triplets_are_those_of_the_whole) {
  for (const Shape shape : {Shape{40, 12}, {4000, 12}, {12, 4000}}) {
    const Given given(shape);
    const Matrix a = ordinary(shape, real).x;
    const Svd parts = svd(a, 3);
    check_triplets(parts.s, parts.vt, reference_svd(a), real);
    check_near(product(a, parts.vt.t()), parts.u * parts.s.t(), real.vector);
  }
}

TYPED_TEST(either_set_of_vectors_may_be_left_out) {
  for (const Shape shape : {Shape{20, 6}, {6, 20}, {3000, 6}, {6, 3000}}) {
    const Given given(shape);
    const Array a = ordinary(shape, real).x;
    const Svd all = svd(a, 4);
    const Array u = Array::output(shape.rows, 4, real.type);
    const Array s = Array::output(4, 1, real.type);
    const Array vt = Array::output(4, shape.cols, real.type);
    require(scree_svd(a, nullptr, nullptr, s, nullptr));
    check_each(s.values(), all.s, real.value);
    require(scree_svd(a, nullptr, u, s, nullptr));
    check_near(u.values(), all.u, real.vector);
    require(scree_svd(a, nullptr, nullptr, s, vt));
    check_near(vt.values(), all.vt, real.vector);
  }
}

TYPED_TEST(vectors_stay_orthonormal_below_the_rank) {
  Random random;
  for (const Shape shape : {Shape{8, 5}, {3000, 14}, {14, 3000}}) {
    const Given given(shape);
    for (const Matrix &a : {Matrix::filled(shape.rows, shape.cols, 0), Matrix::filled(shape.rows, shape.cols, 2),
                            random.with_spectrum(shape.rows, shape.cols, column({7, 1}))}) {
      const Svd parts = svd(real(a));
      check_factors(real(a), parts, real);
      check(parts.s[2] <= real.floor() * parts.s[0], "the third value is rounding error");
    }
  }
}

TYPED_TEST(small_values_and_their_vectors_are_as_good_as_gesdd) {
  for (const Shape shape : {Shape{4000, 10}, {11, 4000}}) {
    for (const Real last : {1e-2L, 1e-4L, 1e-7L, 1e-13L}) {
      const Given given(shape);
      const Given condition("last value", last);
      const Matrix a = real(Random().with_spectrum(shape.rows, shape.cols, geometric(1, last, 10)));
      const Svd parts = svd(a);
      check_factors(a, parts, real);
      check_triplets(parts.s, parts.vt, reference_svd(a), real);
    }
  }
}

// On these, plain gesdd sums equal terms and finds a false value of up to 200 epsilon.
TYPED_TEST(repeated_rows_and_columns_leave_no_false_values) {
  constexpr Index order = 1024;
  const Matrix constant = Matrix::filled(order, order, 0.3);
  const Array s = Array::output(3, 1);
  for (const Matrix &a : {constant, beside(Random().normal(order, 1), constant)}) {
    require(scree_svd(Array(real(a)), nullptr, nullptr, s, nullptr));
    check_within(s.values().row(2), scalar(0), scalar(real.floor() * s.values()[0]));
  }
}

TYPED_TEST(a_large_square_keeps_its_zero_rows_and_columns) {
  constexpr Index order = 140;
  const Matrix filled = Random().normal(order - 1, order - 1);
  const Matrix a = real(above(beside(filled, Matrix::filled(order - 1, 1, 0)), Matrix::filled(1, order, 0)));
  const Svd parts = svd(a);
  check_factors(a, parts, real);
  check_triplets(parts.s, parts.vt, reference_svd(a), real);
  check_equal(parts.u.block(order - 1, 0, 1, order - 1), Matrix::filled(1, order - 1, 0));
  check_equal(parts.vt.block(0, order - 1, order - 1, 1), Matrix::filled(order - 1, 1, 0));
  check_equal(svd(real(a * 0)).s, Matrix::filled(order, 1, 0));
}

TYPED_TEST(any_magnitude_is_factored) {
  for (const Real size : {real.pick(1e200L, 1e30L), real.pick(1e-200L, 1e-30L)}) {
    for (const Shape shape : {Shape{10, 4}, {6000, 6}, {6, 6000}}) {
      const Given given(shape);
      const Given magnitude("size", size);
      const Matrix a = real(ordinary(shape, real).x * size);
      const Svd parts = svd(a);
      check_factors(a, parts, real);
      check_triplets(parts.s, parts.vt, reference_svd(a), real);
    }
  }
}

TYPED_TEST(a_value_too_large_for_the_type_is_refused) {
  const Matrix a = real(Matrix::filled(6, 3, real.pick(1.5e308L, 3e38L)));
  check_refused([&] { svd(a); }, SCREE_ERROR_RANGE, {});
}

TYPED_TEST(negating_the_matrix_flips_u_alone) {
  const Matrix a = ordinary({30, 5}, real).x;
  const Svd plain = svd(a);
  const Svd negated = svd(real(a * -1));
  check_near(negated.vt, plain.vt, real.vector);
  check_near(negated.u, plain.u * -1, real.vector);
}

TYPED_TEST(a_tie_for_the_largest_entry_goes_to_the_first) {
  for (const Index rows : {3, 20000}) {
    for (const Real nudge : {0.0L, 4 * real.epsilon, -4 * real.epsilon}) {
      const Matrix a = real(Random().normal(rows, 1) * row({0.25, -1, 1 + nudge}));
      check_near(svd(a, 1).vt, row({-0.25, 1, -1}) / std::sqrt(2.0625L), real.vector);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// A sparse matrix has the results of the dense one.
#include <vector>

#include "support/heap.hpp"
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(data)
BOOST_AUTO_TEST_SUITE(sparse)

// Words in documents of five topics. Row 2 and column 1 are empty.
static Matrix counts(Shape shape, double density) {
  Random random;
  return Matrix::generate(shape.rows, shape.cols, [&](Index i, Index j) {
    const bool topical = (i * i) % 5 == j % 5;
    return i != 2 && j != 1 && random.uniform() < density * (topical ? 3 : 1) ? 1 + random.below(topical ? 9 : 3) : 0;
  });
}

BOOST_AUTO_TEST_CASE(every_form_and_type_of_value_gives_the_dense_result) {
  const Problem problem{.x = counts({30, 12}, 0.15)};
  const Pca want = checked_pca(problem, 3, f64);
  for (int bits = 0; bits < 32; ++bits) {
    const auto has = [&](int bit) { return (bits >> bit) % 2 == 1; };
    const SparseForm form{.kind = has(0) ? SCREE_CSC : SCREE_CSR,
                          .origin = has(1) ? 1 : 0,
                          .offset_type = has(2) ? SCREE_I32 : SCREE_I64,
                          .index_type = has(3) ? SCREE_I32 : SCREE_I64,
                          .untidy = has(4)};
    for (std::int32_t type = SCREE_F64; type <= SCREE_U16; ++type) {
      const Given given("form and type", 10 * bits + type);
      const Precision &real = type == SCREE_F32 ? f32 : f64;
      const Array x(problem.x.as(type), form);
      const Pca pca = fit_pca(x, 3);
      check_each(pca[SCREE_PCA_SINGULAR_VALUES], want[SCREE_PCA_SINGULAR_VALUES], real.value);
      check_near(pca.scores(x), want.scores(problem.x), real.vector);
    }
  }
}

TYPED_TEST(centring_scaling_and_weights_are_implicit_in_every_fit) {
  for (const Shape shape : {Shape{120, 10}, {12, 70}}) {
    const Matrix x = real(counts(shape, 0.15));
    for (const Problem &problem : variations({.x = x, .y = Random().response(x, 2)})) {
      const Line line = reference_ridge(problem, 3);
      each_way([&](Delivery how) {
        how.seed += static_cast<std::uint64_t>(how.sparse);
        how.sparse = true;
        check_pca(deliver_pca(problem, how, 4), problem, 4, real);
        const Fields ridge = deliver_ridge(problem, how, 3, {}, x);
        check_line(ridge, line, problem, real);
        check_near(ridge.at(mapped_rows), line.predict(x), real.ridge);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(every_call_that_takes_x_takes_it_sparse) {
  const Matrix dense = counts({40, 9}, 0.2);
  const Array y = Random().response(dense);
  const Settings details{
      {SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, 1}, {SCREE_OPT_PENALTY, geometric(1, 9, 9) + -1}};
  const std::vector<std::function<Matrix(const Array &)>> calls{
      [](const Array &x) { return svd(x, 3).u; },
      [&](const Array &x) { return fit_pca(dense, 3).distances(x).first; },
      [&](const Array &x) { return fit_pca(dense, 3).distances(x).second; },
      [&](const Array &x) { return fit_ridge(x, y, 2, details)[SCREE_RIDGE_LOO_RESIDUALS]; },
      [&](const Array &x) { return fit_ridge(x, y, 2, details).predict_se(x); },
      [&](const Array &x) { return fit_ridge_cv(x, y, column({1, 9}))[SCREE_RIDGE_CV_ERROR]; },
      [&](const Array &x) {
        return fit_ridge_cv(x, y, column({1, 9}), {{SCREE_OPT_FOLD_COUNT, 4}})[SCREE_RIDGE_CV_ERROR];
      },
      [&](const Array &x) {
        const Array coef = Array::output(9, 2);
        require(scree_ridge_path(x, y, Array(column({0, 9})), nullptr, coef, nullptr, nullptr));
        return coef.values();
      },
      [](const Array &x) {
        const Array keep = Array::output(9, 1, SCREE_I32);
        require(scree_select_columns(x, 2, nullptr, keep));
        return keep.values();
      }};
  for (std::size_t call = 0; call < calls.size(); ++call) {
    const Given given("call", call);
    for (const std::int32_t kind : {SCREE_CSR, SCREE_CSC}) {
      check_near(calls[call](Array(dense, SparseForm{.kind = kind, .untidy = true})), calls[call](dense), f64.vector);
    }
  }
}

// Subtracting n mean^2 from its sum of squares would leave no digit.
BOOST_AUTO_TEST_CASE(a_full_column_with_a_large_mean_keeps_its_digits) {
  for (const Shape shape : {Shape{400, 12}, {14, 300}, {1500, 1100}}) {
    const Given given(shape);
    const Matrix x = f64(beside(counts(shape, 0.02), Random(2).normal(shape.rows, 1) * 9 + 3e10));
    const Matrix y = Random().response(x - x.row(0));
    const Pca want = fit_pca(x, 2);
    const Ridge line = fit_ridge(x, y, 5);
    for (const std::int32_t kind : {SCREE_CSR, SCREE_CSC}) {
      const Array held(x, SparseForm{.kind = kind});
      const Pca pca = fit_pca(held, 2);
      check_each(pca[SCREE_PCA_SINGULAR_VALUES], want[SCREE_PCA_SINGULAR_VALUES], f64.value);
      check_near(want.scores(held), want.scores(x), f64.vector);
      check_near(fit_ridge(held, y, 5)[SCREE_RIDGE_COEF], line[SCREE_RIDGE_COEF], f64.ridge);
      check_near(line.predict(held), line.predict(x), f64.ridge);
    }
  }
}

TYPED_TEST(components_that_lie_close_together_in_the_noise_converge) {
  const Matrix x = real(counts({900, 700}, 0.01));
  const Pca plain = fit_pca(f64(x), 21, 0, {forced_gesdd()});
  const Pca pca = fit_pca({x, SparseForm{}}, 20);
  check_triplets(pca[SCREE_PCA_SINGULAR_VALUES], pca[SCREE_PCA_COMPONENTS],
                 {.u = {}, .s = plain[SCREE_PCA_SINGULAR_VALUES], .vt = plain[SCREE_PCA_COMPONENTS]}, real);
}

BOOST_AUTO_TEST_CASE(a_matrix_without_entries_has_no_variance) {
  const Array x(Matrix::filled(6, 4, 0), SparseForm{});
  check_equal(fit_pca(x, 2)[SCREE_PCA_SINGULAR_VALUES], column({0, 0}));
  check_equal(fit_pca(x, 0, 1).count(), 0);
  check_each(fit_ridge(x, column({1, 2, 3, 4, 5, 6}), 0).predict(x), Matrix::filled(6, 1, 3.5), f64.ridge);
}

// Row i has one entry, in column 7 i mod n, so the entries are the singular values. It is too large for any square.
struct Permutation {
  Index order;
  Matrix entries = Matrix::generate(order, 1, [](Index i, Index) {
                     return i % 2000 == 0 ? 5 : i % 2000 == 1 ? 4 - i / 1e5L : 1 + std::sin(static_cast<Real>(i)) / 2;
                   }).as(SCREE_F64);
  Array offsets = Matrix::generate(order + 1, 1, [](Index i, Index) { return i; }).as(SCREE_I32);
  Array indices = Matrix::generate(order, 1, [this](Index i, Index) { return 7 * i % order; }).as(SCREE_I32);
  Array values = entries;
  scree_sparse parts{offsets.view(), indices.view(), values.view(), 0};
  scree_array a = scree_csr(&parts, order, order);
};

BOOST_AUTO_TEST_CASE(every_copy_of_a_repeated_value_is_found_in_bounded_memory) {
  const Permutation matrix{30000};
  constexpr Index k = 17;
  const Array s = Array::output(k, 1);
  const HeapUse use = heap_use([&] { require(scree_svd(&matrix.a, nullptr, nullptr, s, nullptr)); });
  check_each(s.values(), above(Matrix::filled(15, 1, 5), column({matrix.entries[1], matrix.entries[2001]})), f64.value);
  check(use.peak_bytes < 2 * matrix.order * 400 * 8, "the peak is that of some hundred vectors");
}

BOOST_AUTO_TEST_CASE(ridge_with_two_long_sides_iterates_and_refuses_what_needs_the_spectrum) {
  const Permutation matrix{1100000};  // past the limit for both sizes of LAPACK integer
  const Array y = f64(Random().normal(matrix.order, 1));
  const Settings plain{{SCREE_OPT_CENTER, 0}};
  const Ridge ridge(scree_ridge_fit, &matrix.a, y, 2, Options(plain));
  const Matrix coef = ridge[SCREE_RIDGE_COEF];
  check_equal(scree_ridge_route(ridge), SCREE_ROUTE_KRYLOV);
  check_near(Matrix::generate(matrix.order, 1, [&](Index i, Index) { return coef[7 * i % matrix.order]; }),
             matrix.entries * y.values() / (squared(matrix.entries) + 2), f64.ridge);
  check_equal(reloaded(ridge)[SCREE_RIDGE_COEF], coef);

  check_refused([&] { ridge[SCREE_RIDGE_DF]; }, SCREE_ERROR_VALUE, {"spectrum"});
  check_refused([&] { Ridge(scree_ridge_fit, &matrix.a, y, 2, Options({{SCREE_OPT_STATISTICS, 1}})); },
                SCREE_ERROR_TOO_LARGE, {"statistics"});
  check_refused([&] { Ridge(scree_ridge_fit, &matrix.a, y, 0, nullptr); }, SCREE_ERROR_TOO_LARGE, {"lambda"});
  check_refused([&] { Pca(scree_pca_fit, &matrix.a, 0, 0, nullptr); }, SCREE_ERROR_TOO_LARGE, {"1100000"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

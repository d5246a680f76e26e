// Element types, layouts and shared memory.
#include <array>
#include <cstddef>
#include <vector>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(data)
BOOST_AUTO_TEST_SUITE(arrays)

static_assert(sizeof(scree_array) == 48 && offsetof(scree_array, type) == 40);

BOOST_AUTO_TEST_CASE(the_constructors_describe_their_layouts) {
  const std::array<double, 6> doubles{1, 2, 3, 4, 5, 6};
  const std::array<float, 6> floats{1, 2, 3, 4, 5, 6};
  const std::array<std::int32_t, 2> narrow{-1, 2};
  const std::array<std::int64_t, 2> wide{-1, 5000000000};
  const Matrix by_rows{{1, 2, 3}, {4, 5, 6}};
  const Matrix by_columns{{1, 3, 5}, {2, 4, 6}};
  check_equal(Matrix(scree_rows_f64(doubles.data(), 2, 3)), by_rows);
  check_equal(Matrix(scree_rows_f32(floats.data(), 2, 3)), by_rows);
  check_equal(Matrix(scree_columns_f64(doubles.data(), 2, 3)), by_columns);
  check_equal(Matrix(scree_columns_f32(floats.data(), 2, 3)), by_columns);
  check_equal(Matrix(scree_vector_f64(doubles.data(), 2)), column({1, 2}));
  check_equal(Matrix(scree_vector_f32(floats.data(), 2)), column({1, 2}));
  check_equal(Matrix(scree_vector_i32(narrow.data(), 2)), column({-1, 2}));
  check_equal(Matrix(scree_vector_i64(wide.data(), 2)), column({-1, 5000000000}));
  check_equal(Matrix(scree_strided(&doubles[5], SCREE_F64, 2, 2, -1, -3)), Matrix{{6, 3}, {5, 2}});
}

TYPED_TEST(every_input_layout_gives_the_same_fit_and_is_left_alone) {
  for (const Shape shape : {Shape{11, 4}, {4001, 9}, {9, 1300}}) {
    const Problem problem = ordinary(shape, real, 2);
    const Svd truth = reference_svd(problem.prepared());
    const Svd uncentred = reference_svd(problem.x);
    const Line line = reference_ridge(problem, 2);
    const Matrix errors = fit_ridge_cv(problem.x, problem.y, scalar(2))[SCREE_RIDGE_CV_ERROR];
    for (const Layout layout : all_layouts) {
      const Given given("layout", static_cast<Real>(layout));
      const Array x(problem.x, layout);
      const Array y(problem.y, layout);
      const Svd parts = svd(x, 3);
      check_triplets(parts.s, parts.vt, uncentred, real);
      check_near(fit_pca(x, 3).scores(x), (truth.u * truth.s.t()).left(3), 10 * real.vector);
      check_near(fit_ridge(x, y, 2).predict(x), line.predict(problem.x), real.ridge);
      check_line(fit_ridge(x, y, 2, {forced_gesdd()}), line, problem, real);
      check_each(fit_ridge_cv(x, y, scalar(2))[SCREE_RIDGE_CV_ERROR], errors, real.ridge);
      check(x.bytes() == Array(problem.x, layout).bytes() && y.bytes() == Array(problem.y, layout).bytes(),
            "the inputs are untouched");
    }
  }
}

TYPED_TEST(every_output_layout_is_filled_and_its_gaps_are_not) {
  for (const Index rows : {7, 3001}) {
    const Problem problem = ordinary({rows, 5}, real, 2);
    const Array x = problem.x;
    const Pca pca = fit_pca(x, 3);
    const Ridge ridge = fit_ridge(x, problem.y, 1);
    const Array scores = pca.scores(x);
    const Array s = Array::output(3, 1);
    const auto check_output = [&](const Matrix &want, const std::function<scree_status(const Array &)> &fill) {
      for (const Layout layout : all_layouts) {
        for (const Precision &output : {f64, f32}) {
          const Array result = Array::output(want.rows(), want.cols(), output.type, layout);
          require(fill(result));
          check_near(result.values(), want, std::max(real.value, output.floor()));
          check(result.bytes() == Array(result.values(), layout).bytes(), "the gaps are untouched");
        }
      }
    };
    check_output(scores.values(), [&](const Array &out) { return scree_pca_scores(pca, x, out); });
    check_output(pca.reconstruct(scores), [&](const Array &out) { return scree_pca_reconstruct(pca, scores, out); });
    check_output(ridge.predict(x), [&](const Array &out) { return scree_ridge_predict(ridge, x, out); });
    check_output(svd(x, 3).u, [&](const Array &out) { return scree_svd(x, nullptr, out, s, nullptr); });
    check_output(svd(x, 3).vt, [&](const Array &out) { return scree_svd(x, nullptr, nullptr, s, out); });
  }
}

BOOST_AUTO_TEST_CASE(integers_and_mixed_types_are_read_as_doubles) {
  for (const Index rows : {12, 3000}) {
    for (const auto type : {SCREE_I32, SCREE_I64}) {
      const Problem base = ordinary({rows, 4}, f64);
      const Problem problem{.x = (base.x * 1e8L).as(type), .y = (base.y * 100).as(SCREE_I32)};
      checked_pca(problem, 4, f64);
      checked_ridge(problem, 1, f64);
      checked_ridge({.x = f32(base.x), .y = base.y}, 1, f32);
      checked_ridge({.x = base.x, .y = f32(base.y)}, 1, f32);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_vector_may_be_a_row) {
  Problem problem = ordinary({9, 3}, f64);
  const Array s = Array::output(1, 3);
  require(scree_svd(Array(problem.x), nullptr, nullptr, s, nullptr));
  check_each(s.values().t(), reference_svd(problem.x).s, f64.value);
  problem.weights = Random().uniform(9, 1, 1, 2);
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, row({1, 2}), {{SCREE_OPT_WEIGHTS, problem.weights.t()}});
  check_each(ridge[SCREE_RIDGE_CV_ERROR], refit_errors(problem, column({1, 2})), f64.ridge);
  check_refused([&] { fit_ridge(problem.x, problem.y.t(), 1); }, SCREE_ERROR_SHAPE, {"y"});
}

BOOST_AUTO_TEST_CASE(an_input_stride_may_be_zero) {
  const std::array<double, 2> values{3, 4};
  const Array s = Array::output(1, 1);
  for (const scree_array &a : {scree_strided(values.data(), SCREE_F64, 10000, 2, 0, 1),
                               scree_strided(values.data(), SCREE_F64, 2, 10000, 1, 0)}) {
    require(scree_svd(&a, nullptr, nullptr, s, nullptr));
    check_each(s.values(), scalar(500), f64.value);
  }
}

BOOST_AUTO_TEST_CASE(the_stride_of_a_single_row_or_column_does_not_matter) {
  const std::array<double, 2> values{3, 4};
  double s = 0;
  const scree_array out = scree_strided(&s, SCREE_F64, 1, 1, 0, 0);
  for (const Index stride : {Index{0}, Index{1}, Index{-7}, Index{1} << 40U}) {
    for (const scree_array &a : {scree_strided(values.data(), SCREE_F64, 1, 2, stride, 1),
                                 scree_strided(values.data(), SCREE_F64, 2, 1, 1, stride)}) {
      require(scree_svd(&a, nullptr, nullptr, &out, nullptr));
      check_each(scalar(s), scalar(5), f64.floor());
    }
  }
}

// Columns `first` onwards of a table.
static scree_array columns_of(const Array &table, Index first, Index count) {
  const double *const start = static_cast<const double *>(table->data) + first * table->col_stride;
  return scree_strided(start, SCREE_F64, table->rows, count, table->row_stride, table->col_stride);
}

BOOST_AUTO_TEST_CASE(outputs_may_interleave_with_inputs_and_each_other) {
  const Matrix values = ordinary({40, 3}, f64).x;
  const Pca pca = fit_pca(values, 2);
  for (const Layout layout : all_layouts) {
    const Given given("layout", static_cast<Real>(layout));
    const Array table(beside(values, Matrix::filled(40, 4, 0)), layout);
    const scree_array x = columns_of(table, 0, 3);
    const scree_array scores = columns_of(table, 3, 2);
    const scree_array t2 = columns_of(table, 5, 1);
    const scree_array q = columns_of(table, 6, 1);
    require(scree_pca_scores(pca, &x, &scores));
    require(scree_pca_distances(pca, &x, &t2, &q));
    const auto distances = pca.distances(values);
    check_near(table.values(), beside(beside(values, pca.scores(values)), beside(distances.first, distances.second)),
               f64.floor());
  }
}

BOOST_AUTO_TEST_CASE(outputs_that_share_memory_are_refused) {
  const Problem problem = ordinary({6, 4}, f64);
  const Pca pca = fit_pca(problem.x.left(3), 2);
  const Ridge ridge = fit_ridge(problem.x.left(3), problem.y, 1, {{SCREE_OPT_STATISTICS, 1}});
  for (const Layout layout : all_layouts) {
    const Array table(problem.x, layout);
    const scree_array x = columns_of(table, 0, 3);
    const scree_array straddling = columns_of(table, 2, 2);
    const scree_array inside = columns_of(table, 1, 1);
    const scree_array outside = columns_of(table, 3, 1);
    check_refused(scree_pca_scores(pca, &x, &straddling), SCREE_ERROR_OVERLAP, {"scores", "x"});
    check_refused(scree_pca_reconstruct(pca, &straddling, &x), SCREE_ERROR_OVERLAP, {"scores", "x"});
    check_refused(scree_pca_distances(pca, &x, &outside, &outside), SCREE_ERROR_OVERLAP, {"t2", "q"});
    check_refused(scree_ridge_predict(ridge, &x, &inside), SCREE_ERROR_OVERLAP, {"y", "x"});
    check_refused(scree_ridge_predict_se(ridge, &x, &inside), SCREE_ERROR_OVERLAP, {"se", "x"});
    check_refused(scree_svd(&x, nullptr, &x, Array::output(3, 1), nullptr), SCREE_ERROR_OVERLAP, {"u", "a"});
    check(table.bytes() == Array(problem.x, layout).bytes(), "the input is untouched");
  }
}

BOOST_AUTO_TEST_CASE(an_output_that_overlaps_itself_is_refused) {
  const Matrix x = ordinary({6, 3}, f64).x;
  const Pca pca = fit_pca(x, 3);
  std::vector<double> room(64);
  for (const Shape strides : {Shape{0, 1}, {1, 0}, {1, 1}, {2, 1}, {2, 4}}) {
    const scree_array scores = scree_strided(room.data(), SCREE_F64, 6, 3, strides.rows, strides.cols);
    check_refused(scree_pca_scores(pca, Array(x), &scores), SCREE_ERROR_OVERLAP, {"scores"});
  }
}

BOOST_AUTO_TEST_CASE(inputs_may_share_memory) {
  const Array table = ordinary({20, 3}, f64).x;
  const scree_array y = columns_of(table, 1, 1);
  check_near(Ridge(scree_ridge_fit, table, &y, 0, nullptr)[SCREE_RIDGE_COEF], column({0, 1, 0}), f64.ridge);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// Each kind of bad argument, to each call that takes it.
#include <string>
#include <vector>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(data)
BOOST_AUTO_TEST_SUITE(bad_input)

// Good arguments, and every call that reads a matrix of their shape.
struct Calls {
  explicit Calls(Shape shape = {8, 3}, const Precision &real = f64)
      : problem(ordinary(shape, real)),
        x(problem.x),
        y(problem.y),
        pca(fit_pca(x, 2)),
        ridge(fit_ridge(x, y, 1, {{SCREE_OPT_STATISTICS, 1}})),
        stream(shape.cols, 1) {}

  void check_fits_refuse(const scree_array *bad, scree_status want, Words words, Where where = Where::current()) const {
    check_not_made<scree_pca>([&](auto out) { return scree_pca_fit(bad, 2, 0, nullptr, out); }, want, words, where);
    check_not_made<scree_pca>([&](auto out) { return scree_pca_fit(bad, 2, 0, Options({forced_gesdd()}), out); }, want,
                              words, where);
    check_not_made<scree_ridge>([&](auto out) { return scree_ridge_fit(bad, y, 1, nullptr, out); }, want, words, where);
    check_not_made<scree_ridge>([&](auto out) { return scree_ridge_cv(bad, y, nullptr, nullptr, out); }, want, words,
                                where);
    check_refused(scree_ridge_path(bad, y, grid, nullptr, Array::output(x->cols, 1), nullptr, nullptr), want, words,
                  where);
    check_refused(scree_svd(bad, nullptr, nullptr, Array::output(1, 1), nullptr), want, words, where);
    check_refused(scree_select_columns(bad, 0, nullptr, Array::output(x->cols, 1, SCREE_I32)), want, words, where);
  }

  void check_all_refuse(const scree_array *bad, scree_status want, Words words, Where where = Where::current()) const {
    check_fits_refuse(bad, want, words, where);
    check_refused(scree_pca_scores(pca, bad, Array::output(x->rows, 2)), want, words, where);
    check_refused(scree_pca_distances(pca, bad, Array::output(x->rows, 1), nullptr), want, words, where);
    check_refused(scree_ridge_predict(ridge, bad, Array::output(x->rows, 1)), want, words, where);
    check_refused(scree_ridge_predict_se(ridge, bad, Array::output(x->rows, 1)), want, words, where);
    check_refused(scree_stream_add(stream, bad, y, nullptr), want, words, where);
  }

  void check_change_refused(const std::function<void(scree_array &)> &change, scree_status want, Words words,
                            Where where = Where::current()) const {
    scree_array bad = x.view();
    change(bad);
    check_all_refuse(&bad, want, words, where);
  }

  Problem problem;
  Array x;
  Array y;
  Array grid = scalar(1);
  Pca pca;
  Ridge ridge;
  Stream stream;
};

TYPED_TEST(nan_and_inf_are_named_with_their_place) {
  for (const Shape shape : {Shape{8, 5}, {9000, 15}, {14, 900}}) {
    const Given given(shape);
    const Calls calls(shape, real);
    const std::string row = "row " + std::to_string(shape.rows - 2);
    const std::string col = "column " + std::to_string(shape.cols - 1);
    for (const double value : {not_a_number, infinity, -infinity}) {
      Problem bad = calls.problem;
      bad.x(shape.rows - 2, shape.cols - 1) = bad.y[shape.rows - 2] = value;
      const Layout layout = std::isnan(value) ? Layout::rows : Layout::columns;
      const Array x(bad.x, layout);
      calls.check_all_refuse(x, SCREE_ERROR_NOT_FINITE, {row, col});
      check(x.bytes() == Array(bad.x, layout).bytes(), "the input is untouched");
      check_refused([&] { fit_ridge(calls.x, bad.y, 1); }, SCREE_ERROR_NOT_FINITE, {"y", row, "column 0"});
    }
  }
}

TYPED_TEST(a_single_row_is_checked_too) {
  const Calls calls({8, 3}, real);
  const Matrix bad = real(row({1, 2, infinity}));
  check_refused([&] { std::ignore = calls.pca.scores(bad); }, SCREE_ERROR_NOT_FINITE, {"x", "row 0", "column 2"});
  check_refused([&] { std::ignore = calls.ridge.predict(bad); }, SCREE_ERROR_NOT_FINITE, {"x", "row 0", "column 2"});
  check_refused([&] { std::ignore = calls.pca.reconstruct(bad.block(0, 1, 1, 2)); }, SCREE_ERROR_NOT_FINITE,
                {"scores", "column 1"});
}

BOOST_AUTO_TEST_CASE(the_place_counts_rows_of_zero_weight) {
  const Matrix x{{not_a_number, 1}, {2, 3}, {4, 5}, {6, not_a_number}};
  check_refused([&] { fit_pca(x, 1, 0, {{SCREE_OPT_WEIGHTS, column({0, 1, 1, 1})}}); }, SCREE_ERROR_NOT_FINITE,
                {"row 3", "column 1"});
}

BOOST_AUTO_TEST_CASE(a_result_too_large_for_its_output_is_refused) {
  const Calls calls;
  const Array huge = calls.problem.x * 1e100L;
  check_refused(scree_pca_scores(calls.pca, huge, Array::output(8, 2, SCREE_F32)), SCREE_ERROR_RANGE, {});
  check_refused(scree_ridge_predict(calls.ridge, huge, Array::output(8, 1, SCREE_F32)), SCREE_ERROR_RANGE, {});
}

BOOST_AUTO_TEST_CASE(malformed_arrays_are_refused) {
  const Calls calls;
  calls.check_all_refuse(nullptr, SCREE_ERROR_NULL, {"NULL"});
  calls.check_change_refused([](scree_array &a) { a.data = nullptr; }, SCREE_ERROR_NULL, {"NULL"});
  calls.check_change_refused([](scree_array &a) { a.rows = -8; }, SCREE_ERROR_SHAPE, {"-8"});
  calls.check_change_refused([](scree_array &a) { a.cols = 0; }, SCREE_ERROR_SHAPE, {"0"});
  calls.check_change_refused([](scree_array &a) { a.type = 0; }, SCREE_ERROR_TYPE, {"type", "0"});
  calls.check_change_refused([](scree_array &a) { a.type = 77; }, SCREE_ERROR_TYPE, {"type", "77"});
  calls.check_change_refused([](scree_array &a) { a.reserved = 9; }, SCREE_ERROR_VALUE, {"reserved"});
  calls.check_change_refused([](scree_array &a) { a.data = static_cast<char *>(a.data) + 1; }, SCREE_ERROR_VALUE,
                             {"align"});
  calls.check_fits_refuse(Array(calls.problem.x.top(0)), SCREE_ERROR_SHAPE, {"0"});
}

BOOST_AUTO_TEST_CASE(sizes_that_overflow_are_refused_before_anything_is_read) {
  constexpr Index most = std::numeric_limits<Index>::max();
  const Calls calls;
  calls.check_change_refused([](scree_array &a) { a.row_stride = most / 4; }, SCREE_ERROR_TOO_LARGE, {});
  calls.check_change_refused([](scree_array &a) { a.col_stride = -most - 1; }, SCREE_ERROR_TOO_LARGE, {});
  calls.check_change_refused([](scree_array &a) { a.rows = a.cols = most / 2; }, SCREE_ERROR_TOO_LARGE, {});
}

// Strides of 0 describe, without any memory, a matrix that is past the limit for both sizes of LAPACK integer.
BOOST_AUTO_TEST_CASE(a_workspace_past_lapack_is_refused_at_once) {
  const double one = 1;
  const scree_array x = scree_strided(&one, SCREE_F64, 1100000, 1100000, 0, 0);
  check_not_made<scree_pca>([&](auto out) { return scree_pca_fit(&x, 0, 0, Options({forced_gesdd()}), out); },
                            SCREE_ERROR_TOO_LARGE, {"1100000"});
}

BOOST_AUTO_TEST_CASE(mismatched_shapes_are_refused_with_both_sizes) {
  const Calls calls;
  const Array &x = calls.x;
  const Array narrow = calls.problem.x.left(2);
  const auto out = [](Index rows, Index cols) { return Array::output(rows, cols); };
  check_refused([&] { fit_ridge(x, calls.problem.y.top(7), 1); }, SCREE_ERROR_SHAPE, {"y", "7", "8"});
  check_refused(scree_svd(x, nullptr, nullptr, out(4, 1), nullptr), SCREE_ERROR_SHAPE, {"s", "4", "3"});
  check_refused(scree_svd(x, nullptr, out(7, 2), out(2, 1), nullptr), SCREE_ERROR_SHAPE, {"u", "7", "8"});
  check_refused(scree_svd(x, nullptr, nullptr, out(2, 1), out(3, 2)), SCREE_ERROR_SHAPE, {"vt", "2", "3"});
  check_refused(scree_pca_scores(calls.pca, narrow, out(8, 2)), SCREE_ERROR_SHAPE, {"x", "2", "3"});
  check_refused(scree_pca_scores(calls.pca, x, out(8, 3)), SCREE_ERROR_SHAPE, {"scores", "2", "3"});
  check_refused(scree_pca_reconstruct(calls.pca, x, out(8, 3)), SCREE_ERROR_SHAPE, {"scores", "2", "3"});
  check_refused(scree_pca_reconstruct(calls.pca, narrow, out(9, 3)), SCREE_ERROR_SHAPE, {"x", "8", "9"});
  check_refused(scree_pca_distances(calls.pca, x, nullptr, out(7, 1)), SCREE_ERROR_SHAPE, {"q", "7", "8"});
  check_refused(scree_ridge_predict(calls.ridge, narrow, out(8, 1)), SCREE_ERROR_SHAPE, {"x", "2", "3"});
  check_refused(scree_ridge_predict(calls.ridge, x, out(8, 2)), SCREE_ERROR_SHAPE, {"y", "1", "2"});
  check_refused(scree_ridge_predict_se(calls.ridge, x, out(7, 1)), SCREE_ERROR_SHAPE, {"se", "7", "8"});
  check_refused(scree_ridge_path(x, calls.y, calls.grid, nullptr, out(3, 2), nullptr, nullptr), SCREE_ERROR_SHAPE,
                {"coef"});
  check_refused(scree_ridge_path(x, calls.y, calls.grid, nullptr, out(3, 1), out(2, 1), nullptr), SCREE_ERROR_SHAPE,
                {"intercept"});
  check_refused(scree_ridge_path(x, calls.y, calls.grid, nullptr, out(3, 1), nullptr, out(2, 1)), SCREE_ERROR_SHAPE,
                {"df"});
}

BOOST_AUTO_TEST_CASE(integer_outputs_are_refused) {
  const Calls calls;
  check_refused(scree_svd(calls.x, nullptr, nullptr, Array::output(1, 1, SCREE_I64), nullptr), SCREE_ERROR_TYPE, {"s"});
  check_refused(scree_pca_scores(calls.pca, calls.x, Array::output(8, 2, SCREE_I32)), SCREE_ERROR_TYPE, {"scores"});
  check_refused(scree_ridge_predict(calls.ridge, calls.x, Array::output(8, 1, SCREE_I32)), SCREE_ERROR_TYPE, {"y"});
}

BOOST_AUTO_TEST_CASE(numbers_out_of_range_are_refused_with_their_value) {
  const Calls calls;
  const auto pca = [&](Index components, double variance) {
    return [=, &calls](scree_pca **out) { return scree_pca_fit(calls.x, components, variance, nullptr, out); };
  };
  const auto ridge = [&](double lambda, const Settings &settings = {}) {
    return [=, &calls](scree_ridge **out) { return scree_ridge_fit(calls.x, calls.y, lambda, Options(settings), out); };
  };
  check_not_made<scree_pca>(pca(4, 0), SCREE_ERROR_VALUE, {"components", "4", "3"});
  check_not_made<scree_pca>(pca(-2, 0), SCREE_ERROR_VALUE, {"components", "-2"});
  check_not_made<scree_pca>(pca(0, 90), SCREE_ERROR_VALUE, {"variance", "90"});
  check_not_made<scree_pca>(pca(0, -0.5), SCREE_ERROR_VALUE, {"variance", "-0.5"});
  check_not_made<scree_pca>(pca(0, not_a_number), SCREE_ERROR_VALUE, {"variance"});
  check_not_made<scree_ridge>(ridge(-0.25), SCREE_ERROR_VALUE, {"lambda", "-0.25"});
  check_not_made<scree_ridge>(ridge(infinity), SCREE_ERROR_VALUE, {"lambda"});
  check_not_made<scree_ridge>(ridge(not_a_number), SCREE_ERROR_VALUE, {"lambda"});
  check_not_made<scree_ridge>(ridge(0, {{SCREE_OPT_COMPONENTS, 4}}), SCREE_ERROR_VALUE, {"COMPONENTS", "4", "3"});
  for (const std::int32_t field : {0, -1, 99}) {
    check_refused([&] { calls.pca[field]; }, SCREE_ERROR_VALUE, {"field", std::to_string(field)});
    check_refused([&] { calls.ridge[field]; }, SCREE_ERROR_VALUE, {"field", std::to_string(field)});
  }
}

static void check_null(scree_status status, std::string_view argument, Where where = Where::current()) {
  check_refused(status, SCREE_ERROR_NULL, {argument, "NULL"}, where);
}

BOOST_AUTO_TEST_CASE(a_null_place_for_a_result_is_refused) {
  const Calls calls;
  const Array &x = calls.x;
  require(scree_stream_add(calls.stream, x, calls.y, nullptr));
  for (const auto &call : std::vector<std::function<scree_status()>>{
           [&] { return scree_options_create(nullptr); }, [&] { return scree_pca_fit(x, 1, 0, nullptr, nullptr); },
           [&] { return scree_pca_truncate(calls.pca, 1, 0, nullptr); },
           [&] { return scree_pca_copy(calls.pca, nullptr); },
           [&] { return scree_ridge_fit(x, calls.y, 1, nullptr, nullptr); },
           [&] { return scree_ridge_cv(x, calls.y, nullptr, nullptr, nullptr); },
           [&] { return scree_ridge_copy(calls.ridge, nullptr); }, [&] { return scree_stream_create(1, 0, nullptr); },
           [&] { return scree_stream_copy(calls.stream, nullptr); },
           [&] { return scree_stream_pca(calls.stream, 1, 0, nullptr, nullptr); },
           [&] { return scree_stream_ridge(calls.stream, 1, nullptr, nullptr); },
           [&] { return scree_stream_ridge_cv(calls.stream, nullptr, nullptr, nullptr); }}) {
    check_null(call(), "out");
  }
  check_null(scree_svd(x, nullptr, nullptr, nullptr, nullptr), "s");
  check_null(scree_select_rank(calls.grid, 1, 1, SCREE_RULE_VARIANCE, 1, nullptr), "rank");
  check_null(scree_select_columns(x, 0, nullptr, nullptr), "keep");
  check_null(scree_pca_scores(calls.pca, x, nullptr), "scores");
  check_null(scree_pca_get(calls.pca, SCREE_PCA_MEAN, nullptr), "view");
  check_null(scree_ridge_path(x, calls.y, calls.grid, nullptr, nullptr, nullptr, nullptr), "coef");
  check_null(scree_ridge_predict(calls.ridge, x, nullptr), "y");
  check_null(scree_ridge_get(calls.ridge, SCREE_RIDGE_COEF, nullptr), "view");
}

BOOST_AUTO_TEST_CASE(a_null_handle_or_input_is_refused) {
  const Calls calls;
  const Array &x = calls.x;
  const Array out = Array::output(8, 1);
  scree_array view{};
  check_null(scree_options_set_int(nullptr, SCREE_OPT_SCALE, 1), "options");
  check_null(scree_options_set_real(nullptr, SCREE_OPT_DF, 1), "options");
  check_null(scree_options_set_array(nullptr, SCREE_OPT_WEIGHTS, calls.y), "options");
  check_null(scree_options_set_array(Options(), SCREE_OPT_WEIGHTS, nullptr), "");
  check_null(scree_options_set_progress(nullptr, nullptr, nullptr), "options");
  check_null(scree_pca_scores(nullptr, x, out), "pca");
  check_null(scree_pca_reconstruct(nullptr, x, out), "pca");
  check_null(scree_pca_distances(nullptr, x, out, nullptr), "pca");
  check_null(scree_pca_get(nullptr, SCREE_PCA_MEAN, &view), "pca");
  check_null(scree_ridge_predict(nullptr, x, out), "ridge");
  check_null(scree_ridge_predict_se(nullptr, x, out), "ridge");
  check_null(scree_ridge_get(nullptr, SCREE_RIDGE_COEF, &view), "ridge");
  check_null(scree_ridge_path(x, calls.y, nullptr, nullptr, Array::output(3, 1), nullptr, nullptr), "lambdas");
  check_null(scree_stream_add(nullptr, x, calls.y, nullptr), "stream");
  check_null(scree_stream_merge(nullptr, calls.stream), "into");
  check_null(scree_stream_merge(calls.stream, nullptr), "from");
  check_null(scree_stream_shape(nullptr, nullptr, nullptr, nullptr), "stream");
  check_not_made<scree_pca>([](auto made) { return scree_pca_truncate(nullptr, 1, 0, made); }, SCREE_ERROR_NULL,
                            {"pca"});
  check_not_made<scree_pca>([](auto made) { return scree_pca_copy(nullptr, made); }, SCREE_ERROR_NULL, {"pca"});
  check_not_made<scree_pca>([](auto made) { return scree_stream_pca(nullptr, 1, 0, nullptr, made); }, SCREE_ERROR_NULL,
                            {"stream"});
  check_not_made<scree_ridge>([&](auto made) { return scree_ridge_fit(x, nullptr, 1, nullptr, made); },
                              SCREE_ERROR_NULL, {"y"});
  check_not_made<scree_ridge>([](auto made) { return scree_ridge_copy(nullptr, made); }, SCREE_ERROR_NULL, {"ridge"});
  check_not_made<scree_ridge>([](auto made) { return scree_stream_ridge(nullptr, 1, nullptr, made); }, SCREE_ERROR_NULL,
                              {"stream"});
  check_not_made<scree_stream>([](auto made) { return scree_stream_copy(nullptr, made); }, SCREE_ERROR_NULL,
                               {"stream"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// A malformed sparse matrix is refused, with the place of the fault, by every call that reads x.
#include <vector>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(data)
BOOST_AUTO_TEST_SUITE(sparse_structure)

constexpr Index order = 4;

// Valid as it stands.
struct Parts {
  Matrix offsets = column({0, 2, 2, 5, 6});
  Matrix indices = column({0, 3, 1, 2, 3, 0});
  Matrix values = column({1, 2, 3, 4, 5, 6});
  Index origin = 0;
  std::function<void(scree_sparse &, scree_array &)> alter = [](scree_sparse &, scree_array &) {};
};

static void check_everywhere(const Parts &given, scree_status want, Words words, Where where = Where::current()) {
  const Problem problem = ordinary({order, order}, f64);
  const Array y = problem.y;
  const Pca pca = fit_pca(problem.x, 2);
  const Ridge ridge = fit_ridge(problem.x, y, 1, {{SCREE_OPT_STATISTICS, 1}});
  const std::vector<std::function<void(const scree_array *)>> calls{
      [](auto x) { require(scree_svd(x, nullptr, nullptr, Array::output(2, 1), nullptr)); },
      [](auto x) { require(scree_select_columns(x, 0, nullptr, Array::output(order, 1, SCREE_I32))); },
      [](auto x) { Pca(scree_pca_fit, x, 2, 0, nullptr); },
      [&](auto x) { require(scree_pca_scores(pca, x, Array::output(order, 2))); },
      [&](auto x) { require(scree_pca_distances(pca, x, Array::output(order, 1), nullptr)); },
      [&](auto x) { Ridge(scree_ridge_fit, x, y, 1, nullptr); },
      [&](auto x) { Ridge(scree_ridge_cv, x, y, nullptr, nullptr); },
      [&](auto x) { require(scree_ridge_predict(ridge, x, Array::output(order, 1))); },
      [&](auto x) { require(scree_ridge_predict_se(ridge, x, Array::output(order, 1))); },
      [](auto x) { require(scree_stream_add(Stream(order, 0), x, nullptr, nullptr)); }};
  const Array offsets = given.offsets.as(SCREE_I64);
  const Array indices = given.indices.as(SCREE_I64);
  const Array values = given.values;
  for (const std::int32_t kind : {SCREE_CSR, SCREE_CSC}) {
    scree_sparse parts{offsets.view(), indices.view(), values.view(), given.origin};
    scree_array x = scree_strided(&parts, kind, order, order, 0, 0);
    given.alter(parts, x);
    for (std::size_t call = 0; call < calls.size(); ++call) {
      const Given which(kind == SCREE_CSR ? "CSR, call" : "CSC, call", call);
      check_refused([&] { calls[call](&x); }, want, words, where);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_unaltered_parts_are_accepted) {
  check_everywhere({}, SCREE_OK, {});
  check_everywhere({.offsets = Parts().offsets + 1, .indices = Parts().indices + 1, .origin = 1}, SCREE_OK, {});
}

BOOST_AUTO_TEST_CASE(bad_offsets_are_refused) {
  check_everywhere({.offsets = column({0, 2, 1, 5, 6})}, SCREE_ERROR_VALUE, {"offsets", "2"});
  check_everywhere({.offsets = column({0, 2, 2, 5, 7})}, SCREE_ERROR_VALUE, {"offsets", "7"});
  check_everywhere({.offsets = column({0, 2, 9e18, 5, 6})}, SCREE_ERROR_VALUE, {"offsets"});
  check_everywhere({.offsets = column({-1, 2, 2, 5, 6})}, SCREE_ERROR_VALUE, {"offsets", "-1"});
  check_everywhere({.offsets = column({0, 2, 2, 6})}, SCREE_ERROR_SHAPE, {"offsets", "4", "5"});
  check_everywhere({.indices = Parts().indices + 1, .origin = 1}, SCREE_ERROR_VALUE, {"offsets", "0"});
  check_everywhere({.origin = 2}, SCREE_ERROR_VALUE, {"origin", "2"});
}

BOOST_AUTO_TEST_CASE(bad_indices_and_values_are_refused) {
  check_everywhere({.indices = column({0, 3, 1, 2, 3, 4})}, SCREE_ERROR_VALUE, {"indices", "4", "5"});
  check_everywhere({.indices = column({0, 3, -1, 2, 3, 0})}, SCREE_ERROR_VALUE, {"indices", "-1", "2"});
  check_everywhere({.indices = column({0, 3, 0x1p32 + 1, 2, 3, 0})}, SCREE_ERROR_VALUE, {"indices", "4294967297"});
  check_everywhere({.offsets = Parts().offsets + 1, .origin = 1}, SCREE_ERROR_VALUE, {"indices", "0"});
  check_everywhere({.values = column({1, 2, 3, 4, 5})}, SCREE_ERROR_SHAPE, {"values", "5", "6"});
  check_everywhere({.values = column({1, 2, 3, not_a_number, 5, 6})}, SCREE_ERROR_NOT_FINITE,
                   {"NaN", "row 2", "column 2"});
  check_everywhere({.values = column({infinity, 2, 3, 4, 5, 6})}, SCREE_ERROR_NOT_FINITE, {"row 0", "column 0"});
}

BOOST_AUTO_TEST_CASE(bad_descriptions_are_refused) {
  check_everywhere({.alter = [](auto &, auto &x) { x.data = nullptr; }}, SCREE_ERROR_NULL, {});
  check_everywhere({.alter = [](auto &, auto &x) { x.row_stride = 1; }}, SCREE_ERROR_VALUE, {"stride"});
  check_everywhere({.alter = [](auto &parts, auto &) { parts.indices.data = nullptr; }}, SCREE_ERROR_NULL, {"indices"});
  check_everywhere({.alter = [](auto &parts, auto &) { parts.offsets.type = SCREE_F64; }}, SCREE_ERROR_TYPE,
                   {"offsets"});
  check_everywhere({.alter = [](auto &parts, auto &) { parts.indices.type = SCREE_U16; }}, SCREE_ERROR_TYPE,
                   {"indices"});
  check_everywhere({.alter = [](auto &parts, auto &x) { parts.values = x; }}, SCREE_ERROR_TYPE, {"values"});
  check_everywhere({.alter = [](auto &parts, auto &x) { parts.offsets = x; }}, SCREE_ERROR_TYPE, {"offsets"});
}

BOOST_AUTO_TEST_CASE(only_x_may_be_sparse) {
  const Problem problem = ordinary({order, 2}, f64);
  const Array x = problem.x;
  const Array sparse_x(problem.x, SparseForm{});
  const Array sparse_y(problem.y, SparseForm{});
  const Pca pca = fit_pca(x);
  check_refused(scree_pca_scores(pca, x, sparse_x), SCREE_ERROR_TYPE, {"scores"});
  check_refused(scree_pca_reconstruct(pca, x, sparse_x), SCREE_ERROR_TYPE, {"x"});
  check_refused([&] { fit_ridge(x, sparse_y, 1); }, SCREE_ERROR_TYPE, {"y"});
  check_refused(scree_options_set_array(Options(), SCREE_OPT_WEIGHTS, sparse_y), SCREE_ERROR_TYPE, {"WEIGHTS"});
}

BOOST_AUTO_TEST_CASE(an_output_may_not_lie_on_the_values) {
  const Matrix dense = ordinary({order, 2}, f64).x;
  const Array x(dense, SparseForm{});
  const scree_array scores =
      scree_rows_f64(static_cast<double *>(static_cast<scree_sparse *>(x->data)->values.data), order, 2);
  check_refused(scree_pca_scores(fit_pca(dense), x, &scores), SCREE_ERROR_OVERLAP, {"scores"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

// Files of format version 1, which every later release must load. They are never made again.
#include <string>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(io)
BOOST_AUTO_TEST_SUITE(fixtures)

static std::string path_of(const char *name) { return std::string(SCREE_FIXTURES) + '/' + name; }

// What each file was made from.
static Problem source() {
  return {.x = {{2, 9, -1}, {4, 3, 0}, {7, 8, 5}, {1, 1, 2}, {6, 2, -3}, {3, 7, 4}, {8, 5, 1}},
          .y = {{5, 1}, {4, -2}, {13, 0}, {1, 3}, {3, -6}, {9, 4}, {11, -3}},
          .weights = column({1, 2, 1, 0.5, 1, 3, 1}),
          .scale = true};
}

// Two whitened components, with the whole curve.
BOOST_AUTO_TEST_CASE(a_pca_model) {
  const Problem problem = source();
  const Pca pca(scree_pca_load, path_of("pca-v1.scree").c_str());
  const Matrix u = reference_svd(problem.prepared()).u.left(2);
  check_pca(pca, problem, 2, f64);
  check_near(pca.scores(problem.x), u / root(problem.weights) * std::sqrt(problem.divisor()), f64.vector);
  check_equal(pca[SCREE_PCA_CUMULATIVE].rows(), 3);
}

// Leave-one-out over three lambdas, with statistics and leverages.
BOOST_AUTO_TEST_CASE(a_ridge_model) {
  const Problem problem = source();
  const Matrix grid = column({8, 0.125, 1});
  const Settings settings = problem.settings() + Setting{SCREE_OPT_STATISTICS, 1} + Setting{SCREE_OPT_LEVERAGE, 1};
  const Ridge ridge(scree_ridge_load, path_of("ridge-v1.scree").c_str());
  const Ridge fresh = fit_ridge_cv(problem.x, problem.y, grid, settings);
  check_line(ridge, reference_ridge(problem, fresh[SCREE_RIDGE_LAMBDA][0]), problem, f64);
  for (std::int32_t field = SCREE_RIDGE_COEF; field <= SCREE_RIDGE_LOO_RESIDUALS; ++field) {
    check_near(ridge[field], fresh[field], f64.ridge);
  }
  check_near(ridge.predict(problem.x), fresh.predict(problem.x), f64.ridge);
  check_near(ridge.predict_se(problem.x), fresh.predict_se(problem.x), f64.ridge);
}

// The first five rows.
BOOST_AUTO_TEST_CASE(a_stream) {
  const Problem problem = source();
  Stream stream(scree_stream_load, path_of("stream-v1.scree").c_str());
  check_equal(stream.rows(), 5);
  stream.add(problem.x.rows_from(5), problem.y.rows_from(5), problem.weights.rows_from(5));
  check_pca(stream.pca(0, 0, {{SCREE_OPT_SCALE, 1}}), problem, 3, f64);
  check_line(stream.ridge(1, {{SCREE_OPT_SCALE, 1}}), reference_ridge(problem, 1), problem, f64);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

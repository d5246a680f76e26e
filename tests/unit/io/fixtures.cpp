// Files of each format version, which every later release must load. They are never made again.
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

static Problem masked_source() {
  Problem problem = source();
  problem.column_weights = column({2, 0, 0.5});
  return problem;
}

// Two whitened components.
BOOST_AUTO_TEST_CASE(a_pca_model_of_version_2) {
  const Problem problem = masked_source();
  const Pca pca(scree_pca_load, path_of("pca-v2.scree").c_str());
  const Matrix u = reference_svd(problem.prepared()).u.left(2);
  check_pca(pca, problem, 2, f64);
  check_near(magnitudes(pca.scores(problem.x)), magnitudes(u) / root(problem.weights) * std::sqrt(problem.divisor()),
             f64.vector);
}

// Three folds over three lambdas, with every optional field.
BOOST_AUTO_TEST_CASE(a_ridge_model_of_version_2) {
  const Problem problem = masked_source();
  const Settings settings =
      problem.settings() + Settings{{SCREE_OPT_FOLDS, column({0, 1, 2, 0, 1, 2, 0}).as(SCREE_I32)},
                                    {SCREE_OPT_STATISTICS, 1},
                                    {SCREE_OPT_LEVERAGE, 1},
                                    {SCREE_OPT_CV_PREDICTIONS, 1}};
  const Ridge ridge(scree_ridge_load, path_of("ridge-v2.scree").c_str());
  const Ridge fresh = fit_ridge_cv(problem.x, problem.y, column({8, 0.125, 1}), settings);
  check_line(ridge, reference_ridge(problem, fresh[SCREE_RIDGE_LAMBDA][0]), problem, f64);
  for (const auto &[field, values] : fields_of(fresh)) {
    if (field != route_taken) check_near(ridge[field], values, f64.ridge);
  }
  check_near(ridge.predict_se(problem.x), fresh.predict_se(problem.x), f64.ridge);
}

// The first five rows: as they are, 400 times over with that much less weight, and limited to two directions.
BOOST_AUTO_TEST_CASE(streams_of_version_2) {
  Problem problem = masked_source();
  problem.scale = false;
  for (const char *name : {"short-stream-v2.scree", "long-stream-v2.scree"}) {
    const Given given(name);
    Stream stream(scree_stream_load, path_of(name).c_str());
    stream.add(problem.x.rows_from(5), problem.y.rows_from(5), problem.weights.rows_from(5));
    check_line(stream.ridge(1), reference_ridge(problem, 1), problem, f64);
  }
  Stream limited(scree_stream_load, path_of("limited-stream-v2.scree").c_str());
  limited.add(problem.x.rows_from(5), {}, problem.weights.rows_from(5));
  const Pca pca = limited.pca(2);
  check_pca(pca, problem, 2, f64);
  check_near(limited.scores(pca), pca.scores(problem.x), f64.vector);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

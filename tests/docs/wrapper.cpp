// scree.hpp: each argument and option reaches the right place, objects own their handles, and failures are thrown.
#define BOOST_TEST_MODULE wrapper
#include "wrapper.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>

namespace {

template <class Object>
void check_saving(const Object &object) {
  const std::vector<std::byte> bytes = object.to_bytes();
  const std::string path = "wrapper-test.scree";
  object.save(path);
  BOOST_CHECK(Object::load(path).to_bytes() == bytes);
  BOOST_CHECK(Object::from_bytes(bytes.data(), bytes.size()).to_bytes() == bytes);
  BOOST_CHECK(Object::copy_of(object.handle()).to_bytes() == bytes);
  std::filesystem::remove(path);
  BOOST_TEST(status_of([&] { return Object::load(path); }) == SCREE_ERROR_IO);
  BOOST_TEST(status_of([&] { return Object::from_bytes(bytes.data(), bytes.size() - 1); }) == SCREE_ERROR_FORMAT);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cxx, Flowers, *boost::unit_test::tolerance(1e-9))

BOOST_AUTO_TEST_CASE(svd_and_selection) {
  const std::vector<int32_t> entries{0, 3, 0, 4, 0, 0};
  const View a = scree::columns(entries.data(), 3, 2);
  const auto [u, s, vt] = scree::svd(a);
  BOOST_CHECK_SMALL(distance(s, Values{4, 3}), 1e-14);
  BOOST_TEST(u(1, 1) == 1.0);
  BOOST_TEST(vt(0, 1) == 1.0);
  BOOST_TEST(scree::svd(a, 1).u.cols() == 1);

  std::vector<float> first(1);
  scree::svd(a, {}, first, {});
  BOOST_TEST(first[0] == 4.0F);
  BOOST_TEST(scree::select_rank(s, 3, 2, SCREE_RULE_VARIANCE, 0.6) == 1);
  BOOST_TEST(scree::select_rank(s, 3, 2, SCREE_RULE_SINGULAR_SUM, 0.6) == 2);
  BOOST_TEST(scree::select_columns(a, 4) == (std::vector<int32_t>{0, 1}));
}

BOOST_AUTO_TEST_CASE(pca_calls) {
  const Pca all = Pca::fit(x);
  const scree::Matrix scores = all.scores(x);
  BOOST_CHECK_SMALL(distance(all.reconstruct(scores), x), 1e-10);
  BOOST_TEST(all.variance()(0) == std::pow(all.singular_values()(0), 2) / 149);
  BOOST_TEST(all.variance_ratio()(0) == all.variance()(0) / all.get(SCREE_PCA_TOTAL_VARIANCE)(0));

  const Pca two = all.truncate(2);
  const auto [t2, q] = two.distances(x);
  BOOST_TEST(std::accumulate(t2.values().begin(), t2.values().end(), 0.0) == 2.0 * 149);
  BOOST_TEST(q(0) == scores(0, 2) * scores(0, 2));
  BOOST_TEST(all.truncate(0, 0.5).size() == 1);
  check_saving(two);
}

BOOST_AUTO_TEST_CASE(pca_options) {
  const Pca plain = Pca::fit(x, 1);
  BOOST_TEST(Pca::fit(x, 1, 0, {.center = false}).get(SCREE_PCA_MEAN)(0) == 0.0);
  BOOST_TEST(Pca::fit(x, 1, 0, {.scale = true}).get(SCREE_PCA_TOTAL_VARIANCE)(0) == 3.0);
  BOOST_TEST(Pca::fit(x, 1, 0, {.whiten = true}).scores(x)(0) == plain.scores(x)(0) / std::sqrt(plain.variance()(0)));
  BOOST_TEST(Pca::fit(x, 1, 0, {.solver = SCREE_SOLVER_GESDD, .threads = 2}).route() == SCREE_ROUTE_GESDD);
  BOOST_TEST(Pca::fit(x, 1, 0, {.curve = true}).get(SCREE_PCA_CUMULATIVE).rows == 3);
  BOOST_TEST(Pca::fit(x, 0, 0.9).size() == 1);
  BOOST_TEST(Pca::fit(x, 0, 0.9, {.rule = SCREE_RULE_SINGULAR_SUM}).size() == 2);

  Values first_two(IRIS_ROWS);
  first_two[0] = first_two[1] = 1;
  BOOST_TEST(Pca::fit(x, 1, 0, {.weights = first_two}).get(SCREE_PCA_MEAN)(0) == (x(0) + x(1)) / 2);
}

BOOST_AUTO_TEST_CASE(ridge_calls) {
  // sum(x^2) = 2 and sum(x y) = 4 about the means (2, 5), so beta = 4 / (2 + lambda).
  const Values u{1, 2, 3};
  const Values v{3, 5, 7};
  const Ridge line = Ridge::fit(u, v, 2, {.statistics = true});
  BOOST_TEST(line.coef()(0) == 1.0);
  BOOST_TEST(line.intercept() == 3.0);
  BOOST_TEST(line.df() == 0.5);
  BOOST_TEST(line.predict(Values{10})(0) == 13.0);
  BOOST_TEST(line.predict_se(Values{0})(0) == line.get(SCREE_RIDGE_INTERCEPT_SE)(0));
  BOOST_TEST(line.route() == scree_ridge_route(line.handle()));
  check_saving(line);

  const auto [coef, intercept, df] = Ridge::path(u, v, Values{2, 6});
  BOOST_TEST(coef(0, 1) == 0.5);
  BOOST_TEST(intercept(0, 1) == 4.0);
  BOOST_TEST(df(1) == 0.25);

  BOOST_TEST(Ridge::fit(u, v, 2, {.penalty = Values{3}}).coef()(0) == 0.5);
  BOOST_TEST(Ridge::fit(u, v, 0, {.lambdas = Values{6}}).coef()(0) == 0.5);
  BOOST_TEST(Ridge::fit(u, v, 0, {.df = 0.25}).lambda() == 6.0);
  BOOST_TEST(Ridge::fit(u, v, 2, {.leverage = true}).get(SCREE_RIDGE_LEVERAGE)(1) == 1.0 / 3);
  BOOST_TEST(Ridge::fit(x, y, 0, {.components = 2}).df() == 2.0);
}

BOOST_AUTO_TEST_CASE(cross_validation) {
  const auto errors = [&](const scree::Options &options) {
    return Ridge::cv(x, y, grid, options).get(SCREE_RIDGE_CV_ERROR);
  };
  std::vector<int64_t> own_fold(IRIS_ROWS);
  std::iota(own_fold.begin(), own_fold.end(), 0);
  BOOST_CHECK_SMALL(distance(errors({.folds = own_fold}), errors({})), 1e-10);
  BOOST_CHECK_SMALL(distance(errors({.fold_count = IRIS_ROWS}), errors({})), 1e-10);
  BOOST_TEST(distance(errors({.cv = SCREE_CV_GCV}), errors({})) > 1e-6);
  BOOST_TEST(distance(errors({.fold_count = 5, .seed = 1}), errors({.fold_count = 5})) > 1e-6);

  const View sepals = scree::strided(iris, IRIS_ROWS, 2, IRIS_COLS, 1);
  const Ridge each = Ridge::cv(y, sepals, {}, {.per_target = true});
  BOOST_TEST(each.lambda(0) < each.lambda(1));
}

BOOST_AUTO_TEST_CASE(choosing_among_fits) {
  const Values steps{0.1, 1, 3, 10, 100};
  const Ridge best = Ridge::cv(x, y, steps, {.cv_predictions = true});
  const Ridge refitted = Ridge::fit(x, y, best.lambda(), {.leverage = true});
  BOOST_TEST(best.get(SCREE_RIDGE_CV_PREDICTIONS)(7) == y(7) - refitted.get(SCREE_RIDGE_LOO_RESIDUALS)(7));
  BOOST_TEST(Ridge::cv(x, y, steps, {.one_se = true}).lambda() > best.lambda());

  const Ridge forward = Ridge::cv(x, y, steps, {.cv = SCREE_CV_FORWARD, .fold_count = 3, .cv_predictions = true});
  const auto is_nan = [](double value) { return std::isnan(value); };
  BOOST_TEST(std::ranges::count_if(forward.get(SCREE_RIDGE_CV_PREDICTIONS), is_nan) == 50);

  const Ridge chosen = Ridge::cv(x, y, {}, {.components = 3, .choose_components = true});
  BOOST_TEST(chosen.get(SCREE_RIDGE_COMPONENTS)(0) == 3.0);
}

BOOST_AUTO_TEST_CASE(column_weights) {
  const View sepals = scree::strided(iris, IRIS_ROWS, 2, IRIS_COLS, 1);
  const Pca masked = Pca::fit(x, 2, 0, {.column_weights = {4, 4, 0}});
  BOOST_TEST(masked.singular_values()(1) == 2 * Pca::fit(sepals).singular_values()(1));
  BOOST_TEST(masked.components()(0, 2) == 0.0);
}

BOOST_AUTO_TEST_CASE(memory_and_the_spectrum) {
  Values entries(size_t{200} * 100);
  for (size_t i = 0; i < entries.size(); ++i) entries[i] = std::sin(static_cast<double>(i * i));
  const View table = scree::columns(entries.data(), 200, 100);
  const View target = scree::columns(entries.data(), 200, 1);
  const Ridge plain = Ridge::fit(table, target, 1);
  const Ridge lean = Ridge::fit(table, target, 1, {.spectrum = false});
  const Ridge explained = plain.with_spectrum({.threads = 1});
  BOOST_TEST(std::max(lean.memory(), explained.memory()) < plain.memory() / 4);
  BOOST_TEST(explained.df() == Ridge::cv(table, target, {1}).df());
  BOOST_TEST(status_of([&] { return lean.df(); }) == SCREE_ERROR_VALUE);
  BOOST_TEST(Pca::fit(table, 10).memory() >= 8 * 10 * 100);
}

BOOST_AUTO_TEST_CASE(a_limited_stream) {
  Stream limited(3, 0, {.components = 3});
  for (int64_t i = 0; i < IRIS_ROWS; ++i) limited.add(scree::rows(iris + (i * IRIS_COLS), 1, 3));
  BOOST_CHECK_SMALL(distance(limited.scores(limited.pca(2)), Pca::fit(x, 2).scores(x)), 1e-8);
  BOOST_TEST(limited.memory() >= 8 * IRIS_ROWS * 3);
}

BOOST_AUTO_TEST_CASE(streams) {
  Stream once(3, 1);
  once.add(x, y);
  BOOST_CHECK_SMALL(distance(once.pca(2).components(), Pca::fit(x, 2).components()), 1e-9);
  BOOST_CHECK_SMALL(distance(once.ridge(1, {.scale = true}).coef(), Ridge::fit(x, y, 1, {.scale = true}).coef()), 1e-9);
  BOOST_TEST(once.ridge_cv(grid).lambda() == Ridge::cv(x, y, grid, {.cv = SCREE_CV_GCV}).lambda());
  check_saving(once);

  Stream twice = once;
  twice.merge(once);
  Stream weighted(3, 1);
  weighted.add(x, y, Values(IRIS_ROWS, 2), {.threads = 1});
  BOOST_CHECK_SMALL(distance(twice.ridge(1).coef(), weighted.ridge(1).coef()), 1e-9);
  weighted = twice;
  weighted.add(x, y);
  BOOST_TEST(once.shape().rows == 150);
  BOOST_TEST(twice.shape().rows == 300);
  const auto [rows, features, targets] = weighted.shape();
  BOOST_CHECK(rows == 450 && features == 3 && targets == 1);
}

BOOST_AUTO_TEST_CASE(a_model_takes_options) {
  const scree::Options cancel{.progress = [](double) { return true; }};
  const Pca pca = Pca::fit(x);
  const Ridge ridge = Ridge::fit(x, y, 1, {.statistics = true});
  Stream stream(3);
  BOOST_TEST(status_of([&] { return pca.scores(x, cancel); }) == SCREE_ERROR_CANCELLED);
  BOOST_TEST(status_of([&] { return pca.distances(x, cancel); }) == SCREE_ERROR_CANCELLED);
  BOOST_TEST(status_of([&] { return ridge.predict(x, cancel); }) == SCREE_ERROR_CANCELLED);
  BOOST_TEST(status_of([&] { return ridge.predict_se(x, cancel); }) == SCREE_ERROR_CANCELLED);
  BOOST_TEST(status_of([&] { stream.merge(Stream(3), {.whiten = true}); }) == SCREE_ERROR_OPTION);
}

BOOST_AUTO_TEST_CASE(progress_reports_cancels_and_throws) {
  const auto fit_with = [&](std::function<bool(double)> progress) {
    return status_of([&] { return Pca::fit(x, 1, 0, {.progress = progress}); });
  };
  double last = 0;
  const auto record = [&](double fraction) {
    last = fraction;
    return false;
  };
  BOOST_TEST(fit_with(record) == SCREE_OK);
  BOOST_TEST(last == 1.0);
  BOOST_TEST(fit_with([](double) { return true; }) == SCREE_ERROR_CANCELLED);
  BOOST_CHECK_THROW(fit_with([](double) -> bool { throw std::domain_error("mine"); }), std::domain_error);
}

BOOST_AUTO_TEST_CASE(failures_are_thrown) {
  const auto describes = [](const scree::Error &error) {
    return std::string(error.name()) == "SCREE_ERROR_NOT_FINITE" && std::string(error.what()) == scree_last_error();
  };
  BOOST_CHECK_EXCEPTION(Pca::fit(Values{1, NAN, 3}), scree::Error, describes);
  BOOST_TEST(status_of([&] { return Ridge::fit(x, y, 1, {.whiten = true}); }) == SCREE_ERROR_OPTION);
  BOOST_TEST(status_of([&] { return Pca::fit(x, 1, 0, {.threads = -1}); }) == SCREE_ERROR_OPTION);
  BOOST_TEST(status_of([&] { return Pca::fit(x).scores(y); }) == SCREE_ERROR_SHAPE);
  BOOST_TEST(status_of([&] { return Ridge::fit(x, y, 1).lambda(1); }) == SCREE_ERROR_VALUE);
  BOOST_TEST(status_of([&] { return scree::svd(x, -1); }) == SCREE_ERROR_SHAPE);
  BOOST_TEST(status_of([&] { return scree::Matrix(INT64_MAX, 2); }) == SCREE_ERROR_TOO_LARGE);
}

BOOST_AUTO_TEST_SUITE_END()

#include <algorithm>
#include <array>
#include <vector>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(data)
BOOST_AUTO_TEST_SUITE(options)

constexpr Shape shape{12, 3};

struct Example {
  std::string_view name;
  Setting setting;
};

// A valid value for each key, other than its default.
static std::vector<Example> examples() {
  const Matrix halves = Matrix::generate(shape.rows, 1, [](Index i, Index) { return static_cast<Real>(i % 2); });
  return {{"CENTER", {SCREE_OPT_CENTER, 0}},
          {"SCALE", {SCREE_OPT_SCALE, 1}},
          {"WHITEN", {SCREE_OPT_WHITEN, 1}},
          {"WEIGHTS", {SCREE_OPT_WEIGHTS, halves + 1}},
          {"SOLVER", forced_gesdd()},
          {"THREADS", {SCREE_OPT_THREADS, 2}},
          {"CV", {SCREE_OPT_CV, SCREE_CV_GCV}},
          {"FOLDS", {SCREE_OPT_FOLDS, halves.as(SCREE_I32)}},
          {"PER_TARGET", {SCREE_OPT_PER_TARGET, 1}},
          {"COMPONENTS", {SCREE_OPT_COMPONENTS, 2}},
          {"FOLD_COUNT", {SCREE_OPT_FOLD_COUNT, 3}},
          {"SEED", {SCREE_OPT_SEED, 9}},
          {"PENALTY", {SCREE_OPT_PENALTY, column({1, 2, 3})}},
          {"LAMBDAS", {SCREE_OPT_LAMBDAS, scalar(1)}},
          {"DF", {SCREE_OPT_DF, 1.5}},
          {"RULE", {SCREE_OPT_RULE, SCREE_RULE_ELBOW}},
          {"CURVE", {SCREE_OPT_CURVE, 1}},
          {"STATISTICS", {SCREE_OPT_STATISTICS, 1}},
          {"LEVERAGE", {SCREE_OPT_LEVERAGE, 1}},
          {"COLUMN_WEIGHTS", {SCREE_OPT_COLUMN_WEIGHTS, column({1, 2, 3})}},
          {"SPLIT", {SCREE_OPT_SPLIT, SCREE_SPLIT_COLUMNS}},
          {"ONE_SE", {SCREE_OPT_ONE_SE, 1}},
          {"CV_PREDICTIONS", {SCREE_OPT_CV_PREDICTIONS, 1}},
          {"CHOOSE_COMPONENTS", {SCREE_OPT_CHOOSE_COMPONENTS, 1}},
          {"SPECTRUM", {SCREE_OPT_SPECTRUM, 0}}};
}

static void check_takes_only(Words taken, const std::function<void(const Settings &)> &call,
                             Where where = Where::current()) {
  for (const Example &example : examples()) {
    const Given given(example.name);
    const auto attempt = [&] { call({example.setting}); };
    if (example.name == "THREADS" || std::ranges::find(taken, example.name) != taken.end()) {
      check_refused(attempt, SCREE_OK, {}, where);
    } else {
      check_refused(attempt, SCREE_ERROR_OPTION, {example.name}, where);
    }
  }
}

BOOST_AUTO_TEST_CASE(each_call_refuses_the_options_that_it_would_ignore) {
  const Problem problem = ordinary(shape, f64);
  const Array x = problem.x;
  const Array y = problem.y;
  const Array grid = scalar(1);
  // An SVD never centres, so it may be told not to.
  check_takes_only({"SOLVER", "CENTER"}, [&](const Settings &settings) { svd(x, 0, settings); });
  check_refused([&] { svd(x, 0, {{SCREE_OPT_CENTER, 1}}); }, SCREE_ERROR_OPTION, {"CENTER"});
  check_takes_only({"WEIGHTS", "COLUMN_WEIGHTS"}, [&](const Settings &settings) {
    require(scree_select_columns(x, 0, Options(settings), Array::output(3, 1, SCREE_I32)));
  });
  check_takes_only({"CENTER", "SCALE", "WHITEN", "WEIGHTS", "COLUMN_WEIGHTS", "SOLVER", "RULE", "CURVE"},
                   [&](const Settings &settings) { fit_pca(x, 0, 0, settings); });
  check_takes_only({"CENTER", "SCALE", "WEIGHTS", "SOLVER", "COMPONENTS", "PENALTY", "LAMBDAS", "DF", "STATISTICS",
                    "LEVERAGE", "COLUMN_WEIGHTS", "SPECTRUM"},
                   [&](const Settings &settings) { fit_ridge(x, y, 0, settings); });
  // Alone, SEED has no folds to deal, and COMPONENTS meets leave-one-out.
  check_takes_only({"CENTER", "SCALE", "WEIGHTS", "SOLVER", "PENALTY", "STATISTICS", "LEVERAGE", "CV", "FOLDS",
                    "FOLD_COUNT", "PER_TARGET", "COLUMN_WEIGHTS", "ONE_SE", "CV_PREDICTIONS", "CHOOSE_COMPONENTS"},
                   [&](const Settings &settings) { fit_ridge_cv(x, y, scalar(1), settings); });
  check_takes_only({"CENTER", "SCALE", "WEIGHTS", "SOLVER", "COMPONENTS", "PENALTY", "COLUMN_WEIGHTS"},
                   [&](const Settings &settings) {
                     require(scree_ridge_path(x, y, grid, Options(settings), Array::output(3, 1), nullptr, nullptr));
                   });
  check_takes_only({}, [&](const Settings &settings) {
    require(scree_pca_scores_with(fit_pca(x), x, Array::output(shape.rows, 3), Options(settings)));
  });
  check_takes_only({}, [&](const Settings &settings) {
    require(scree_ridge_predict_with(fit_ridge(x, y, 1), x, Array::output(shape.rows, 1), Options(settings)));
  });
}

BOOST_AUTO_TEST_CASE(each_stream_call_refuses_the_options_that_it_would_ignore) {
  const Problem problem = ordinary(shape, f64);
  const Stream stream(3, 1);
  check_takes_only({"COLUMN_WEIGHTS", "COMPONENTS"}, [](const Settings &settings) { Stream(3, 0, Options(settings)); });
  check_takes_only(
      {}, [&](const Settings &settings) { require(scree_stream_merge_with(stream, Stream(3, 1), Options(settings))); });
  check_takes_only({}, [&](const Settings &settings) {
    require(scree_stream_add_with(stream, Array(problem.x), Array(problem.y), nullptr, Options(settings)));
  });
  check_takes_only({"CENTER", "SCALE", "WHITEN", "RULE", "CURVE", "COLUMN_WEIGHTS"},
                   [&](const Settings &settings) { std::ignore = stream.pca(0, 0, settings); });
  check_takes_only(
      {"CENTER", "SCALE", "COMPONENTS", "PENALTY", "LAMBDAS", "DF", "STATISTICS", "SPECTRUM", "COLUMN_WEIGHTS"},
      [&](const Settings &settings) { std::ignore = stream.ridge(0, settings); });
  check_takes_only({"CENTER", "SCALE", "COMPONENTS", "PENALTY", "STATISTICS", "CV", "PER_TARGET", "COLUMN_WEIGHTS",
                    "CHOOSE_COMPONENTS"},
                   [&](const Settings &settings) {
                     std::ignore = Ridge(scree_stream_ridge_cv, stream, nullptr, Options(settings));
                   });
}

BOOST_AUTO_TEST_CASE(each_key_takes_one_kind_of_value) {
  const Options options;
  const Array vector = column({1, 2}).as(SCREE_I32);
  for (const auto &[name, setting] : examples()) {
    const auto &[key, value] = setting;
    if (value.index() != 0) check_refused(scree_options_set_int(options, key, 1), SCREE_ERROR_OPTION, {name});
    if (value.index() != 1) check_refused(scree_options_set_real(options, key, 1), SCREE_ERROR_OPTION, {name});
    if (value.index() != 2) check_refused(scree_options_set_array(options, key, vector), SCREE_ERROR_OPTION, {name});
  }
  check_refused(scree_options_set_int(options, 0, 1), SCREE_ERROR_OPTION, {"0"});
  check_refused(scree_options_set_real(options, 999, 1), SCREE_ERROR_OPTION, {"999"});
  check_refused(scree_options_set_array(options, -5, vector), SCREE_ERROR_OPTION, {"-5"});
}

BOOST_AUTO_TEST_CASE(values_out_of_range_are_refused_and_not_kept) {
  const Options options;
  check_refused(scree_options_set_int(options, SCREE_OPT_CENTER, 2), SCREE_ERROR_OPTION, {"CENTER", "2"});
  check_refused(scree_options_set_int(options, SCREE_OPT_SCALE, Index{1} << 32U), SCREE_ERROR_OPTION, {"4294967296"});
  check_refused(scree_options_set_int(options, SCREE_OPT_SOLVER, 7), SCREE_ERROR_OPTION, {"SOLVER", "7"});
  check_refused(scree_options_set_int(options, SCREE_OPT_THREADS, -1), SCREE_ERROR_OPTION, {"THREADS", "-1"});
  check_refused(scree_options_set_int(options, SCREE_OPT_CV, 4), SCREE_ERROR_OPTION, {"CV", "4"});
  check_refused(scree_options_set_int(options, SCREE_OPT_SPLIT, 2), SCREE_ERROR_OPTION, {"SPLIT", "2"});
  check_refused(scree_options_set_int(options, SCREE_OPT_COMPONENTS, 0), SCREE_ERROR_OPTION, {"COMPONENTS", "0"});
  check_refused(scree_options_set_int(options, SCREE_OPT_FOLD_COUNT, 1), SCREE_ERROR_OPTION, {"FOLD_COUNT", "1"});
  check_refused(scree_options_set_int(options, SCREE_OPT_RULE, 5), SCREE_ERROR_OPTION, {"RULE", "5"});
  for (const double df : {0.0, -1.0, infinity, not_a_number}) {
    check_refused(scree_options_set_real(options, SCREE_OPT_DF, df), SCREE_ERROR_OPTION, {"DF"});
  }
  check_refused(scree_options_set_array(options, SCREE_OPT_FOLDS, Array(column({0, 1}))), SCREE_ERROR_TYPE, {"FOLDS"});
  check_refused(scree_options_set_array(options, SCREE_OPT_WEIGHTS, Array(identity(2))), SCREE_ERROR_SHAPE,
                {"WEIGHTS"});
  const Problem problem = ordinary(shape, f64);
  check_pca(Pca(scree_pca_fit, Array(problem.x), 2, 0, options), problem, 2, f64);
}

BOOST_AUTO_TEST_CASE(bad_arrays_are_refused_with_the_entry) {
  const Problem problem = ordinary({4, 3}, f64);
  const auto fitting = [&](std::int32_t key, const Matrix &value) {
    return [=, &problem] { fit_ridge(problem.x, problem.y, 0, {{key, value}}); };
  };
  check_refused(fitting(SCREE_OPT_WEIGHTS, column({1, 1, 1, -0.5})), SCREE_ERROR_VALUE, {"weights", "-0.5", "row 3"});
  check_refused(fitting(SCREE_OPT_WEIGHTS, column({1, 1, not_a_number, 1})), SCREE_ERROR_NOT_FINITE,
                {"weights", "row 2"});
  check_refused(fitting(SCREE_OPT_WEIGHTS, column({0, 0, 0, 0})), SCREE_ERROR_VALUE, {"weights", "zero"});
  check_refused(fitting(SCREE_OPT_WEIGHTS, column({1, 1, 1})), SCREE_ERROR_SHAPE, {"weights", "3", "4"});
  check_refused(fitting(SCREE_OPT_PENALTY, column({1, -7, 1})), SCREE_ERROR_VALUE, {"PENALTY", "-7"});
  check_refused(fitting(SCREE_OPT_PENALTY, column({1, 1})), SCREE_ERROR_SHAPE, {"PENALTY", "2", "3"});
  check_refused(fitting(SCREE_OPT_LAMBDAS, scalar(-7)), SCREE_ERROR_VALUE, {"LAMBDAS", "-7"});
  check_refused(fitting(SCREE_OPT_LAMBDAS, column({1, 1})), SCREE_ERROR_SHAPE, {"LAMBDAS", "2", "1"});
}

BOOST_AUTO_TEST_CASE(the_documented_defaults_change_nothing) {
  const Array x = ordinary({3000, 4}, f64).x;
  const Settings defaults{{SCREE_OPT_CENTER, 1},  {SCREE_OPT_SCALE, 0},
                          {SCREE_OPT_WHITEN, 0},  {SCREE_OPT_SOLVER, SCREE_SOLVER_AUTO},
                          {SCREE_OPT_THREADS, 0}, {SCREE_OPT_RULE, SCREE_RULE_VARIANCE},
                          {SCREE_OPT_CURVE, 0}};
  check(to_bytes(fit_pca(x, 0, 0.9, defaults)) == to_bytes(Pca(scree_pca_fit, x, 0, 0.9, nullptr)),
        "the models are the same");
}

BOOST_AUTO_TEST_CASE(an_option_that_is_unset_is_back_at_its_default) {
  const Problem problem = ordinary(shape, f64);
  const Array x = problem.x;
  const Array y = problem.y;
  const Options options;
  require(scree_options_unset(options, SCREE_OPT_SCALE));
  for (const auto &[name, setting] : examples()) {
    const Given given(name);
    const Options set_once({setting});
    require(scree_options_unset(set_once, setting.first));
    check(to_bytes(Ridge(scree_ridge_cv, x, y, nullptr, set_once)) == to_bytes(fit_ridge_cv(x, y)),
          "the models are the same");
    check_equal(Pca(scree_pca_fit, x, 0, 0, set_once).count(), 3);
  }
  check_refused(scree_options_unset(options, 999), SCREE_ERROR_OPTION, {"999"});
  check_refused(scree_options_unset(nullptr, SCREE_OPT_SCALE), SCREE_ERROR_NULL, {"options"});
}

BOOST_AUTO_TEST_CASE(lambda_is_given_in_one_way_only) {
  const Problem problem = ordinary(shape, f64);
  const Setting df{SCREE_OPT_DF, 2.0};
  const Setting lambdas{SCREE_OPT_LAMBDAS, scalar(1)};
  check_refused([&] { fit_ridge(problem.x, problem.y, 3, {df}); }, SCREE_ERROR_OPTION, {"DF"});
  check_refused([&] { fit_ridge(problem.x, problem.y, 3, {lambdas}); }, SCREE_ERROR_OPTION, {"LAMBDAS"});
  check_refused([&] { fit_ridge(problem.x, problem.y, 0, {df, lambdas}); }, SCREE_ERROR_OPTION, {"DF", "LAMBDAS"});
}

BOOST_AUTO_TEST_CASE(arrays_are_copied_and_the_last_value_counts) {
  const Problem problem{.x = ordinary({4, 2}, f64).x, .weights = column({1, 2, 3, 4})};
  const Options options({{SCREE_OPT_SCALE, 1}, {SCREE_OPT_SCALE, 0}, {SCREE_OPT_WEIGHTS, scalar(1)}});
  std::array<float, 4> weights{4, 3, 2, 1};
  const scree_array backwards = scree_strided(&weights[3], SCREE_F32, 4, 1, -1, 1);
  require(scree_options_set_array(options, SCREE_OPT_WEIGHTS, &backwards));
  weights.fill(-1);
  check_pca(Pca(scree_pca_fit, Array(problem.x), 0, 0, options), problem, 2, f64);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

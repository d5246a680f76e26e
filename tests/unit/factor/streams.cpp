#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(factor)
BOOST_AUTO_TEST_SUITE(streams)

static Stream stream_of(const Problem &problem, Index batch = 0) {
  Stream stream(problem.x.cols(), problem.y.cols());
  stream.add(problem.x, problem.y, problem.weights, batch);
  return stream;
}

// A stream has had its weights already.
static Settings fit_settings(Problem problem) {
  problem.weights = {};
  return problem.settings();
}

static void check_stream(const Stream &stream, const Problem &problem, const Precision &real,
                         Where where = Where::current()) {
  const Index k = std::min(problem.x.rows(), problem.x.cols());
  check_pca(stream.pca(0, 0, fit_settings(problem)), problem, k, real, where);
  check_line(stream.ridge(0.5, fit_settings(problem)), reference_ridge(problem, 0.5), problem, real, where);
}

TYPED_TEST(the_batch_size_does_not_matter) {
  const Problem problem = ordinary({5003, 6}, real, 2);
  for (const Index batch : {1, 2, 5, 64, 1000, 5002, 5003}) {
    const Given given("batch", static_cast<Real>(batch));
    const Stream stream = stream_of(problem, batch);
    check_equal(stream.rows(), 5003);
    check_stream(stream, problem, real);
  }
}

TYPED_TEST(centring_scaling_and_weights_are_chosen_as_in_a_plain_fit) {
  for (const Shape shape : {Shape{700, 5}, {6, 15}}) {
    for (const Problem &problem : variations(ordinary(shape, real, 2)))
      check_stream(stream_of(problem, 4), problem, real);
  }
}

BOOST_AUTO_TEST_CASE(batches_may_differ_in_type_and_layout) {
  const Problem problem{.x = (ordinary({60, 4}, f64).x * 50).as(SCREE_I32), .y = ordinary({60, 1}, f32).x};
  const Stream stream(4, 1);
  Index first = 0;
  for (const Layout layout : all_layouts) {
    const auto type = static_cast<std::int32_t>(SCREE_F64 + first / 10 % 4);
    const Array x(problem.x.block(first, 0, 10, 4).as(type), layout);
    require(scree_stream_add(stream, x, Array(problem.y.block(first, 0, 10, 1), layout), nullptr));
    first += 10;
  }
  check_stream(stream, problem, f32);
}

TYPED_TEST(adding_goes_on_after_a_fit) {
  const Problem all = ordinary({90, 4}, real);
  const Problem start{.x = all.x.top(31), .y = all.y.top(31)};
  Stream stream = stream_of(start, 3);
  check_stream(stream, start, real);
  stream.add(all.x.rows_from(31), all.y.rows_from(31));
  check_stream(stream, all, real);
}

TYPED_TEST(offsets_and_drift_cost_no_digits) {
  const Index rows = 4000;
  const Matrix drift = Matrix::generate(rows, 1, [](Index i, Index) { return static_cast<Real>(i) / 100; });
  Problem problem = ordinary({rows, 4}, real);
  problem.x = real(problem.x + drift + real.pick(1e10L, 1e5L));
  for (const Index batch : {1, 333}) check_stream(stream_of(problem, batch), problem, real);
}

TYPED_TEST(small_values_survive) {
  const Problem problem{.x = real(Random().with_spectrum(2500, 7, geometric(1, real.pick(1e-12L, 1e-5L), 7)))};
  for (const Index batch : {1, 900}) check_pca(stream_of(problem, batch).pca(), problem, 7, real);
}

TYPED_TEST(any_magnitude_is_held_even_when_it_changes) {
  const Real huge = real.pick(1e200L, 1e30L);
  const Matrix x = ordinary({600, 3}, real).x;
  for (const Matrix &sized : {x * huge, x / huge, above(x / huge, x * huge), above(x * huge, x)}) {
    const Problem problem{.x = real(sized)};
    for (const Index batch : {7, 600}) check_pca(stream_of(problem, batch).pca(), problem, 3, real);
  }
}

TYPED_TEST(mixed_units_keep_their_digits) {
  Problem problem = ordinary({900, 4}, real);
  problem.x = real(problem.x * row({1e-9, 1, 1e8, 1e-3}));
  for (const double lambda : {0.0, 1e-15, 2.0}) {
    check_line(stream_of(problem, 250).ridge(lambda), exact_ridge(problem, lambda), problem, real);
  }
}

TYPED_TEST(a_constant_column_contributes_nothing) {
  Problem problem = ordinary({500, 3}, real);
  problem.x = real(beside(problem.x, Matrix::filled(500, 1, 0.7L)));
  problem.weights = Random().uniform(500, 1, 0.1, 2);
  problem.scale = true;
  check_stream(stream_of(problem, 13), problem, real);
}

TYPED_TEST(merges_in_any_order_give_the_whole) {
  Problem all = ordinary({1500, 5}, real, 2);
  all.weights = Random().uniform(1500, 1, 0.5, 2);
  const auto part = [&](Index first, Index count) {
    return stream_of({.x = all.x.block(first, 0, count, 5),
                      .y = all.y.block(first, 0, count, 2),
                      .weights = all.weights.block(first, 0, count, 1)});
  };
  const Stream tail = part(1003, 497);
  const Bytes before = to_bytes(tail);
  const Stream head = part(0, 1);
  require(scree_stream_merge(head, tail));
  require(scree_stream_merge(head, Stream(5, 2)));
  const Stream total(5, 2);
  require(scree_stream_merge(total, part(1, 2)));
  require(scree_stream_merge(total, head));
  require(scree_stream_merge(total, part(3, 1000)));
  check_equal(total.rows(), 1500);
  check_stream(total, all, real);
  check(to_bytes(tail) == before, "the source of a merge is unchanged");
}

BOOST_AUTO_TEST_CASE(merging_with_itself_doubles_the_rows_past_32_bits) {
  const Problem problem = ordinary({24, 3}, f64);
  const Stream stream = stream_of(problem);
  for (int doubling = 0; doubling < 30; ++doubling) require(scree_stream_merge(stream, stream));
  const Index copies = Index{1} << 30U;
  check_equal(stream.rows(), 24 * copies);
  const Matrix squares = squared(reference_svd(problem.prepared()).s) * copies;
  check_each(stream.pca()[SCREE_PCA_VARIANCE], squares / (24 * copies - 1), f64.value);
  check_line(stream.ridge(3.0 * copies), reference_ridge(problem, 3), problem, f64);
  check_equal(stream.pca(0, 1).count(), 3);

  const Bytes saved = to_bytes(stream);
  check_equal(Stream(scree_stream_from_bytes, saved.data(), std::ssize(saved)).rows(), 24 * copies);
}

BOOST_AUTO_TEST_CASE(a_row_count_past_64_bits_is_refused) {
  const Stream stream = stream_of(ordinary({4, 2}, f64));
  scree_status status = SCREE_OK;
  for (int doubling = 0; doubling < 64 && status == SCREE_OK; ++doubling) status = scree_stream_merge(stream, stream);
  check_refused(status, SCREE_ERROR_TOO_LARGE, {"rows"});
  check(stream.rows() > 0, "the count has not wrapped");
}

TYPED_TEST(thresholds_rules_and_whitening_match_a_plain_fit) {
  Random random;
  const Matrix x = real(random.with_spectrum(300, 12, column({90, 70, 50})) + random.normal(300, 12) * 0.5);
  const Stream stream = stream_of({.x = x}, 41);
  check_equal(stream.pca(0, 0.7).count(), 2);
  const Settings settings{{SCREE_OPT_RULE, SCREE_RULE_GAVISH_DONOHO}, {SCREE_OPT_WHITEN, 1}, {SCREE_OPT_CURVE, 1}};
  const Pca streamed = stream.pca(0, 0, settings);
  const Pca plain = fit_pca(x, 0, 0, settings);
  check_equal(streamed.count(), 3);
  check_near(streamed.scores(x), plain.scores(x), real.vector);
  check_each(streamed[SCREE_PCA_CUMULATIVE], plain[SCREE_PCA_CUMULATIVE], real.value);
}

TYPED_TEST(ridge_options_match_a_plain_fit) {
  const Problem problem = ordinary({80, 4}, real, 2);
  const Stream stream = stream_of(problem, 9);
  for (const Setting &setting : Settings{{SCREE_OPT_COMPONENTS, 2},
                                         {SCREE_OPT_PENALTY, column({0, 1, 2, 3})},
                                         {SCREE_OPT_LAMBDAS, column({1, 50})},
                                         {SCREE_OPT_DF, 2.5}}) {
    const Given given("option", setting.first);
    const Settings settings{setting, {SCREE_OPT_STATISTICS, 1}};
    const Ridge streamed = stream.ridge(0, settings);
    const Ridge plain = fit_ridge(problem.x, problem.y, 0, settings);
    for (const auto field : {SCREE_RIDGE_COEF, SCREE_RIDGE_DF, SCREE_RIDGE_R2, SCREE_RIDGE_COEF_SE}) {
      check_near(streamed[field], plain[field], real.ridge);
    }
  }
}

TYPED_TEST(gcv_matches_a_plain_fit) {
  for (const Problem &problem : variations(ordinary({45, 12}, real, 2))) {
    const Given given(problem);
    const Stream stream = stream_of(problem, 8);
    const Settings plain = problem.settings() + Setting{SCREE_OPT_CV, SCREE_CV_GCV};
    const Matrix grid = geometric(1e-2, 1e2, 5);
    const Ridge on_grid(scree_stream_ridge_cv, stream, Array(grid), Options(fit_settings(problem)));
    check_each(on_grid[SCREE_RIDGE_CV_ERROR], fit_ridge_cv(problem.x, problem.y, grid, plain)[SCREE_RIDGE_CV_ERROR],
               real.ridge);
    const Ridge searched(scree_stream_ridge_cv, stream, nullptr, Options(fit_settings(problem)));
    check_each(searched[SCREE_RIDGE_LAMBDA], fit_ridge_cv(problem.x, problem.y, {}, plain)[SCREE_RIDGE_LAMBDA], 1e-2);
  }
}

BOOST_AUTO_TEST_CASE(empty_batches_and_rows_of_no_weight_add_nothing) {
  const Problem problem = ordinary({20, 3}, f64);
  Stream stream = stream_of(problem);
  const scree_array no_x = scree_rows_f64(nullptr, 0, 3);
  const scree_array no_y = scree_rows_f64(nullptr, 0, 1);
  require(scree_stream_add(stream, &no_x, &no_y, nullptr));
  stream.add(Matrix::filled(2, 3, not_a_number), column({infinity, 1}), column({0, 0}));
  check_equal(stream.rows(), 20);
  check_stream(stream, problem, f64);
}

TYPED_TEST(a_refused_batch_leaves_no_trace) {
  Stream stream = stream_of(ordinary({37, 3}, real), 5);
  const Bytes before = to_bytes(stream);
  for (const Index rows : {1, 12, 40000}) {
    const Given given(Shape{rows, 3});
    const Problem good = ordinary({rows, 3}, real);
    const std::string last_row = std::to_string(rows - 1);
    Problem bad = good;
    bad.weights = good.row_weights();
    bad.x(rows - 1, 2) = bad.y[rows - 1] = infinity;
    bad.weights[rows - 1] = -1;
    check_refused([&] { stream.add(bad.x, good.y); }, SCREE_ERROR_NOT_FINITE, {"x", last_row});
    check_refused([&] { stream.add(good.x, bad.y); }, SCREE_ERROR_NOT_FINITE, {"y", last_row});
    check_refused([&] { stream.add(good.x, good.y, bad.weights); }, SCREE_ERROR_VALUE, {"weight", last_row});
    check_refused([&] { stream.add(good.x.left(2), good.y); }, SCREE_ERROR_SHAPE, {"x", "2", "3"});
    check_refused([&] { stream.add(good.x); }, SCREE_ERROR_NULL, {"y"});
    check(to_bytes(stream) == before, "the stream is as it was");
  }
}

BOOST_AUTO_TEST_CASE(a_copy_goes_its_own_way) {
  const Problem problem = ordinary({30, 3}, f64);
  const Stream original = stream_of({.x = problem.x.top(11), .y = problem.y.top(11)}, 1);
  Stream copy(scree_stream_copy, original);
  copy.add(problem.x.rows_from(11), problem.y.rows_from(11));
  check_equal(original.rows(), 11);
  check_stream(copy, problem, f64);
}

BOOST_AUTO_TEST_CASE(the_shape_is_reported) {
  Index features = 0;
  Index targets = 0;
  require(scree_stream_shape(Stream(7, 2), nullptr, &features, &targets));
  check_equal(features, 7);
  check_equal(targets, 2);
  check_equal(Stream(7, 2).rows(), 0);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  const Problem problem = ordinary({10, 3}, f64);
  Stream without_targets = stream_of({.x = problem.x});
  const auto creating = [](Index features, Index targets) {
    return [=](scree_stream **out) { return scree_stream_create(features, targets, out); };
  };
  check_not_made<scree_stream>(creating(0, 1), SCREE_ERROR_SHAPE, {"features", "0"});
  check_not_made<scree_stream>(creating(3, -1), SCREE_ERROR_SHAPE, {"targets", "-1"});
  check_not_made<scree_stream>(creating(Index{1} << 62U, 0), SCREE_ERROR_TOO_LARGE, {});
  check_refused([&] { std::ignore = Stream(3, 1).pca(); }, SCREE_ERROR_SHAPE, {"rows"});
  check_refused([&] { std::ignore = Stream(3, 1).ridge(1); }, SCREE_ERROR_SHAPE, {"rows"});
  check_refused([&] { std::ignore = without_targets.ridge(1); }, SCREE_ERROR_SHAPE, {"target"});
  check_refused([&] { without_targets.add(problem.x, problem.y); }, SCREE_ERROR_SHAPE, {"y"});
  check_refused(scree_stream_merge(without_targets, Stream(4, 0)), SCREE_ERROR_SHAPE, {"3", "4"});
  check_refused(scree_stream_merge(without_targets, Stream(3, 1)), SCREE_ERROR_SHAPE, {"target"});
  const Options leave_one_out({{SCREE_OPT_CV, SCREE_CV_LOO}});
  check_not_made<scree_ridge>(
      [&](scree_ridge **out) { return scree_stream_ridge_cv(stream_of(problem), nullptr, leave_one_out, out); },
      SCREE_ERROR_OPTION, {"CV"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

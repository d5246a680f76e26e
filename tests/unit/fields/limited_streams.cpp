// POD in situ: a stream that keeps about r directions.
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(fields)
BOOST_AUTO_TEST_SUITE(limited_streams)

static Stream limited(Index cols, Index directions) { return {cols, 0, Options({{SCREE_OPT_COMPONENTS, directions}})}; }

// A front that moves across the cells, whose spectrum falls slowly.
static Matrix front(Shape shape) {
  return Matrix::generate(shape.rows, shape.cols, [&](Index i, Index j) {
    return 280 + std::tanh(25 * (static_cast<Real>(j) / shape.cols - static_cast<Real>(i) / shape.rows));
  });
}

static void each_limited_way(Index limit, const std::function<void(const Delivery &)> &test) {
  for (const Way way : {Way::stream, Way::stream_of_split_columns}) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const Given given(name_of(way), seed);
      test({.way = way, .sparse = seed == 3, .limit = limit, .ranks = 3, .seed = seed});
    }
  }
}

TYPED_TEST(data_within_the_limit_loses_nothing) {
  const Problem problem{.x = real(planted({30, 70}, 4, 0) + 20),
                        .weights = Random(2).uniform(30, 1, 0.5, 2),
                        .column_weights = above(column({0, 0}), Random(3).uniform(68, 1, 0.5, 4))};
  each_limited_way(6, [&](const Delivery &how) {
    const Fields pca = deliver_pca(problem, how, 4, 0, {}, problem.x);
    check_pca(pca, problem, 4, real);
    check_near(pca.at(scores_in_situ), pca.at(mapped_rows), real.vector);
    const Real floor = real.floor() * pca.at(SCREE_PCA_SINGULAR_VALUES)[0];
    check_within(pca.at(SCREE_PCA_DISCARDED), scalar(0), scalar(floor * floor));
  });
}

BOOST_AUTO_TEST_CASE(what_is_dropped_bounds_the_error_of_every_value) {
  const Problem problem{.x = f64(front({60, 90}))};
  const Matrix squares = squared(reference_svd(problem.prepared()).s);
  const Real rounding = f64.value * squares[0];
  each_limited_way(6, [&](const Delivery &how) {
    const Fields pca = deliver_pca(problem, how, 5);
    const Real discarded = pca.at(SCREE_PCA_DISCARDED)[0];
    check(discarded > 0 && discarded < 3 * sum(squares.rows_from(6)), "it drops little more than the best six would");
    check_within(squared(pca.at(SCREE_PCA_SINGULAR_VALUES)), squares.top(5) + -discarded / 2,
                 scalar(discarded / 2 + rounding));
    check_each(pca.at(SCREE_PCA_MEAN), problem.means(problem.x).t(), 4 * f64.epsilon);
    check_each(pca.at(SCREE_PCA_TOTAL_VARIANCE), scalar(sum(squares) / 59), f64.value);
    check_near(product(pca.at(SCREE_PCA_COMPONENTS), pca.at(SCREE_PCA_COMPONENTS).t()), identity(5), f64.vector);
  });
}

// In no single snapshot is the newcomer as large as the directions that the stream already holds.
BOOST_AUTO_TEST_CASE(a_direction_that_appears_late_gets_in) {
  const Matrix early = planted({300, 40}, 3, 0.05);
  const Matrix pattern = Random(9).normal(1, 40);
  const auto strength = [](Index i, Index) { return i < 100 ? 0 : 8 * std::sin(static_cast<Real>(i)); };
  const Matrix x = f64(early + Matrix::generate(300, 1, strength) * pattern);
  Stream stream = limited(40, 4);
  stream.add(x, {}, {}, 1);
  check_each(stream.pca(4)[SCREE_PCA_SINGULAR_VALUES], fit_pca(x, 4)[SCREE_PCA_SINGULAR_VALUES], 1e-2);
}

BOOST_AUTO_TEST_CASE(its_memory_does_not_grow_with_the_snapshots_but_for_their_scores) {
  constexpr Index cols = 3000;
  const Matrix x = f64(front({200, cols}));
  Stream stream = limited(cols, 8);
  for (Index i = 0; i < x.rows(); ++i) {
    stream.add(x.row(i));
    check(scree_stream_memory(stream) < 5 * 8 * cols * 8, "it holds a few times the memory of its modes");
  }
}

BOOST_AUTO_TEST_CASE(a_checkpoint_goes_on_as_the_stream_itself_does) {
  const Matrix x = f64(front({50, 60}));
  for (const Index stop : {0, 1, 7, 23}) {
    const Given given("stopped after", stop);
    Stream stream = limited(60, 5);
    stream.add(x.top(stop), {}, {}, 1);
    Stream resumed = reloaded(stream);
    for (Stream *each : {&stream, &resumed}) each->add(x.rows_from(stop), {}, {}, 1);
    check_same(fields_of(resumed.pca(4)), fields_of(stream.pca(4)));
    check_equal(resumed.scores(resumed.pca(4)), stream.scores(stream.pca(4)));
  }
}

BOOST_AUTO_TEST_CASE(its_scores_follow_the_models_whitening_and_truncation) {
  const Matrix x = f64(planted({25, 30}, 3, 0));
  Stream stream = limited(30, 5);
  stream.add(x, {}, {}, 4);
  const Pca pca(scree_pca_truncate, reloaded(stream.pca(3, 0, {{SCREE_OPT_WHITEN, 1}})), 2, 0);
  check_near(stream.scores(pca), pca.scores(x), f64.vector);
}

BOOST_AUTO_TEST_CASE(a_threshold_is_met_or_refused_with_the_share_that_is_reached) {
  const Matrix x = f64(front({80, 90}));
  Stream stream = limited(90, 4);
  stream.add(x, {}, {}, 1);
  check_equal(stream.pca(0, 0.8).count(), fit_pca(x, 0, 0.8).count());
  check_refused([&] { std::ignore = stream.pca(0, 1 - 1e-12); }, SCREE_ERROR_VALUE, {"variance", "0.9"});
  check_equal(fit_pca(x, 2)[SCREE_PCA_DISCARDED], scalar(0));
}

BOOST_AUTO_TEST_CASE(what_it_cannot_do_is_refused) {
  const Matrix x = f64(front({40, 50}));
  Stream stream = limited(50, 3);
  stream.add(x);
  const auto fitting = [&](Index k, const Settings &settings) {
    return [&stream, k, settings] { std::ignore = stream.pca(k, 0, settings); };
  };
  check_refused(fitting(2, {{SCREE_OPT_SCALE, 1}}), SCREE_ERROR_OPTION, {"SCALE", "limited"});
  check_refused(fitting(2, {{SCREE_OPT_CENTER, 0}}), SCREE_ERROR_OPTION, {"CENTER", "limited"});
  check_refused(fitting(0, {{SCREE_OPT_RULE, SCREE_RULE_GAVISH_DONOHO}}), SCREE_ERROR_OPTION, {"RULE", "limited"});
  check_refused(fitting(30, {}), SCREE_ERROR_VALUE, {"components", "30"});
  check_refused([] { Stream(50, 1, Options({{SCREE_OPT_COMPONENTS, 3}})); }, SCREE_ERROR_OPTION,
                {"COMPONENTS", "targets"});

  const Pca earlier = stream.pca(2);
  check_refused(scree_stream_scores(stream, earlier, Array::output(39, 2)), SCREE_ERROR_SHAPE, {"scores", "39", "40"});
  check_refused([&] { std::ignore = stream.scores(fit_pca(x, 2)); }, SCREE_ERROR_VALUE, {"pca"});
  stream.add(x.row(0));
  check_refused([&] { std::ignore = stream.scores(earlier); }, SCREE_ERROR_VALUE, {"pca"});
  Stream ordinary_stream(50, 0);
  ordinary_stream.add(x);
  check_refused([&] { std::ignore = ordinary_stream.scores(ordinary_stream.pca(2)); }, SCREE_ERROR_OPTION, {"limit"});
  check_refused(scree_stream_merge(ordinary_stream, stream), SCREE_ERROR_OPTION, {"limit"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

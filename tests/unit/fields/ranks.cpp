// Calls with a group as an option, on threads as ranks.
#include <string>
#include <vector>

#include "support/heap.hpp"
#include "support/thread_group.hpp"
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(fields)
BOOST_AUTO_TEST_SUITE(ranks)

constexpr int rank_count = 3;

static Settings by_columns() { return {{SCREE_OPT_SPLIT, SCREE_SPLIT_COLUMNS}}; }

// Of `count` in all. Rank 1 has none.
static bool owns(int rank, Index at, Index count) { return rank == (at < count / 3 ? 0 : 2); }

static Matrix my_columns(const Matrix &a, const scree_group *group) {
  return a.cols_where([&](Index j) { return owns(group->rank, j, a.cols()); });
}

static Matrix my_rows(const Matrix &a, const scree_group *group) { return my_columns(a.t(), group).t(); }

// The test framework is not thread-safe, so the ranks hand back what is to be checked.
static std::vector<Matrix> on_ranks(const std::function<Matrix(const scree_group *)> &work) {
  std::vector<Matrix> results(rank_count);
  run_ranks(rank_count, [&](const scree_group *group) { results[group->rank] = work(group); });
  return results;
}

static void check_all_refuse(const std::function<void(const scree_group *)> &work, scree_status want, Words words,
                             Where where = Where::current()) {
  std::vector<std::string> messages(rank_count);
  const std::vector<Matrix> statuses = on_ranks([&](const scree_group *group) {
    try {
      work(group);
      return scalar(SCREE_OK);
    } catch (const Refusal &refusal) {
      messages[group->rank] = refusal.what();
      return scalar(refusal.status);
    }
  });
  for (int rank = 0; rank < rank_count; ++rank) {
    const Given given("on rank " + std::to_string(rank) + ", " + messages[rank]);
    check_equal(statuses[rank], scalar(want), where);
    for (const std::string_view word : words) check(messages[rank].find(word) != std::string::npos, word, where);
  }
}

TYPED_TEST(modes_and_their_signs_do_not_depend_on_the_number_of_ranks) {
  for (const Shape shape : {Shape{12, 200}, {200, 12}, {20, 18}}) {
    const Problem problem = ordinary(shape, real);
    const Matrix alone = fit_pca(problem.x, 4)[SCREE_PCA_COMPONENTS];
    for (const Way way : {Way::split_rows, Way::split_columns}) {
      for (const Index count : {1, 2, 5, 16}) {
        const Given given(name_of(way), count);
        const Fields pca = deliver_pca(problem, {.way = way, .ranks = count}, 4);
        check_pca(pca, problem, 4, real);
        check_near(pca.at(SCREE_PCA_COMPONENTS), alone, 100 * real.vector);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(both_factors_are_orthonormal_however_ill_conditioned_the_snapshots) {
  for (const Shape shape : {Shape{15, 900}, {200, 14}}) {
    const Matrix a = Random().with_spectrum(shape.rows, shape.cols, geometric(1, 1e-15, 14));
    for (const Way way : {Way::split_rows, Way::split_columns}) {
      const Given given(name_of(way), shape.rows);
      const Svd parts = deliver_svd(a, {.way = way, .ranks = 4}, 14);
      check_triplets(parts.s, parts.vt, reference_svd(a), f64);
      check_near(product(parts.u.t(), parts.u), identity(14), f64.vector);
      check_within(product(parts.u * parts.s.t(), parts.vt), a, scalar(f64.floor()));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_fast_routes_run_over_ranks) {
  const auto route = [](const Matrix &x, Way way) {
    const Fields pca = deliver_pca({.x = x}, {.way = way, .ranks = 2}, 3);
    check_each(pca.at(SCREE_PCA_SINGULAR_VALUES), fit_pca(x, 3)[SCREE_PCA_SINGULAR_VALUES], f64.value);
    return pca.at(route_taken);
  };
  check_equal(route(f64(planted({3000, 20}, 3, 1)), Way::split_rows), scalar(SCREE_ROUTE_GRAM));
  check_equal(route(f64(planted({20, 3000}, 3, 1)), Way::split_columns), scalar(SCREE_ROUTE_GRAM));
  const Matrix large = f64(planted({1400, 1200}, 3, 1e-2));
  for (const Way way : {Way::split_rows, Way::split_columns})
    check_equal(route(large, way), scalar(SCREE_ROUTE_KRYLOV));
}

BOOST_AUTO_TEST_CASE(splitting_the_shorter_side_takes_no_square_of_the_longer) {
  constexpr Index kLong = 3000;
  for (const Way way : {Way::split_rows, Way::split_columns}) {
    const Given given(name_of(way));
    const Problem problem = ordinary(way == Way::split_rows ? Shape{10, kLong} : Shape{kLong, 10}, f64);
    const auto fit = [&](const auto &make) {
      return on_ranks([&](const scree_group *group) {
        if (way == Way::split_columns) return make(my_columns(problem.x, group), problem.y, by_columns(), group);
        return make(my_rows(problem.x, group), my_rows(problem.y, group), Settings{}, group);
      })[2];
    };
    const auto values = [](const Matrix &x, const Matrix &, const Settings &settings, const scree_group *group) {
      return Pca(scree_pca_fit, Array(x), 9, 0, Options(settings, group))[SCREE_PCA_SINGULAR_VALUES];
    };
    const auto df = [](const Matrix &x, const Matrix &targets, const Settings &settings, const scree_group *group) {
      return Ridge(scree_ridge_fit, Array(x), Array(targets), 2, Options(settings, group))[SCREE_RIDGE_DF];
    };
    const HeapUse use = heap_use([&] {
      check_each(fit(values), values(problem.x, problem.y, {}, nullptr), f64.value);
      check_each(fit(df), df(problem.x, problem.y, {}, nullptr), f64.ridge);
      for (const auto method : {SCREE_CV_LOO, SCREE_CV_GCV, SCREE_CV_FOLDS}) {
        const auto errors = [&](const Matrix &x, const Matrix &targets, const Settings &settings,
                                const scree_group *group) {
          const Options options(settings + Setting{SCREE_OPT_CV, method}, group);
          return Ridge(scree_ridge_cv, Array(x), Array(targets), Array(column({0.1, 10})),
                       options)[SCREE_RIDGE_CV_ERROR];
        };
        check_each(fit(errors), errors(problem.x, problem.y, {}, nullptr), f64.ridge);
      }
    });
    check(use.peak_bytes < kLong * kLong * 8 / 4, "the peak is " + std::to_string(use.peak_bytes));
  }
}

BOOST_AUTO_TEST_CASE(a_piece_is_saved_loaded_and_used_on_its_own_rank) {
  const Problem problem = ordinary({8, 30}, f64);
  const Pca whole = fit_pca(problem.x, 3);
  const Matrix want = whole.reconstruct(whole.scores(problem.x));
  const std::vector<Matrix> rebuilt = on_ranks([&](const scree_group *group) {
    const Array x = my_columns(problem.x, group);
    const Options options(by_columns(), group);
    const Pca piece = reloaded(Pca(scree_pca_fit, x, 3, 0, options));
    const Array scores = Array::output(8, 3);
    require(scree_pca_scores_with(piece, x, scores, options));
    return piece.reconstruct(scores);
  });
  check_near(beside(beside(rebuilt[0], rebuilt[1]), rebuilt[2]), want, f64.vector);
}

BOOST_AUTO_TEST_CASE(paths_and_standard_errors_of_predictions_work_on_split_columns) {
  const Problem problem = ordinary({25, 9}, f64);
  const Settings statistics{{SCREE_OPT_STATISTICS, 1}};
  const std::vector<Matrix> errors = on_ranks([&](const scree_group *group) {
    const Array x = my_columns(problem.x, group);
    const Ridge piece(scree_ridge_fit, x, Array(problem.y), 2, Options(by_columns() + statistics, group));
    const Array se = Array::output(25, 1);
    require(scree_ridge_predict_se_with(piece, x, se, Options(by_columns(), group)));
    return se.values();
  });
  for (const Matrix &se : errors)
    check_each(se, fit_ridge(problem.x, problem.y, 2, statistics).predict_se(problem.x), f64.ridge);

  const std::vector<Matrix> paths = on_ranks([&](const scree_group *group) {
    const Array x = my_columns(problem.x, group);
    const Array coef = Array::output(x->cols, 2);
    require(scree_ridge_path(x, Array(problem.y), Array(column({0, 7})), Options(by_columns(), group), coef, nullptr,
                             nullptr));
    return coef.values();
  });
  check_near(above(paths[0], paths[2]), beside(reference_ridge(problem, 0).coef, reference_ridge(problem, 7).coef),
             f64.ridge);
}

BOOST_AUTO_TEST_CASE(a_piece_is_refused_where_the_whole_is_needed) {
  const Problem problem = ordinary({8, 30}, f64);
  const auto check_use = [&](const std::function<void(const Array &, const Options &)> &use,
                             Where where = Where::current()) {
    const auto work = [&](const scree_group *group) {
      use(my_columns(problem.x, group), Options(by_columns(), group));
    };
    check_all_refuse(work, SCREE_ERROR_RANKS, {"communicator"}, where);
  };
  check_use([](const Array &x, const Options &options) {
    std::ignore = reloaded(Pca(scree_pca_fit, x, 2, 0, options)).scores(x);
  });
  check_use(
      [](const Array &x, const Options &options) { std::ignore = Pca(scree_pca_fit, x, 2, 0, options).distances(x); });
  check_use([&](const Array &x, const Options &options) {
    std::ignore = reloaded(Ridge(scree_ridge_fit, x, Array(problem.y), 1, options)).predict(x);
  });
  check_use([](const Array &x, const Options &options) {
    require(scree_stream_add(Stream(x->cols, 0, options), x, nullptr, nullptr));
  });
  check_use([](const Array &x, const Options &options) {
    const Stream stream(x->cols, 0, options);
    require(scree_stream_add_with(stream, x, nullptr, nullptr, options));
    std::ignore = stream.pca(2);
  });
}

BOOST_AUTO_TEST_CASE(pieces_of_different_fits_are_refused) {
  const auto mixing = [](const scree_group *group) {
    const Options options(by_columns(), group);
    const Array x = my_columns(ordinary({8, 30}, f64).x, group);
    const Pca first(scree_pca_fit, x, 2, 0, options);
    const Pca second(scree_pca_fit, Array(my_columns(ordinary({8, 30}, f64, 1, 2).x, group)), 2, 0, options);
    require(scree_pca_scores_with(group->rank == 2 ? second : first, x, Array::output(8, 2), options));
  };
  check_all_refuse(mixing, SCREE_ERROR_RANKS, {"rank"});
}

BOOST_AUTO_TEST_CASE(ranks_that_disagree_all_say_so) {
  const Problem problem = ordinary({9, 9}, f64);
  const auto check_fit = [&](const std::function<Matrix(int)> &x, const std::function<Settings(int)> &settings,
                             Words words, Where where = Where::current()) {
    const auto work = [&](const scree_group *group) {
      Pca(scree_pca_fit, Array(x(group->rank)), 2, 0, Options(settings(group->rank), group));
    };
    check_all_refuse(work, SCREE_ERROR_RANKS, words, where);
  };
  const auto same_x = [&](int) { return problem.x; };
  check_fit([&](int rank) { return problem.x.top(rank == 2 ? 8 : 9); }, [](int) { return by_columns(); }, {"rows"});
  check_fit([&](int rank) { return problem.x.left(rank == 2 ? 8 : 9); }, [](int) { return Settings{}; }, {"columns"});
  check_fit(same_x, [](int rank) { return rank == 1 ? by_columns() : Settings{}; }, {"SPLIT"});
  check_fit(same_x, [](int rank) { return by_columns() + Setting{SCREE_OPT_WEIGHTS, geometric(1, 2 + rank, 9)}; },
            {"weights"});
  check_fit(same_x, [](int rank) { return Settings{{SCREE_OPT_COLUMN_WEIGHTS, geometric(1, 2 + rank, 9)}}; },
            {"COLUMN_WEIGHTS"});
  const auto other_targets = [&](const scree_group *group) {
    Ridge(scree_ridge_fit, Array(problem.x), Array(problem.y + group->rank), 1, Options(by_columns(), group));
  };
  check_all_refuse(other_targets, SCREE_ERROR_RANKS, {"y"});
}

BOOST_AUTO_TEST_CASE(column_weights_are_judged_over_all_ranks) {
  const Matrix x = ordinary({6, 9}, f64).x;
  const auto fitting = [&](const Matrix &weights) {
    return [=](const scree_group *group) {
      Pca(scree_pca_fit, Array(my_columns(x, group)), 2, 0,
          Options(by_columns() + Setting{SCREE_OPT_COLUMN_WEIGHTS, my_rows(weights, group)}, group));
    };
  };
  check_all_refuse(fitting(column({0, 0, 0, 1, 1, 1, 1, 1, 1})), SCREE_OK, {});
  check_all_refuse(fitting(Matrix::filled(9, 1, 0)), SCREE_ERROR_VALUE, {"COLUMN_WEIGHTS"});
  check_all_refuse(fitting(column({1, 1, 1, 1, 1, 1, 1, -2, 1})), SCREE_ERROR_VALUE,
                   {"COLUMN_WEIGHTS", "rank 2", "-2"});
}

BOOST_AUTO_TEST_CASE(one_bad_cell_leaves_every_ranks_stream_as_it_was) {
  const Matrix good = ordinary({30, 12}, f64).x;
  Matrix bad = good;
  bad(20, 11) = infinity;
  for (const Settings &kind : {Settings{}, Settings{{SCREE_OPT_COMPONENTS, 2}}}) {
    const auto adding = [&](const scree_group *group) {
      const Options options(by_columns(), group);
      const Stream stream(my_columns(good, group).cols(), 0, Options(by_columns() + kind, group));
      require(scree_stream_add_with(stream, Array(my_columns(good, group)), nullptr, nullptr, options));
      const Bytes before = to_bytes(stream);
      const scree_status status =
          scree_stream_add_with(stream, Array(my_columns(bad, group)), nullptr, nullptr, options);
      if (to_bytes(stream) == before) require(status);
    };
    check_all_refuse(adding, SCREE_ERROR_NOT_FINITE, {"rank 2", "row 20"});
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

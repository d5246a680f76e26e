// Every call that takes a communicator, with rows or columns split, against the same call in one process.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "mpi/spread.hpp"
#include "mpi/traffic.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

struct Fit {
  Matrix x;
  Matrix y;
  Settings settings;
};

// Tall and wide data: plain, and then scaled, with weights on both sides and a mask.
void for_each_fit(const std::function<void(const Spread &, const Fit &)> &check) {
  for (const auto &[rows, cols] : {std::pair<Index, Index>{60, 8}, {14, 50}}) {
    const Problem problem = make_problem(rows, cols);
    const Matrix x = (problem.x + -999990).as(SCREE_F64);
    const Settings all{
        {SCREE_OPT_SCALE, 1}, {SCREE_OPT_WEIGHTS, problem.weights}, {SCREE_OPT_COLUMN_WEIGHTS, cell_weights(cols)}};
    for (const Fit &fit : {Fit{x, problem.y, {}}, Fit{masked(x), problem.y, all}}) {
      BOOST_TEST_CONTEXT(rows << " x " << cols << " with " << fit.settings.size() << " options") {
        for_each_spread([&](const Spread &spread) { check(spread, fit); });
      }
    }
  }
}

Svd svd_of(const Spread &spread, const Matrix &a, Index k) {
  const Array mine(spread.part(a));
  const Array u = Array::output(mine->rows, k), s = Array::output(k, 1), vt = Array::output(k, mine->cols);
  require(scree_svd(mine, spread.options(), u, s, vt));
  return {u.values(), s.values(), vt.values()};
}

// The largest entry of V^T V - I, for V with a row for each item of a side that may be split.
Real departure_from_orthonormal(const Matrix &vectors, bool is_split) {
  const Array gram(product(vectors.t(), vectors));
  if (is_split) {
    MPI_Allreduce(MPI_IN_PLACE, gram->data, static_cast<int>(gram->rows * gram->cols), MPI_DOUBLE, MPI_SUM,
                  MPI_COMM_WORLD);
  }
  return largest(gram.values() - identity(vectors.cols()));
}

BOOST_AUTO_TEST_SUITE(splits)

BOOST_AUTO_TEST_CASE(svd_has_the_vectors_and_signs_of_one_process) {
  for (const Matrix &a : {Random().normal(70, 9).as(SCREE_F64), Random().normal(9, 70).as(SCREE_F64)}) {
    for (const Index k : {3, 9}) {
      const Svd whole = svd(a, k);
      for_each_spread([&](const Spread &spread) {
        const Svd mine = svd_of(spread, a, k);
        spread.check_shared(mine.s, whole.s, 1e-10);
        spread.check_per_row(mine.u, whole.u, 1e-8);
        spread.check_per_column(mine.vt.t(), whole.vt.t(), 1e-8);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(vectors_are_orthonormal_at_any_condition) {
  for (const Real least : {1e-4L, 1e-9L, 1e-20L}) {
    const Matrix tall = Random().with_spectrum(150, 12, geometric(1, least, 12)).as(SCREE_F64);
    for (const Matrix &a : {tall, tall.t()}) {
      const Matrix values = reference_svd(a).s;
      BOOST_TEST_INFO_SCOPE(a.rows() << " rows, least value " << least);
      for_each_spread([&](const Spread &spread) {
        const Svd mine = svd_of(spread, a, 12);
        BOOST_TEST(largest((mine.s - values) / (values * 1e-10 + 2.2e-14)) <= 1);
        BOOST_TEST(departure_from_orthonormal(mine.u, !spread.by_columns) < 1e-10);
        BOOST_TEST(departure_from_orthonormal(mine.vt.t(), spread.by_columns) < 1e-10);
        BOOST_TEST(largest(product(mine.u * mine.s.t(), mine.vt) - spread.part(a)) < 1e-12);
        const Matrix modes = spread.pca(a, 11)[SCREE_PCA_COMPONENTS];
        BOOST_TEST(departure_from_orthonormal(modes.t(), spread.by_columns) < 1e-10);
      });
    }
  }
}

// The mode's largest entries are a tie, of opposite signs, on the first rank and the last.
BOOST_AUTO_TEST_CASE(a_tie_for_the_sign_goes_to_the_first_column_on_any_number_of_ranks) {
  for (const Real last : {-1.0L, -1.0001L, -1.01L}) {
    const Matrix mode = row({0.1, 1, 0.3, -0.2, 0.5, 0.1, 0.4, 0.2, 0.3, last});
    const Matrix x = product(column({1, -2, 4, 0.5}), mode).as(SCREE_F64);
    const Matrix wanted = mode.t() / std::sqrt(sum(squared(mode))) * (last < -1.001 ? -1 : 1);
    for_each_spread([&](const Spread &spread) {
      spread.check_per_column(spread.pca(x, 1)[SCREE_PCA_COMPONENTS].t(), wanted, 1e-12);
      spread.check_per_column(svd_of(spread, x, 1).vt.t(), wanted, 1e-12);
    });
  }
}

BOOST_AUTO_TEST_CASE(pca_and_its_uses) {
  for_each_fit([](const Spread &spread, const Fit &fit) {
    const Pca whole = fit_pca(fit.x, 0, 0.8, fit.settings);
    const Pca mine = spread.pca(fit.x, 0, 0.8, fit.settings);
    spread.check_fields(mine, whole);

    const Array x(spread.part(fit.x));
    const Array scores = Array::output(x->rows, mine.count());
    const Array t2 = Array::output(x->rows, 1), q = Array::output(x->rows, 1);
    require(scree_pca_scores_with(mine, x, scores, spread.options()));
    require(scree_pca_distances_with(mine, x, t2, q, spread.options()));
    const Matrix all_scores = whole.scores(fit.x);
    spread.check_per_row(scores.values(), all_scores, 1e-8);
    spread.check_per_row(t2.values(), whole.distances(fit.x).first, 1e-8);
    spread.check_per_row(q.values(), whole.distances(fit.x).second, 1e-8);
    spread.check_per_column(mine.reconstruct(all_scores).t(), whole.reconstruct(all_scores).t(), 1e-8);
  });
}

BOOST_AUTO_TEST_CASE(every_route_runs_over_ranks) {
  Random random;
  const Matrix steep = random.with_spectrum(300, 20, geometric(1, 1e-9, 20));
  const Matrix few =
      product(random.normal(1200, 3) * row({4, 2, 1}), random.normal(3, 1200)) + random.normal(1200, 1200) * 1e-3;
  for (const bool by_columns : {false, true}) {
    const Spread spread{by_columns};
    const auto check = [&](const Matrix &tall, Index k, std::int32_t route) {
      const Matrix x = (by_columns ? tall.t() : tall).as(SCREE_F64);
      const Pca mine = spread.pca(x, k);
      BOOST_TEST_INFO_SCOPE(scree_route_name(route) << (by_columns ? " by columns" : " by rows"));
      BOOST_TEST(scree_pca_route(mine) == route);
      spread.check_shared(mine[SCREE_PCA_SINGULAR_VALUES], fit_pca(x, k)[SCREE_PCA_SINGULAR_VALUES], 1e-10);
    };
    check(steep, 2, SCREE_ROUTE_GRAM);
    check(steep, 19, SCREE_ROUTE_QR);
    check(few, 3, SCREE_ROUTE_KRYLOV);
  }
}

BOOST_AUTO_TEST_CASE(sparse_pieces_and_pieces_of_other_types) {
  const Matrix x = Random().uniform(40, 30, -20, 9).map([](Real value) { return value < 0 ? 0 : std::round(value); });
  const Pca whole = fit_pca(x, 4);
  for_each_spread([&](const Spread &spread) {
    const Matrix mine = spread.part(x);
    const Array held = my_rank() % 2 == 0 ? Array(mine, SparseForm{}) : Array(mine.as(SCREE_I32), Layout::columns);
    spread.check_fields(Pca(scree_pca_fit, held, 4, 0, spread.options()), whole);
  });
}

BOOST_AUTO_TEST_CASE(ridge_and_its_uses) {
  for_each_fit([](const Spread &spread, const Fit &fit) {
    const Matrix penalty = Matrix::generate(fit.x.cols(), 1, [](Index j, Index) { return j == 6 ? 0 : 1 + (j % 3); });
    const Settings explained{{SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, 1}};
    for (const Settings &more :
         {Settings{}, explained, Settings{{SCREE_OPT_PENALTY, penalty}}, Settings{{SCREE_OPT_COMPONENTS, 3}}}) {
      BOOST_TEST_INFO_SCOPE("with option " << (more.empty() ? 0 : more[0].first));
      const Ridge whole = fit_ridge(fit.x, fit.y, 3, fit.settings + more);
      const Ridge mine = spread.ridge(fit.x, fit.y, 3, fit.settings + more);
      spread.check_fields(mine, whole);

      const Array x(spread.part(fit.x)), out = Array::output(x->rows, fit.y.cols());
      require(scree_ridge_predict_with(mine, x, out, spread.options()));
      spread.check_per_row(out.values(), whole.predict(fit.x), 1e-9);
      if (more != explained) continue;
      require(scree_ridge_predict_se_with(mine, x, out, spread.options()));
      spread.check_per_row(out.values(), whole.predict_se(fit.x), 1e-9);
    }
  });
}

BOOST_AUTO_TEST_CASE(cross_validation) {
  for_each_fit([](const Spread &spread, const Fit &fit) {
    const Matrix lambdas = column({100, 0.1, 3});
    const Matrix ids = Matrix::generate(fit.x.rows(), 1, [](Index i, Index) { return 10 * (i / 3 % 3); }).as(SCREE_I64);
    const Setting predictions{SCREE_OPT_CV_PREDICTIONS, 1};
    const std::vector<Settings> methods{{{SCREE_OPT_CV, SCREE_CV_LOO}, {SCREE_OPT_ONE_SE, 1}, predictions},
                                        {{SCREE_OPT_CV, SCREE_CV_GCV}, {SCREE_OPT_PER_TARGET, 1}},
                                        {{SCREE_OPT_FOLD_COUNT, 3}, {SCREE_OPT_SEED, 5}},
                                        {{SCREE_OPT_FOLDS, ids}, predictions},
                                        {{SCREE_OPT_CV, SCREE_CV_FORWARD}, {SCREE_OPT_FOLD_COUNT, 3}, predictions},
                                        {{SCREE_OPT_CHOOSE_COMPONENTS, 1}, {SCREE_OPT_COMPONENTS, 3}}};
    for (std::size_t at = 0; at < methods.size(); ++at) {
      BOOST_TEST_INFO_SCOPE("method " << at);
      const Settings all = fit.settings + methods[at];
      const Array x(spread.part(fit.x)), y(spread.per_row(fit.y));
      spread.check_fields(Ridge(scree_ridge_cv, x, y, Array(lambdas), spread.options(all)),
                          fit_ridge_cv(fit.x, fit.y, lambdas, all));
    }
  });
}

BOOST_AUTO_TEST_CASE(the_search_for_lambda) {
  for_each_fit([](const Spread &spread, const Fit &fit) {
    const Array x(spread.part(fit.x)), y(spread.per_row(fit.y));
    const Ridge mine(scree_ridge_cv, x, y, nullptr, spread.options(fit.settings));
    // A minimum is flat, so its place has about half the digits of its value.
    spread.check_shared(mine[SCREE_RIDGE_LAMBDA], fit_ridge_cv(fit.x, fit.y, {}, fit.settings)[SCREE_RIDGE_LAMBDA],
                        1e-5);
  });
}

BOOST_AUTO_TEST_CASE(the_ridge_path) {
  for_each_fit([](const Spread &spread, const Fit &fit) {
    const auto path = [](const Array &x, const Array &y, const Options &options) {
      const Array coef = Array::output(x->cols, 3 * y->cols), intercept = Array::output(y->cols, 3),
                  df = Array::output(3, 1);
      require(scree_ridge_path(x, y, Array(column({0, 1, 50})), options, coef, intercept, df));
      return std::array{coef.values(), intercept.values(), df.values()};
    };
    const auto whole = path(fit.x, fit.y, Options(fit.settings));
    const auto mine = path(spread.part(fit.x), spread.per_row(fit.y), spread.options(fit.settings));
    spread.check_per_column(mine[0], whole[0], 1e-9);
    spread.check_shared(mine[1], whole[1], 1e-9);
    spread.check_shared(mine[2], whole[2], 1e-9);
  });
}

// Column j has a variance of about 4 j^2 or, if it is odd, none. It is constant within each half of the rows.
BOOST_AUTO_TEST_CASE(column_selection) {
  const Matrix x = Matrix::generate(20, 9, [](Index i, Index j) { return 7 + (j % 2 == 0 && i < 10 ? 4 * j : 0); });
  for_each_spread([&](const Spread &spread) {
    const Array mine(spread.part(x)), keep = Array::output(mine->cols, 1, SCREE_I32);
    require(scree_select_columns(mine, 20, spread.options(), keep));
    spread.check_per_column(keep.values(), column({0, 0, 0, 0, 1, 0, 1, 0, 1}), 0);
  });
}

BOOST_AUTO_TEST_CASE(exact_streams) {
  for_each_fit([](const Spread &spread, const Fit &fit) {
    const bool weighted = !fit.settings.empty();
    const Settings cells = weighted ? Settings{fit.settings[2]} : Settings{};
    const Settings scale{{SCREE_OPT_SCALE, weighted}};
    const Matrix weights =
        spread.per_row(weighted ? std::get<Matrix>(fit.settings[1].second) : Matrix::filled(fit.x.rows(), 1, 1));
    const Matrix x = spread.part(fit.x), y = spread.per_row(fit.y);
    const auto stream_of = [&](Index first, Index count) {
      Stream stream(x.cols(), y.cols(), spread.options(cells));
      const auto some = [&](const Matrix &all) { return Array(all.block(first, 0, count, all.cols())); };
      require(scree_stream_add_with(stream, some(x), some(y), some(weights), spread.options()));
      return stream;
    };
    const Stream stream = stream_of(0, x.rows() / 3);
    require(scree_stream_merge_with(stream, stream_of(x.rows() / 3, x.rows() - (x.rows() / 3)), spread.options()));

    spread.check_fields(Pca(scree_stream_pca, stream, 3, 0, spread.options(scale)), fit_pca(fit.x, 3, 0, fit.settings));
    spread.check_fields(Ridge(scree_stream_ridge, stream, 2, spread.options(scale)),
                        fit_ridge(fit.x, fit.y, 2, fit.settings));
    const Matrix lambdas = column({0.5, 20});
    spread.check_fields(Ridge(scree_stream_ridge_cv, stream, Array(lambdas), spread.options(scale)),
                        fit_ridge_cv(fit.x, fit.y, lambdas, fit.settings + Setting{SCREE_OPT_CV, SCREE_CV_GCV}));
  });
}

// Extra cells change no message, so nothing as long as the mesh travels.
BOOST_AUTO_TEST_CASE(traffic_does_not_grow_with_the_split_side) {
  for (const bool by_columns : {false, true}) {
    for (const Real least : {0.1L, 1e-9L}) {
      const Matrix tall = Random().with_spectrum(100, 10, geometric(1, least, 10));
      const auto traffic = [&](Index copies) {
        const Matrix x = Matrix::generate(100 * copies, 10, [&](Index i, Index j) { return tall(i % 100, j); });
        const Spread spread{by_columns, Split::even};
        const Array mine(spread.part(by_columns ? x.t() : x));
        const Options options = spread.options();
        take_traffic();
        const Pca pca(scree_pca_fit, mine, 9, 0, options);
        return take_traffic().bytes;
      };
      BOOST_TEST(traffic(5) == traffic(100));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test

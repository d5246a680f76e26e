// Models and streams of split columns: limited streams, saved pieces, and bad input on one rank.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "mpi/spread.hpp"
#include "proof/faults.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

constexpr Index kRows = 30;
constexpr Index kCells = 60;

// Snapshots of rank 4 about their mean, plus noise.
Matrix snapshots(std::uint64_t seed = 1, Real noise = 0) {
  Random random(seed);
  const Matrix signal = product(random.normal(kRows, 4) * row({8, 4, 2, 1}), random.normal(4, kCells));
  return (signal + random.normal(kRows, kCells) * noise + 5).as(SCREE_F64);
}

// A limit of 0 makes an exact stream.
Stream new_stream(const Spread &spread, Index limit) {
  const Matrix weights = cell_weights(kCells);
  Settings settings{{SCREE_OPT_COLUMN_WEIGHTS, weights}};
  if (limit > 0) settings.emplace_back(SCREE_OPT_COMPONENTS, limit);
  return Stream(spread.per_column(weights).rows(), 0, spread.options(settings));
}

scree_status add(const Spread &spread, const Stream &stream, const Matrix &mine) {
  return scree_stream_add_with(stream, Array(mine), nullptr, nullptr, spread.options());
}

void add_each(const Spread &spread, const Stream &stream, const Matrix &x) {
  for (Index i = 0; i < x.rows(); ++i) require(add(spread, stream, spread.part(x.row(i))));
}

template <class Call>
scree_status status_of(const Call &call) {
  try {
    call();
    return SCREE_OK;
  } catch (const Refusal &refusal) {
    return refusal.status;
  }
}

scree_status score(const Spread &spread, const Pca &pca, const Matrix &mine) {
  return scree_pca_scores_with(pca, Array(mine), Array::output(mine.rows(), pca.count()), spread.options());
}

boost::test_tools::assertion_result has_several_ranks(boost::unit_test::test_unit_id /*test*/) {
  boost::test_tools::assertion_result result(rank_count() > 1);
  result.message() << "the model of one rank is whole";
  return result;
}

BOOST_AUTO_TEST_SUITE(pieces)

BOOST_AUTO_TEST_CASE(a_limited_stream_is_exact_for_data_of_low_rank) {
  const Matrix x = masked(snapshots());
  const Pca whole = fit_pca(x, 4, 0, {{SCREE_OPT_COLUMN_WEIGHTS, cell_weights(kCells)}});
  for (const Split split : all_splits) {
    const Spread spread{true, split};
    const Stream stream = new_stream(spread, 6);
    add_each(spread, stream, x);
    const Pca mine(scree_stream_pca, stream, 4, 0, spread.options());
    spread.check_shared(mine[SCREE_PCA_SINGULAR_VALUES], whole[SCREE_PCA_SINGULAR_VALUES], 1e-10);
    spread.check_per_column(mine[SCREE_PCA_COMPONENTS].t(), whole[SCREE_PCA_COMPONENTS].t(), 1e-8);
    spread.check_per_column(mine[SCREE_PCA_MEAN], whole[SCREE_PCA_MEAN], 1e-13);
    spread.check_shared(stream.scores(mine), whole.scores(x), 1e-8);
  }
}

BOOST_AUTO_TEST_CASE(a_limited_stream_bounds_what_it_drops) {
  const Matrix x = snapshots(1, 0.5);
  const Pca whole = fit_pca(x, 3, 0, {{SCREE_OPT_COLUMN_WEIGHTS, cell_weights(kCells)}});
  for (const Split split : all_splits) {
    const Spread spread{true, split};
    const Stream stream = new_stream(spread, 3);
    add_each(spread, stream, x);
    const Pca pca(scree_stream_pca, stream, 3, 0, spread.options());
    spread.check_shared(pca[SCREE_PCA_TOTAL_VARIANCE], whole[SCREE_PCA_TOTAL_VARIANCE], 1e-12);
    const Matrix lost = squared(whole[SCREE_PCA_SINGULAR_VALUES]) - squared(pca[SCREE_PCA_SINGULAR_VALUES]);
    for (Index j = 0; j < 3; ++j) {
      BOOST_TEST(lost[j] >= -1e-8);
      BOOST_TEST(lost[j] <= pca[SCREE_PCA_DISCARDED][0] + 1e-8);
    }
  }
}

BOOST_AUTO_TEST_CASE(saved_pieces_of_a_stream_resume_to_the_same_bits) {
  const Matrix x = snapshots(1, 0.5);
  const Spread spread;
  for (const Index limit : {0, 3}) {
    const Stream unbroken = new_stream(spread, limit);
    add_each(spread, unbroken, x.top(17));
    const auto resumed = reloaded(unbroken);
    for (const Stream *stream : {&unbroken, &resumed}) add_each(spread, *stream, x.rows_from(17));
    BOOST_TEST((to_bytes(Pca(scree_stream_pca, resumed, 3, 0, spread.options())) ==
                to_bytes(Pca(scree_stream_pca, unbroken, 3, 0, spread.options()))));
  }
}

BOOST_AUTO_TEST_CASE(saved_pieces_of_a_model_work_together) {
  const Matrix x = snapshots(1, 0.5), y = Random().response(x);
  for_each_spread([&](const Spread &spread) {
    const auto pca = reloaded(spread.pca(x, 3));
    const auto ridge = reloaded(spread.ridge(x, y, 2));
    const Array mine(spread.part(x)), scores = Array::output(mine->rows, 3), predicted = Array::output(mine->rows, 1);
    require(scree_pca_scores_with(pca, mine, scores, spread.options()));
    require(scree_ridge_predict_with(ridge, mine, predicted, spread.options()));
    spread.check_per_row(scores.values(), fit_pca(x, 3).scores(x), 1e-8);
    spread.check_per_row(predicted.values(), fit_ridge(x, y, 2).predict(x), 1e-9);
    spread.check_fields(ridge, fit_ridge(x, y, 2));
  });
}

BOOST_AUTO_TEST_CASE(bad_column_weights_on_one_rank_fail_on_all) {
  const Matrix x = snapshots(), y = Random().response(x);
  const Spread spread{true, Split::even};
  const Array mine(spread.part(x));
  const auto check_each_call = [&](const Matrix &weights, const std::function<void(scree_status)> &check) {
    const Options options = spread.linked({{SCREE_OPT_COLUMN_WEIGHTS, weights}});
    check(status_of([&] { const Pca pca(scree_pca_fit, mine, 2, 0, options); }));
    check(status_of([&] { const Ridge ridge(scree_ridge_fit, mine, Array(y), 1, options); }));
    check(status_of([&] { const Stream stream(mine->cols, 0, options); }));
  };
  const Matrix ones = Matrix::filled(mine->cols, 1, 1);
  for (int culprit = 0; culprit < rank_count(); ++culprit) {
    const auto check_spoiled = [&](const Matrix &weights, scree_status expected) {
      check_each_call(my_rank() == culprit ? weights : ones, [&](scree_status status) {
        check_all_refused(status, expected, culprit);
        BOOST_TEST(message_has("SCREE_OPT_COLUMN_WEIGHTS"), scree_last_error());
      });
    };
    check_spoiled(above(ones.rows_from(1), scalar(-1)), SCREE_ERROR_VALUE);
    check_spoiled(above(ones.rows_from(1), scalar(NAN)), SCREE_ERROR_NOT_FINITE);
    check_spoiled(above(ones.rows_from(1), scalar(INFINITY)), SCREE_ERROR_NOT_FINITE);
    check_spoiled(ones.rows_from(1), SCREE_ERROR_SHAPE);
    // A rank may be all land, but not every rank.
    check_each_call(my_rank() == culprit ? ones : ones * 0,
                    [](scree_status status) { BOOST_TEST(status == SCREE_OK); });
  }
  check_each_call(ones * 0, [](scree_status status) { check_all_refused(status, SCREE_ERROR_VALUE, 0); });
}

BOOST_AUTO_TEST_CASE(ranks_that_disagree_on_rows_or_the_split_fail_on_all) {
  const Matrix x = snapshots(), y = Random().response(x);
  const Spread spread{true, Split::even}, by_rows{false, Split::even};
  const Matrix mine = spread.part(x), ones = Matrix::filled(kRows, 1, 1);
  const Pca pca = spread.pca(x, 2);
  for (int culprit = 1; culprit < rank_count(); ++culprit) {
    const bool guilty = my_rank() == culprit;
    const auto check = [&](const char *words, const Matrix &a, const Matrix &b, const Options &options) {
      check_all_refused(status_of([&] { const Ridge ridge(scree_ridge_fit, Array(a), Array(b), 1, options); }),
                        SCREE_ERROR_RANKS, culprit);
      BOOST_TEST(message_has(words), scree_last_error());
    };
    const Index rows = guilty ? kRows - 1 : kRows;
    check("rows", mine.top(rows), y.top(rows), spread.options());
    check("SCREE_OPT_SPLIT", mine, y, (guilty ? by_rows : spread).options());
    check("y", mine, guilty ? y * 2 : y, spread.options());
    check("weights", mine, y,
          spread.linked({{SCREE_OPT_WEIGHTS, guilty ? above(ones.rows_from(1), scalar(2)) : ones}}));
    check_all_refused(score(spread, pca, mine.top(rows)), SCREE_ERROR_RANKS, culprit);
    const Array s = Array::output(2, 1);
    check_all_refused(scree_svd(Array(mine.top(rows)), spread.options(), nullptr, s, nullptr), SCREE_ERROR_RANKS,
                      culprit);
    // One rank asks for a factor that the others do without.
    const Array vt = Array::output(2, mine.cols());
    const scree_status status =
        scree_svd(Array(mine), spread.options(), nullptr, s, guilty ? vt.operator->() : nullptr);
    BOOST_TEST(same_as_on_rank_0({static_cast<unsigned char>(status)}));
  }
  BOOST_TEST(score(spread, pca, mine) == SCREE_OK);
}

BOOST_AUTO_TEST_CASE(a_refused_snapshot_leaves_every_piece_as_it_was) {
  const Matrix x = snapshots(1, 0.5);
  const Spread spread{true, Split::even};
  const int culprit = rank_count() - 1;
  const bool guilty = my_rank() == culprit;
  for (const Index limit : {0, 3}) {
    const Stream stream = new_stream(spread, limit);
    for (Index i = 0; i < 12; ++i) {
      const Bytes before = to_bytes(stream);
      const Matrix next = spread.part(x.block(2 * i, 0, 2, kCells));
      check_all_refused(add(spread, stream, guilty ? above(next.top(1), next.top(1) * NAN) : next),
                        SCREE_ERROR_NOT_FINITE, culprit);
      if (culprit > 0) check_all_refused(add(spread, stream, next.top(guilty ? 1 : 2)), SCREE_ERROR_RANKS, culprit);

      // Each allocation of one rank fails in turn, until the call has no more.
      const Array batch(next);
      const Options options = spread.options();
      for (Index event = 0;; ++event) {
        BOOST_TEST((to_bytes(stream) == before));
        if (guilty) allocation_fault.plan(event, Fault::Span::from_then_on);
        const scree_status status =
            exposed<scree_stream_add_with, Exposure::Reach::thread>(stream, batch, nullptr, nullptr, options);
        allocation_fault.clear();
        if (status == SCREE_OK) break;
        check_all_refused(status, SCREE_ERROR_MEMORY, culprit);
      }
    }
    BOOST_TEST(stream.rows() == 24);
  }
}

BOOST_AUTO_TEST_CASE(a_piece_is_refused_where_the_whole_is_needed, *boost::unit_test::precondition(has_several_ranks)) {
  const Matrix x = snapshots(), y = Random().response(x);
  const Spread spread{true, Split::even};
  const Matrix mine = spread.part(x);
  const auto pca = reloaded(spread.pca(x, 2));
  const auto ridge = reloaded(spread.ridge(x, y, 1, {{SCREE_OPT_STATISTICS, 1}}));
  const auto check = [](const auto &call) {
    BOOST_TEST(status_of(call) == SCREE_ERROR_RANKS);
    BOOST_TEST(message_has("communicator"), scree_last_error());
  };
  check([&] { return pca.scores(mine); });
  check([&] { return pca.distances(mine); });
  check([&] { return ridge.predict(mine); });
  check([&] { return ridge.predict_se(mine); });
  check([&] { require(score({false}, pca, mine)); });
  for (const Index limit : {0, 3}) {
    Stream stream = new_stream(spread, limit);
    add_each(spread, stream, x.top(5));
    const Bytes before = to_bytes(stream);
    check([&] { stream.add(mine); });
    check([&] { return stream.pca(2); });
    check([&] { require(scree_stream_merge(stream, Stream(scree_stream_copy, stream))); });
    check([&] { return Stream(scree_mpi_stream_reduce, MPI_COMM_WORLD, stream); });
    BOOST_TEST((to_bytes(stream) == before));
  }
}

BOOST_AUTO_TEST_CASE(pieces_that_do_not_belong_together_fail_on_all,
                     *boost::unit_test::precondition(has_several_ranks)) {
  const Matrix x = snapshots(1), other = snapshots(2), y = Random().response(x);
  const Spread spread{true, Split::even};
  const Matrix mine = spread.part(x);
  const int culprit = rank_count() - 1;
  const int pick = my_rank() == culprit ? 1 : 0;

  const std::array pcas{spread.pca(x, 2), spread.pca(other, 2)};
  check_all_refused(score(spread, pcas.at(pick), mine), SCREE_ERROR_RANKS, culprit);
  const std::array cuts{spread.pca(x, 3), Pca(scree_pca_truncate, spread.pca(x, 3), 2, 0)};
  check_all_refused(score(spread, cuts.at(pick), mine), SCREE_ERROR_RANKS, culprit);
  const std::array ridges{spread.ridge(x, y, 1), spread.ridge(x, y, 2)};
  check_all_refused(scree_ridge_predict_with(ridges.at(pick), Array(mine), Array::output(kRows, 1), spread.options()),
                    SCREE_ERROR_RANKS, culprit);

  // The right pieces on the wrong ranks.
  Spread reversed = spread;
  MPI_Comm_split(MPI_COMM_WORLD, 0, -my_rank(), &reversed.comm);
  check_all_refused(score(reversed, pcas[0], mine), SCREE_ERROR_RANKS, 0);
  MPI_Comm_free(&reversed.comm);

  // Streams of other snapshots, and the checkpoint of an earlier step.
  for (const Index limit : {0, 3}) {
    for (const Matrix &theirs : {other.top(9), x.top(8)}) {
      const std::array streams{new_stream(spread, limit), new_stream(spread, limit)};
      add_each(spread, streams[0], x.top(9));
      add_each(spread, streams[1], theirs);
      const Stream &stream = streams.at(pick);
      const Bytes before = to_bytes(stream);
      check_all_refused(add(spread, stream, mine.row(9)), SCREE_ERROR_RANKS, culprit);
      check_all_refused(status_of([&] { return Pca(scree_stream_pca, stream, 2, 0, spread.options()); }),
                        SCREE_ERROR_RANKS, culprit);
      BOOST_TEST((to_bytes(stream) == before));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test

// scree_mpi.hpp, on two ranks: the communicator and the split reach each call, and one rank's failure is everyone's.
#define BOOST_TEST_MODULE wrapper_mpi
#include <scree/scree_mpi.hpp>

#include "wrapper.hpp"

namespace {

struct World {
  World() { MPI_Init(nullptr, nullptr); }
  ~World() { MPI_Finalize(); }
};

int world_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

// Rank 0 has the first column or the first 40 rows, and rank 1 the rest.
struct Pieces : Flowers {
  int rank = world_rank();
  View columns = scree::strided(iris + rank, IRIS_ROWS, 1 + rank, IRIS_COLS, 1);
  View rows = scree::strided(iris + (rank * 40 * IRIS_COLS), rank == 0 ? 40 : IRIS_ROWS - 40, 3, IRIS_COLS, 1);
  scree::Options by_rows{.comm = scree::communicator(MPI_COMM_WORLD)};
  scree::Options by_columns{.split = SCREE_SPLIT_COLUMNS, .comm = by_rows.comm};
};

}  // namespace

BOOST_TEST_GLOBAL_FIXTURE(World);

BOOST_FIXTURE_TEST_SUITE(ranks, Pieces, *boost::unit_test::tolerance(1e-9))

BOOST_AUTO_TEST_CASE(split_rows) {
  BOOST_CHECK_SMALL(distance(Pca::fit(rows, 2, 0, by_rows).components(), Pca::fit(x, 2).components()), 1e-9);
  BOOST_CHECK_SMALL(distance(scree::svd(rows, 2, by_rows).s, scree::svd(x, 2).s), 1e-9);
  BOOST_TEST(status_of([&] { return scree::svd(rows, 0, by_rows); }) != SCREE_OK);
}

BOOST_AUTO_TEST_CASE(split_columns) {
  const Pca whole = Pca::fit(x, 2);
  const Pca piece = Pca::fit(columns, 2, 0, by_columns);
  BOOST_TEST(piece.components()(1, 0) == whole.components()(1, rank));
  BOOST_CHECK_SMALL(distance(piece.scores(columns, by_columns), whole.scores(x)), 1e-8);
  BOOST_CHECK_SMALL(distance(piece.distances(columns, by_columns).q, whole.distances(x).q), 1e-8);

  by_columns.statistics = true;
  const Ridge ridge = Ridge::fit(columns, y, 1, by_columns);
  const Ridge alone = Ridge::fit(x, y, 1, {.statistics = true});
  by_columns.statistics.reset();
  BOOST_CHECK_SMALL(distance(ridge.predict(columns, by_columns), alone.predict(x)), 1e-8);
  BOOST_CHECK_SMALL(distance(ridge.predict_se(columns, by_columns), alone.predict_se(x)), 1e-8);

  Stream stream(columns.cols, 0, by_columns);
  stream.add(columns, {}, {}, by_columns);
  stream.merge(Stream(stream), by_columns);
  BOOST_CHECK_SMALL(distance(stream.pca(2, 0, by_columns).variance_ratio(), whole.variance_ratio()), 1e-9);
}

BOOST_AUTO_TEST_CASE(an_option_that_one_rank_refuses_fails_all) {
  by_columns.threads = -rank;
  BOOST_TEST(status_of([&] { return Pca::fit(columns, 1, 0, by_columns); }) ==
             (rank == 1 ? SCREE_ERROR_OPTION : SCREE_ERROR_NULL));
  by_columns.threads.reset();
  BOOST_TEST(Pca::fit(columns, 1, 0, by_columns).size() == 1);
}

BOOST_AUTO_TEST_SUITE_END()

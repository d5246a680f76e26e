#include "mpi/world.hpp"

#include <boost/test/unit_test.hpp>

#include "support/random.hpp"

namespace scree_test {
namespace {

// The calls before and after MPI's lifetime must be refused rather than abort the process.
struct Lifetime {
  static void setup() {
    check_refused("not initialised");
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  }

  static void teardown() {
    MPI_Finalize();
    check_refused("finalised");
  }

  static void check_refused(const char *reason) {
    const Stream stream(2, 0);
    MPI_Comm world = MPI_COMM_WORLD;
    scree_stream *out = nullptr;
    BOOST_TEST(scree_mpi_stream_reduce(world, stream, &out) == SCREE_ERROR_RANKS);
    BOOST_TEST(scree_mpi_stream_reduce_f(scree_mpi_handle(static_cast<void *>(&world)), stream, &out) ==
               SCREE_ERROR_RANKS);
    BOOST_TEST(std::string(scree_last_error()).find(reason) != std::string::npos);
  }
};

BOOST_TEST_GLOBAL_FIXTURE(Lifetime);

}  // namespace

int my_rank(MPI_Comm comm) {
  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  return rank;
}

int rank_count(MPI_Comm comm) {
  int size = 0;
  MPI_Comm_size(comm, &size);
  return size;
}

Matrix my_rows(const Matrix &all, Split split, MPI_Comm comm) {
  if (all.cols() == 0) return all;
  const auto first_row = [&](Index rank) -> Index {
    if (rank == rank_count(comm)) return all.rows();
    if (split == Split::even) return all.rows() * rank / rank_count(comm);
    const auto share_before = [](Index end) { return (end * (end + 1) / 2) - (end > 1 ? 2 : 0); };
    if (split == Split::uneven) return all.rows() * share_before(rank) / share_before(rank_count(comm));
    return split == Split::all_on_last ? 0 : rank;
  };
  const Index first = first_row(my_rank(comm));
  return all.block(first, 0, first_row(my_rank(comm) + 1) - first, all.cols());
}

Problem my_part(const Problem &all, Split split) {
  Problem mine = all;
  for (Matrix *rows : {&mine.x, &mine.y, &mine.weights}) *rows = my_rows(*rows, split);
  return mine;
}

Problem make_problem(Index rows, Index cols) {
  Random random;
  const Matrix plain = random.normal(rows, cols) * geometric(10, 1, cols).t();
  return {.x = (plain + 1e6).as(SCREE_F64),
          .y = random.response(plain, 2, 20),
          .weights = Matrix::generate(rows, 1, [](Index i, Index) { return (i + 6) % 7; })};
}

bool message_has(const std::string &text) { return std::string(scree_last_error()).find(text) != std::string::npos; }

void check_all_refused(scree_status status, scree_status expected, int culprit) {
  const std::string message = scree_last_error();
  BOOST_TEST_CONTEXT(message) {
    BOOST_TEST(status == expected);
    BOOST_TEST(message_has("rank " + std::to_string(culprit)));
    BOOST_TEST(same_as_on_rank_0(Bytes(message.begin(), message.end())));
  }
}

bool same_as_on_rank_0(const Bytes &mine, MPI_Comm comm) {
  int size = static_cast<int>(mine.size());
  MPI_Bcast(&size, 1, MPI_INT, 0, comm);
  Bytes first = mine;
  first.resize(size);
  MPI_Bcast(first.data(), size, MPI_BYTE, 0, comm);
  return first == mine;
}

}  // namespace scree_test

// A group that has only send and receive, here over MPI's synchronous sends, against MPI's own collectives.
#include <scree/scree_group.h>

#include <boost/test/unit_test.hpp>

#include "mpi/world.hpp"

namespace scree_test {
namespace {

// Messages between rank 0 and this rank fail on both sides.
int cut_off = -1;

bool is_cut(int partner) { return std::min(my_rank(), partner) == 0 && std::max(my_rank(), partner) == cut_off; }

std::int32_t send(void * /*context*/, std::int32_t to, const void *bytes, std::int64_t size) {
  return is_cut(to) ? 1 : MPI_Ssend(bytes, static_cast<int>(size), MPI_BYTE, to, 0, MPI_COMM_WORLD);
}

std::int32_t receive(void * /*context*/, std::int32_t from, void *bytes, std::int64_t size) {
  if (is_cut(from)) return 1;
  return MPI_Recv(bytes, static_cast<int>(size), MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

scree_group plain_group() { return {my_rank(), rank_count(), send, receive, nullptr, nullptr}; }

BOOST_AUTO_TEST_CASE(a_group_matches_a_communicator) {
  const scree_group group = plain_group();
  const Problem mine = my_part(make_problem(150, 40));
  const Array x(mine.x), y(mine.y), lambdas(geometric(1e-2, 1e3, 600));
  for (const std::int32_t method : {SCREE_CV_LOO, SCREE_CV_FOLDS}) {
    const Options options(mine.settings() + Setting{SCREE_OPT_CV, method});
    const Ridge by_group(scree_group_ridge_cv, &group, x, y, lambdas, options);
    const Matrix errors = Ridge(scree_mpi_ridge_cv, MPI_COMM_WORLD, x, y, lambdas, options)[SCREE_RIDGE_CV_ERROR];
    BOOST_TEST(same_as_on_rank_0(to_bytes(by_group)));
    BOOST_TEST(largest(by_group[SCREE_RIDGE_CV_ERROR] - errors) <= 1e-11 * largest(errors));
  }
}

BOOST_AUTO_TEST_CASE(a_null_group_removes_the_communicator_and_a_malformed_transport_does_not) {
  const Array x(make_problem(10, 3).x);
  const Options options;
  const auto rows = [&] { return Pca(scree_pca_fit, x, 1, 0, options)[SCREE_PCA_ROWS][0]; };
  MPI_Comm world = MPI_COMM_WORLD;
  require(scree_mpi_options_set_comm_f(options, scree_mpi_handle(static_cast<void *>(&world))));
  const scree_transport blank{};
  for (const scree_group &group : {scree_transport_group(nullptr), scree_transport_group(&blank)}) {
    BOOST_TEST(scree_options_set_group(options, &group) == SCREE_ERROR_NULL);
    BOOST_TEST(message_has("transport"));
  }
  BOOST_TEST(rows() == 10 * rank_count());
  require(scree_options_set_group(options, nullptr));
  BOOST_TEST(rows() == 10);
}

BOOST_AUTO_TEST_CASE(a_broken_link_fails_every_rank_of_a_group) {
  const scree_group group = plain_group();
  const Array x(my_rows(make_problem(40, 4).x));
  for (cut_off = 1; cut_off < rank_count(); cut_off *= 2) {
    scree_pca *pca = nullptr;
    BOOST_TEST(scree_group_pca_fit(&group, x, 2, 0, nullptr, &pca) == SCREE_ERROR_RANKS);
    BOOST_TEST(std::string(scree_last_error()).find("could not") != std::string::npos, scree_last_error());
  }
  cut_off = -1;
  BOOST_TEST(same_as_on_rank_0(to_bytes(Pca(scree_group_pca_fit, &group, x, 2, 0, nullptr))));
}

}  // namespace
}  // namespace scree_test

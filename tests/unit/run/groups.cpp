// A caller's own transport that is unusable. The proof and MPI suites cover those that work.
#include <scree/scree_group.h>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(run)
BOOST_AUTO_TEST_SUITE(groups)

static scree_group broken_group(std::int32_t rank, std::int32_t size) {
  return {.rank = rank,
          .size = size,
          .send = [](void *, std::int32_t, const void *, std::int64_t) { return 1; },
          .receive = [](void *, std::int32_t, void *, std::int64_t) { return 1; },
          .context = nullptr,
          .problem = nullptr};
}

static void check_group_refused(const scree_group &group, scree_status want, Words words,
                                Where where = Where::current()) {
  check_not_made<scree_pca>(
      [&](auto out) { return scree_group_pca_fit(&group, Array(identity(3)), 1, 0, nullptr, out); }, want, words,
      where);
}

BOOST_AUTO_TEST_CASE(a_failed_message_names_both_ranks) {
  check_group_refused(broken_group(0, 2), SCREE_ERROR_RANKS, {"rank 0 could not receive from rank 1"});
  check_group_refused(broken_group(1, 2), SCREE_ERROR_RANKS, {"rank 1 could not send to rank 0"});
}

BOOST_AUTO_TEST_CASE(a_group_of_one_sends_nothing) {
  const scree_group alone = broken_group(0, 1);
  const Problem problem = ordinary({20, 3}, f64);
  check_pca(Pca(scree_group_pca_fit, &alone, Array(problem.x), 2, 0, nullptr), problem, 2, f64);
}

BOOST_AUTO_TEST_CASE(a_malformed_group_is_refused) {
  check_group_refused(broken_group(2, 2), SCREE_ERROR_RANKS, {"rank 2 of 2"});
  scree_group group = broken_group(0, 2);
  group.send = nullptr;
  check_group_refused(group, SCREE_ERROR_NULL, {"send"});
  group.size = 0;
  group.problem = "the network is down";
  check_group_refused(group, SCREE_ERROR_RANKS, {"the network is down"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

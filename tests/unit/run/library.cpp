// Names, versions and messages.
#include <array>
#include <string>
#include <thread>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(run)
BOOST_AUTO_TEST_SUITE(library)

BOOST_AUTO_TEST_CASE(the_version_is_the_headers) {
  const std::string want = std::to_string(SCREE_VERSION_MAJOR) + '.' + std::to_string(SCREE_VERSION_MINOR) + '.' +
                           std::to_string(SCREE_VERSION_PATCH);
  BOOST_CHECK_EQUAL(scree_version(), want);
}

BOOST_AUTO_TEST_CASE(the_backend_describes_itself) {
  const std::string name = scree_backend_name();
  check(name == "OpenBLAS" || name == "FlexiBLAS" || name == "MKL" || name == "BLIS" || name == "generic",
        "the backend has a documented name");
  check(*scree_backend_version() != '\0' && *scree_backend_kernel() != '\0', "the version and kernel are not empty");
  if (name == "OpenBLAS") check(std::string(scree_backend_version()).starts_with("0."), "OpenBLAS gives its version");
  check(scree_backend_threads() >= 1 && scree_default_threads() >= 1, "thread counts are positive");
}

BOOST_AUTO_TEST_CASE(status_numbers_keep_their_names) {
  scree_status status = 1;
  for (const char *name : {"NULL", "SHAPE", "TYPE", "VALUE", "OPTION", "NOT_FINITE", "OVERLAP", "TOO_LARGE", "MEMORY",
                           "CONVERGENCE", "RANGE", "IO", "FORMAT", "CANCELLED", "RANKS", "INTERNAL"}) {
    BOOST_CHECK_EQUAL(scree_status_name(status++), std::string("SCREE_ERROR_") + name);
  }
  BOOST_CHECK_EQUAL(scree_status_name(SCREE_OK), "SCREE_OK");
  check(scree_status_name(-1) != nullptr && scree_status_name(status) != nullptr, "any number has a name");
}

BOOST_AUTO_TEST_CASE(route_numbers_keep_their_names) {
  std::int32_t route = 0;
  for (const char *name : {"unknown", "gesdd", "gram", "qr", "krylov", "unknown"}) {
    BOOST_CHECK_EQUAL(scree_route_name(route++), name);
  }
}

BOOST_AUTO_TEST_CASE(null_has_no_route_and_may_be_freed) {
  scree_options_free(nullptr);
  scree_pca_free(nullptr);
  scree_ridge_free(nullptr);
  scree_stream_free(nullptr);
  check_equal(scree_pca_route(nullptr), 0);
  check_equal(scree_ridge_route(nullptr), 0);
}

BOOST_AUTO_TEST_CASE(places_can_be_counted_from_one_but_values_stay) {
  Matrix x = Matrix::filled(12, 5, 1);
  x(9, 3) = not_a_number;
  check_refused([&] { svd(x); }, SCREE_ERROR_NOT_FINITE, {"row 9", "column 3"});
  const std::string from_one = scree_last_error_from(1);
  check(from_one.find("row 10") != std::string::npos && from_one.find("column 4") != std::string::npos, from_one);
  BOOST_CHECK_EQUAL(scree_last_error_from(0), scree_last_error());

  check_refused([&] { fit_pca(identity(3), 7); }, SCREE_ERROR_VALUE, {"7"});
  BOOST_CHECK_EQUAL(scree_last_error_from(1), scree_last_error());
}

BOOST_AUTO_TEST_CASE(a_message_belongs_to_its_thread_and_outlasts_successes) {
  check_refused([] { fit_pca(identity(3), 7); }, SCREE_ERROR_VALUE, {"7"});
  const std::string mine = scree_last_error();
  std::array<std::string, 2> theirs;
  std::thread([&] {
    theirs[0] = scree_last_error();
    scree_options_create(nullptr);
    theirs[1] = scree_last_error();
  }).join();
  fit_pca(identity(3));
  check(theirs[0] != mine && theirs[1] != mine && theirs[0] != theirs[1], "the other thread has its own message");
  BOOST_CHECK_EQUAL(scree_last_error(), mine);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

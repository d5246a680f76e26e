// What the BLAS sees while it works for Scree. CMakeLists.txt gives each test its settings, and its stand-in if any.
#include <omp.h>
#include <sched.h>

#include <atomic>
#include <boost/test/unit_test.hpp>
#include <chrono>
#include <filesystem>
#include <future>
#include <latch>
#include <set>
#include <string>
#include <thread>

#include "hosts/jobs.hpp"

namespace scree_test {
namespace {

bool backend_is(const std::string &name) { return scree_backend_name() == name; }

// The count that the BLAS would use on this thread now.
int blas_threads() {
  if (backend_is("MKL")) return loaded<int()>("MKL_Get_Max_Threads")();
  if (backend_is("BLIS")) {
    const auto ways = static_cast<int>(loaded<std::int64_t()>("bli_thread_get_jc_nt")());
    return ways > 1 ? ways : static_cast<int>(loaded<std::int64_t()>("bli_thread_get_num_threads")());
  }
  if (backend_is("generic") || openblas_build() == 2) return omp_get_max_threads();
  return loaded<int()>("openblas_get_num_threads")();
}

int blas_threads_during(const std::function<void()> &work) {
  int seen = 0;
  looking_inside_lapack([&] { seen = blas_threads(); }, work);
  return seen;
}

int two_if_possible() { return openblas_build() == 0 ? 1 : std::min(2, omp_get_num_procs()); }

void check_thread_limit() {
  const int host = blas_threads();
  BOOST_TEST(blas_threads_during([] { large_svd(1); }) == 1);
  BOOST_TEST(blas_threads_during([] { small_svd(2); }) == 1);
  BOOST_TEST(blas_threads_during([] { large_svd(2); }) == two_if_possible());
  BOOST_TEST(blas_threads() == host);
}

std::set<int> processors_of(pid_t thread) {
  cpu_set_t mask;
  std::set<int> processors;
  if (sched_getaffinity(thread, sizeof mask, &mask) != 0) return processors;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &mask)) processors.insert(processor);
  }
  return processors;
}

void check_refused_for(const std::string &part) {
  make_data();
  for (int attempt = 0; attempt < 2; ++attempt) {
    for (const auto job : {fit_by_workers, small_svd, large_svd}) {
      BOOST_CHECK_EXCEPTION(job(2), Refusal, [](const Refusal &error) { return error.status == SCREE_ERROR_BACKEND; });
      const std::string message = scree_last_error();
      BOOST_TEST((message.starts_with("the " + part) && message.find("SCREE_BLAS64") != std::string::npos), message);
    }
  }
  BOOST_TEST(scree_status_name(SCREE_ERROR_BACKEND) == "SCREE_ERROR_BACKEND");
}

BOOST_AUTO_TEST_SUITE(blas)

BOOST_AUTO_TEST_CASE(thread_limit) { check_thread_limit(); }

BOOST_AUTO_TEST_CASE(many_callers) {
  constexpr int caller_count = 200;
  const Matrix want = small_svd();
  std::atomic<int> inside = 0;
  std::atomic<int> most = 0;
  const auto linger = [&] {
    const int now = ++inside;
    for (int before = most; now > before && !most.compare_exchange_weak(before, now);) {
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(openblas_build() == 0 ? 1 : 100));
    --inside;
  };
  looking_inside_lapack(linger, [&] {
    std::latch start(caller_count);
    std::vector<std::future<Matrix>> callers(caller_count);
    for (auto &caller : callers)
      caller = std::async(std::launch::async, [&] { return start.arrive_and_wait(), small_svd(); });
    for (auto &caller : callers) BOOST_CHECK(caller.get() == want);
  });
  int buffers = 64;
  if (openblas_build() == 0) buffers = 1;
  if (openblas_build() > 0) {
    const std::string config = loaded<char *()>("openblas_get_config")();
    const int most_threads = std::stoi(config.substr(config.rfind('=') + 1));
    buffers = std::max(50, 2 * most_threads) - most_threads;
  }
  BOOST_TEST(most <= buffers);
  BOOST_TEST(most >= std::min(buffers, 2));
}

// The OpenMP build of OpenBLAS hangs if its team is smaller than its count.
BOOST_AUTO_TEST_CASE(openmp_limits) {
  const int dynamic = omp_get_dynamic();
  const int host = omp_get_max_threads();
  const Matrix want = large_svd(1);
  int team = 0;
  int count = 0;
  const auto look = [&] {
    count = blas_threads();
#pragma omp parallel num_threads(count) reduction(+ : team)
    ++team;
  };
  looking_inside_lapack(look, [&] { BOOST_TEST(agree(large_svd(2), want)); });
  if (openblas_build() != 1) BOOST_TEST(team == count);
  BOOST_TEST(agree(fit_by_workers(4), fit_by_workers(1)));
  BOOST_TEST((omp_get_dynamic() == dynamic && omp_get_max_threads() == host));
}

BOOST_AUTO_TEST_CASE(bound_threads) {
  BOOST_REQUIRE(omp_get_proc_bind() != omp_proc_bind_false);
  make_data();
  const int places = omp_get_num_places();
  const std::set<int> own = processors_of(0);
  BOOST_REQUIRE(own.size() == 1U);
  // Each thread that works must be able to run beside the caller.
  int beside = 0;
  const auto look = [&] {
    for (const auto &task : std::filesystem::directory_iterator("/proc/self/task")) {
      const pid_t thread = std::stoi(task.path().filename());
      beside += thread != gettid() && processors_of(thread) != own ? 1 : 0;
    }
  };
  looking_inside_lapack(look, [] { large_svd(2); });
  if (places > 1 && two_if_possible() == 2) BOOST_TEST(beside >= 1);
  BOOST_CHECK(processors_of(0) == own);
}

BOOST_AUTO_TEST_CASE(unused_mkl) {
  if (loaded<void()>("openblas_get_parallel") != nullptr) BOOST_TEST(scree_backend_name() == "OpenBLAS");
  if (!backend_is("MKL")) check_thread_limit();
  BOOST_TEST(agree(large_svd(2), large_svd(1)));
}

BOOST_AUTO_TEST_CASE(flexiblas) {
  BOOST_TEST(scree_backend_name() == "FlexiBLAS");
  BOOST_TEST(scree_backend_version() == "unknown");
  BOOST_TEST(scree_backend_threads() == 7);
  check_thread_limit();
}

BOOST_AUTO_TEST_CASE(other_blas_integers) { check_refused_for("BLAS"); }
BOOST_AUTO_TEST_CASE(other_lapack_integers) { check_refused_for("LAPACK"); }

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test

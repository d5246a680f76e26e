// Hosts under `ulimit -v` or `ulimit -d`, and with small stacks. A test of a cap needs a process of its own.
#include <pthread.h>
#include <sys/resource.h>

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <future>
#include <string>

#include "hosts/jobs.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

// Leaves so many MiB, for as long as it lives.
class Cap {
 public:
  explicit Cap(rlim_t mebibytes, int resource = RLIMIT_AS) : resource_(resource) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != (resource == RLIMIT_AS ? "VmSize:" : "VmData:")) {
    }
    rlim_t kibibytes = 0;
    status >> kibibytes;
    getrlimit(resource, &before_);
    const rlimit cap{(kibibytes << 10U) + (mebibytes << 20U), before_.rlim_max};
    BOOST_REQUIRE(kibibytes > 0 && setrlimit(resource, &cap) == 0);
  }
  ~Cap() { setrlimit(resource_, &before_); }
  Cap(const Cap &) = delete;
  Cap &operator=(const Cap &) = delete;

 private:
  int resource_;
  rlimit before_{};
};

scree_status status_of(const std::function<void()> &work) {
  try {
    work();
    return SCREE_OK;
  } catch (const Refusal &refusal) {
    return refusal.status;
  } catch (const std::bad_alloc &) {
    return SCREE_ERROR_MEMORY;
  }
}

// From no room to plenty: every call ends, and the last ones succeed.
void check_rising_caps(int resource) {
  make_data();
  scree_status status = SCREE_OK;
  for (const rlim_t room : {2, 12, 64, 130, 150, 200, 290, 420, 2000}) {
    for (const auto job : {fit_by_workers, large_svd}) {
      {
        const Cap cap(room, resource);
        status = status_of([&] { job(8); });
      }
      BOOST_TEST((status == SCREE_OK || (status == SCREE_ERROR_MEMORY && room < 420)), room << " MiB: " << status);
    }
  }
}

BOOST_AUTO_TEST_SUITE(memory)

BOOST_AUTO_TEST_CASE(address_space) { check_rising_caps(RLIMIT_AS); }
BOOST_AUTO_TEST_CASE(data_size) { check_rising_caps(RLIMIT_DATA); }

BOOST_AUTO_TEST_CASE(no_room_for_the_blas) {
  make_data();
  {
    const Cap cap(64);
    BOOST_TEST(status_of([] { small_svd(); }) == SCREE_ERROR_MEMORY);
  }
  BOOST_TEST(std::string(scree_last_error()).find("MiB of address space") != std::string::npos);
  BOOST_TEST(status_of([] { small_svd(); }) == SCREE_OK);
}

BOOST_AUTO_TEST_CASE(fewer_threads) {
  const Matrix want = fit_by_workers(1);
  const Matrix want_large = large_svd(1);
  Matrix got;
  {
    const Cap cap(48);
    got = fit_by_workers(16);
    BOOST_TEST(agree(large_svd(16), want_large));
  }
  BOOST_TEST(agree(got, want));
  BOOST_CHECK(got == fit_by_workers(16));
}

BOOST_AUTO_TEST_CASE(callers_take_turns) {
  const Matrix want = large_svd(1);
  std::promise<void> capped;
  const std::shared_future<void> start = capped.get_future();
  std::vector<std::future<Matrix>> callers(4);
  for (auto &caller : callers) {
    std::promise<void> ready;
    std::future<void> is_ready = ready.get_future();
    caller = std::async(std::launch::async, [start, ready = std::move(ready)]() mutable {
      std::ignore = Options();  // the thread maps its heap
      ready.set_value();
      start.wait();
      return large_svd(1);
    });
    is_ready.wait();
  }
  const Cap cap(100);
  capped.set_value();
  for (auto &caller : callers) BOOST_CHECK(caller.get() == want);
}

// The size is the one in docs/hosts.md. The wide guard keeps a large frame from stepping over it.
BOOST_AUTO_TEST_CASE(least_stack) {
  void *(*const jobs)(void *) = [](void *result) -> void * {
    *static_cast<scree_status *>(result) = status_of([] {
      const Settings two{{SCREE_OPT_THREADS, 2}};
      large_svd(2);
      for (const auto &[rows, cols] : {std::pair{50, 5}, {1500, 900}, {100, 3000}}) {
        const Matrix x = Random().normal(rows, cols);
        const Matrix y = Random().normal(rows, 2);
        std::ignore = fit_pca(x, 3, 0, two).scores(x);
        std::ignore = fit_ridge(x, y, 1, two).predict(x);
        fit_ridge_cv(x, y, {}, two);
      }
    });
    return nullptr;
  };
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, std::size_t{1} << 20U);
  pthread_attr_setguardsize(&small, std::size_t{16} << 20U);
  pthread_t thread{};
  scree_status status = SCREE_ERROR_INTERNAL;
  BOOST_REQUIRE(pthread_create(&thread, &small, jobs, &status) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&small);
  BOOST_TEST(status == SCREE_OK);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test

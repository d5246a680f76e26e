#include "run/threads.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <future>

#include "run/address_space.hpp"
#include "run/floating_point.hpp"

namespace scree::core {
namespace {

thread_local bool survived_fork = false;

[[gnu::constructor]] void watch_for_forks() {
  pthread_atfork(nullptr, nullptr, [] { survived_fork = true; });
}

}  // namespace

int default_threads() {
  if (omp_in_parallel() != 0) return 1;
  return std::min({omp_get_max_threads(), omp_get_thread_limit(), omp_get_num_procs(), kMostThreads});
}

int Threads::for_work(double flops) const {
  constexpr double kFlopsPerThread = 3e6;
  const auto affordable = static_cast<int>(std::min<double>(flops / kFlopsPerThread, kMostThreads));
  return affordable < 2 ? 1 : std::min(affordable, limit > 0 ? limit : default_threads());
}

int run_team(int wanted, const std::function<void(int, int)> &work) {
  const int possible = threads_with_room(wanted, 1, 0);
  const HostFloatingPoint host;
  int members = 1;
  if (possible == 1) {
    work(0, 1);  // even a region of one allocates, and ends the process if that fails
    return members;
  }
#pragma omp parallel num_threads(possible)
  {
    if (omp_get_thread_num() == 0) members = omp_get_num_threads();
    work(omp_get_thread_num(), omp_get_num_threads());
  }
  return members;
}

void run_fork_safe(const std::function<void()> &work) {
  if (survived_fork) {
    std::async(std::launch::async, std::cref(work)).get();
  } else {
    work();
  }
}

}  // namespace scree::core

// How many threads a piece of work gets.
#pragma once

#include <functional>

namespace scree::core {

// OpenBLAS has work buffers for a fixed number of callers, which is twice this in the common builds.
constexpr int kMostThreads = 64;

// What OpenMP's settings and the CPU mask allow; one inside the caller's own parallel region.
int default_threads();

struct Threads {
  int limit = 0;  // 0 is the default count

  // Each thread must have enough to do to pay for waking it.
  int for_work(double flops) const;
};

constexpr Threads kOneThread{1};

// Calls work(member, members) on each thread of an OpenMP team, and returns its size, which is less than `wanted` if
// OpenMP's limits or the address space allow no more. `work` must not throw. It starts in the host's floating-point
// environment: threads inherit that of their creator, and these will serve the host's own regions too.
int run_team(int wanted, const std::function<void(int, int)> &work);

// Runs work that may open an OpenMP region. GCC's runtime hangs when the thread that forked opens one in the child,
// but a new thread gets a new pool.
void run_fork_safe(const std::function<void()> &work);

}  // namespace scree::core

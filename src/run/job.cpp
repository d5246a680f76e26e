#include "run/job.hpp"

#include <array>
#include <atomic>
#include <exception>
#include <utility>

#include "base/error.hpp"
#include "run/floating_point.hpp"

namespace scree::core {
namespace {

// Calls work(worker, stopped) for each worker, on threads. stopped() turns true once an earlier worker has failed.
template <class Work>
void run_workers(int workers, Work work) {
  std::array<std::exception_ptr, kMostThreads> failures;
  std::atomic<int> first_failed = workers;
  const auto member_work = [&](int member, int members) {
    const DefaultFloatingPoint environment;
    for (int worker = member; worker < workers; worker += members) {
      try {
        work(worker, [&] { return first_failed.load(std::memory_order_relaxed) < worker; });
      } catch (...) {
        failures[worker] = std::current_exception();
        first_failed = worker;
      }
    }
  };
  run_fork_safe([&] { run_team(workers, std::cref(member_work)); });
  for (const std::exception_ptr &failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace

void Job::run(int workers, Index blocks, const std::function<void(int, Index)> &body) {
  workers = static_cast<int>(std::min<Index>(workers, blocks));
  if (workers == 0) return;
  // The callback runs between rounds, outside any parallel region.
  constexpr Index kBlocksPerRound = 64;
  const Index longest = ceil_div(blocks, workers);
  const Index rounds =
      callback_.function == nullptr ? 1 : std::max(ceil_div(longest, kBlocksPerRound), std::min<Index>(longest, 8));
  const Index per_round = ceil_div(longest, rounds);
  const double start = done_;
  const double share = take(std::exchange(step_, 0));

  for (Index offset = 0; offset < longest; offset += per_round) {
    const auto work = [&](int worker, auto stopped) {
      const Index first = blocks * worker / workers + offset;
      const Index end = std::min(first + per_round, blocks * (worker + 1) / workers);
      for (Index block = first; block < end && !stopped(); ++block) body(worker, block);
    };
    if (workers == 1) {
      work(0, [] { return false; });
    } else {
      run_workers(workers, work);
    }
    advance_to(start + share * std::min(1.0, real(offset + per_round) / real(longest)));
  }
}

void Job::spent(double cost) { advance_to(done_ + take(cost)); }

double Job::take(double cost) {
  // Work that ends the plan, or has none, may not be the last, so it leaves a tenth of the way for what follows.
  const double share = cost < planned_ ? cost / planned_ : 0.9;
  planned_ = std::max(planned_ - cost, 0.0);
  return share * (end_ - done_);
}

void Job::advance_to(double fraction) {
  done_ = fraction;
  report(std::min(done_, 0.999));  // only finish() reports 1
}

void Job::report(double fraction) const {
  if (callback_.function != nullptr && call_host(callback_.function, fraction, callback_.user) != 0) {
    fail(SCREE_ERROR_CANCELLED, "cancelled by the progress callback at ", static_cast<int>(100 * fraction), "%");
  }
}

}  // namespace scree::core

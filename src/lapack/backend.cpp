#include "lapack/backend.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "lapack/backend_table.hpp"
#include "lapack/backend_threads.hpp"
#include "run/address_space.hpp"

namespace scree::core::lapack {
namespace {

// What OpenBLAS maps on x86-64 for each caller and each thread of its own, and then keeps. Other builds take less.
constexpr std::size_t kBufferBytes = std::size_t{128} << 20;

// Admits callers in the order of their arrival. Under a setting for the whole process, one who wants several threads
// is alone inside.
class Gate {
 public:
  // Returns how many of the threads there is room for.
  int enter(const Backend &blas, int wanted) {
    std::unique_lock lock(mutex_);
    const std::uint64_t ticket = arrived_++;
    changed_.wait(lock, [&] { return ticket == admitted_ && (callers_ == 0 || can_join(blas, wanted)); });
    if (++admitted_ != arrived_) changed_.notify_all();

    if (callers_ == 0) prepare(blas);
    const int count = threads_with_room(wanted, blas.pool == Pool::openblas ? pool_threads_ : 1, kBufferBytes);
    if (callers_ == 0 && (blas.scope == Scope::process || (blas.scope == Scope::process_above_one && count > 1))) {
      host_count_ = blas.threads();
      host_setting_ = blas.exchange({count});
    }
    ++callers_;
    threads_ += count;
    return count;
  }

  void leave(int count) {
    const std::lock_guard lock(mutex_);
    threads_ -= count;
    if (--callers_ == 0) restore_setting();
    if (admitted_ != arrived_) changed_.notify_all();
  }

  int host_threads() {
    const std::lock_guard lock(mutex_);
    return host_setting_ ? host_count_ : backend().threads();
  }

  void before_fork() { mutex_.lock(); }
  void after_fork_in_parent() { mutex_.unlock(); }

  // The callers who were inside or waiting do not exist in the child.
  void after_fork_in_child() {
    restore_setting();
    const int pool_threads = callers_ == 0 ? pool_threads_ : 0;  // they have taken their buffers with them
    std::construct_at(this)->pool_threads_ = pool_threads;
  }

 private:
  // Those inside may not have mapped their buffers yet, so there must be room for all but the secured one.
  bool can_join(const Backend &blas, int wanted) const {
    const bool settings_agree = blas.scope == Scope::thread || (wanted == 1 && threads_ == callers_);
    return settings_agree && callers_ < blas.most_callers && has_room(threads_ * kBufferBytes);
  }

  // Checks the BLAS and secures one buffer. After this a lone caller on one thread needs no more room, until the host
  // gives the BLAS new threads, which take the buffer for themselves.
  void prepare(const Backend &blas) {
    const int pool_threads = blas.scope == Scope::thread ? 1 : std::max(blas.threads(), 1);
    if (pool_threads <= pool_threads_) return;
    require_room(kBufferBytes, "the BLAS's buffer");
    if (blas.pool == Pool::openblas) {
      visit_openblas_pool(pool_threads, [] {});  // a pool that has just started, or restarts after a fork, maps its own
      require_room(kBufferBytes, "the BLAS's buffer");
    }
    check_integer_size();
    map_buffer();
    pool_threads_ = pool_threads;
  }

  void restore_setting() {
    if (host_setting_) backend().exchange(*host_setting_);
    host_setting_.reset();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t arrived_ = 0;
  std::uint64_t admitted_ = 0;
  int callers_ = 0;
  int threads_ = 0;       // of all callers inside
  int pool_threads_ = 0;  // the host's count when the buffer was secured
  int host_count_ = 1;
  std::optional<ThreadSetting> host_setting_;  // while the process has Scree's
};

Gate gate;

[[gnu::constructor]] void guard_gate_across_forks() {
  pthread_atfork([] { gate.before_fork(); }, [] { gate.after_fork_in_parent(); }, [] { gate.after_fork_in_child(); });
}

// One caller's place inside the gate, and its thread setting.
class Admission {
 public:
  Admission(const Backend &blas, int wanted) : blas_(blas), count_(gate.enter(blas, wanted)) {
    if (blas.scope == Scope::thread) host_setting_ = blas.exchange({count_});
    if (may_use_openmp(blas.pool)) omp_set_num_threads(count_);
  }

  ~Admission() {
    if (host_setting_) blas_.exchange(*host_setting_);
    gate.leave(count_);
  }

  Admission(const Admission &) = delete;
  Admission &operator=(const Admission &) = delete;

  // A pool may be built for fewer threads than it was given.
  int count() const { return blas_.pool == Pool::openblas ? std::min(count_, blas_.threads()) : count_; }

 private:
  const Backend &blas_;
  int count_;
  std::optional<ThreadSetting> host_setting_;
};

}  // namespace

int host_threads() { return gate.host_threads(); }

void through_gate(Threads threads, double flops, const std::function<void()> &calls) {
  const Backend &blas = backend();
  // A threaded BLAS synchronises often, so it needs far more work for each thread than a loop over blocks does.
  const int wanted = blas.pool == Pool::none ? 1 : threads.for_work(flops / 32);
  if (wanted == 1) {
    const OpenMpSettings settings(blas.pool);
    const Admission admission(blas, 1);
    return calls();
  }
  run_fork_safe([&] {
    const OpenMpSettings settings(blas.pool);
    const int granted = settings.granted(std::min(wanted, omp_get_num_procs()));
    const Unbound unbound(blas.pool);
    const Admission admission(blas, granted);
    const PreparedPool pool(blas.pool, admission.count());
    map_buffer();  // new threads may have taken the secured one, and there is room for another now
    calls();
  });
}

}  // namespace scree::core::lapack

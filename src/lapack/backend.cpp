#include "lapack/backend.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>

// Weak, because a system may swap the BLAS behind libblas.so after Scree is built.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] int openblas_get_num_threads();
[[gnu::weak]] void openblas_set_num_threads(int);
[[gnu::weak]] int openblas_get_parallel();
[[gnu::weak]] char *openblas_get_config();
[[gnu::weak]] char *openblas_get_corename();
[[gnu::weak]] int MKL_Get_Max_Threads();
[[gnu::weak]] int MKL_Set_Num_Threads_Local(int);
[[gnu::weak]] void MKL_Get_Version_String(char *, int);
}
// NOLINTEND(readability-identifier-naming)

namespace scree::core::lapack {
namespace {

bool is_mkl() { return MKL_Set_Num_Threads_Local != nullptr; }
bool is_openblas() { return !is_mkl() && openblas_set_num_threads != nullptr; }

// The OpenMP build follows each thread's own OpenMP setting; the pthread build has one setting for the process.
bool follows_openmp() { return is_openblas() && openblas_get_parallel() == 2; }

// Admits callers in the order of their arrival: any number who want one thread, or one who wants more.
class Gate {
 public:
  void enter(int threads) {
    std::unique_lock lock(mutex_);
    const std::uint64_t ticket = arrived_++;
    changed_.wait(lock, [&] { return ticket == admitted_ && (inside_ == 0 || (threads == 1 && threads_ == 1)); });
    ++admitted_;
    if (inside_++ == 0) {
      host_threads_ = openblas_get_num_threads();
      threads_ = threads;
      set_process_threads(threads);
    }
    if (admitted_ != arrived_) changed_.notify_all();
  }

  void leave() {
    const std::lock_guard lock(mutex_);
    if (--inside_ > 0) return;
    set_process_threads(host_threads_);
    changed_.notify_all();
  }

  int host_threads() {
    const std::lock_guard lock(mutex_);
    return inside_ > 0 ? host_threads_ : openblas_get_num_threads();
  }

  void before_fork() { mutex_.lock(); }
  void after_fork_in_parent() { mutex_.unlock(); }

  // The callers who were inside or waiting do not exist in the child.
  void after_fork_in_child() {
    if (inside_ > 0) set_process_threads(host_threads_);
    std::construct_at(this);
  }

 private:
  void set_process_threads(int threads) const {
    if (threads_ != host_threads_ && (threads_ > 1 || !follows_openmp())) openblas_set_num_threads(threads);
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t arrived_ = 0;
  std::uint64_t admitted_ = 0;
  int inside_ = 0;
  int threads_ = 1;
  int host_threads_ = 1;
};

Gate gate;

[[gnu::constructor]] void guard_gate_across_forks() {
  pthread_atfork([] { gate.before_fork(); }, [] { gate.after_fork_in_parent(); }, [] { gate.after_fork_in_child(); });
}

// Holds the thread setting for one caller's BLAS calls.
class Admission {
 public:
  explicit Admission(int threads) {
    if (is_mkl()) own_threads_ = MKL_Set_Num_Threads_Local(threads);
    if (follows_openmp()) own_threads_ = omp_get_max_threads();
    if (is_openblas()) gate.enter(threads);
    if (follows_openmp()) omp_set_num_threads(threads);
  }

  ~Admission() {
    if (is_mkl()) MKL_Set_Num_Threads_Local(own_threads_);
    if (is_openblas()) gate.leave();
    if (follows_openmp()) omp_set_num_threads(own_threads_);
  }

  Admission(const Admission &) = delete;
  Admission &operator=(const Admission &) = delete;

 private:
  int own_threads_ = 0;
};

std::string word_after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) return "unknown";
  text.remove_prefix(at + marker.size());
  return std::string(text.substr(0, text.find(' ')));
}

Backend describe() {
  if (is_openblas()) return {"OpenBLAS", word_after(openblas_get_config(), "OpenBLAS "), openblas_get_corename()};
  if (!is_mkl()) return {};
  std::array<char, 256> text{};
  MKL_Get_Version_String(text.data(), text.size() - 1);
  return {"MKL", word_after(text.data(), "Version ")};
}

}  // namespace

const Backend &backend() {
  static const Backend loaded = describe();
  return loaded;
}

int host_threads() {
  if (is_mkl()) return MKL_Get_Max_Threads();
  return is_openblas() ? gate.host_threads() : 1;
}

void through_gate(Threads threads, double flops, const std::function<void()> &calls) {
  // A threaded BLAS synchronises often, so it needs far more work for each thread than a loop over blocks does.
  int count = threads.for_work(flops / 32);
  if (count > 1) count = std::min(count, omp_get_num_procs());
  const auto admitted = [&] {
    const Admission admission(count);
    calls();
  };
  if (count > 1) {
    run_fork_safe(admitted);
  } else {
    admitted();
  }
}

}  // namespace scree::core::lapack

// What differs between BLAS builds.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "run/threads.hpp"

namespace scree::core::lapack {

struct ThreadSetting {
  std::int64_t count = 1;
  std::array<std::int64_t, 5> ways{};  // BLIS alone: a count for each of its loops, which overrides `count`
};

// Whom a thread setting binds.
enum class Scope {
  thread,
  process,
  process_above_one  // a count of one needs only the caller's OpenMP setting
};

// Where the BLAS's threads come from.
enum class Pool {
  none,
  openblas,  // OpenBLAS's own pthreads
  openmp,
  unknown  // OpenMP's, or pthreads that it starts from the calling thread
};

constexpr bool may_use_openmp(Pool pool) { return pool == Pool::openmp || pool == Pool::unknown; }

struct Backend {
  std::string name = "generic";
  std::string version = "unknown";
  std::string kernel = "unknown";
  Pool pool = Pool::unknown;
  Scope scope = Scope::thread;
  int most_callers = kMostThreads;
  int (*threads)() = [] { return 1; };
  ThreadSetting (*exchange)(const ThreadSetting &) = [](const ThreadSetting &same) { return same; };  // returns the old
};

// The build that serves Scree's calls.
const Backend &backend();

// Fails unless the BLAS and LAPACK take integers of the size that Scree passes.
void check_integer_size();

// Makes the least call for which a BLAS maps its buffer, which it then keeps.
void map_buffer();

// Runs `visit` once on each of the first `count` threads of Pool::openblas, the caller among them.
void visit_openblas_pool(int count, void (*visit)());

}  // namespace scree::core::lapack

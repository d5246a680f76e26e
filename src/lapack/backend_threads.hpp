// The state in which the BLAS's own threads work for Scree.
#pragma once

#include <sched.h>

#include <array>
#include <optional>

#include "lapack/backend_table.hpp"

namespace scree::core::lapack {

using CpuMask = std::array<cpu_set_t, 8>;  // Linux numbers at most 8192 processors

// Keeps the calling thread's OpenMP settings for the host, and turns dynamic teams off meanwhile. OpenBLAS waits for
// ever for a thread that it asked OpenMP for and did not get.
class OpenMpSettings {
 public:
  explicit OpenMpSettings(Pool pool);
  ~OpenMpSettings();
  OpenMpSettings(const OpenMpSettings &) = delete;
  OpenMpSettings &operator=(const OpenMpSettings &) = delete;

  // How many of these threads the BLAS would get.
  int granted(int wanted) const;

 private:
  bool in_use_;
  int host_count_ = 0;
  int host_dynamic_ = 0;
};

// Lets the calling thread run on all of OpenMP's places. OMP_PROC_BIND holds it to one, and any thread that the BLAS
// starts from it would inherit that one.
class Unbound {
 public:
  explicit Unbound(Pool pool);
  ~Unbound();
  Unbound(const Unbound &) = delete;
  Unbound &operator=(const Unbound &) = delete;

 private:
  std::optional<CpuMask> host_mask_;
};

// Holds `count` of the BLAS's threads in the default floating-point environment.
class PreparedPool {
 public:
  PreparedPool(Pool pool, int count);
  ~PreparedPool();
  PreparedPool(const PreparedPool &) = delete;
  PreparedPool &operator=(const PreparedPool &) = delete;

 private:
  void visit(void (*task)()) const;

  Pool pool_;
  int count_;
};

}  // namespace scree::core::lapack

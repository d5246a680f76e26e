#include "lapack/backend_threads.hpp"

#include <omp.h>

#include <vector>

#include "run/floating_point.hpp"

namespace scree::core::lapack {
namespace {

// The processors of all of OpenMP's places, if it binds threads.
const std::optional<CpuMask> &all_places() {
  static const auto all = []() -> std::optional<CpuMask> {
    if (omp_get_proc_bind() == omp_proc_bind_false || omp_get_num_places() == 0) return {};
    CpuMask mask{};
    for (int place = 0; place < omp_get_num_places(); ++place) {
      std::vector<int> processors(omp_get_place_num_procs(place));
      omp_get_place_proc_ids(place, processors.data());
      for (const int processor : processors) CPU_SET_S(processor, sizeof mask, mask.data());
    }
    return mask;
  }();
  return all;
}

void run_on(const std::optional<CpuMask> &mask) {
  if (mask) sched_setaffinity(0, sizeof *mask, mask->data());
}

}  // namespace

OpenMpSettings::OpenMpSettings(Pool pool) : in_use_(may_use_openmp(pool)) {
  if (!in_use_) return;
  host_count_ = omp_get_max_threads();
  host_dynamic_ = omp_get_dynamic();
  omp_set_dynamic(0);
}

OpenMpSettings::~OpenMpSettings() {
  if (!in_use_) return;
  omp_set_num_threads(host_count_);
  omp_set_dynamic(host_dynamic_);
}

// The thread limit, the nesting limit and the teams around the caller all count, so the way to know is to open a team.
int OpenMpSettings::granted(int wanted) const {
  return in_use_ ? run_team(wanted, [](int, int) {}) : wanted;
}

Unbound::Unbound(Pool pool) {
  if (pool == Pool::openmp || !all_places()) return;
  if (CpuMask mask{}; sched_getaffinity(0, sizeof mask, mask.data()) == 0) {
    host_mask_ = mask;
    run_on(all_places());
  }
}

Unbound::~Unbound() { run_on(host_mask_); }

PreparedPool::PreparedPool(Pool pool, int count) : pool_(pool), count_(count) {
  if (pool == Pool::openblas) {
    // These threads keep the wider mask: back on the caller's core, they would spin there while they wait for work.
    visit([] {
      enter_default_floating_point();
      run_on(all_places());
    });
  } else {
    visit([] { enter_default_floating_point(); });
  }
}

PreparedPool::~PreparedPool() {
  visit([] { leave_default_floating_point(); });
}

void PreparedPool::visit(void (*task)()) const {
  if (count_ == 1) return;
  // The caller is visited too, so it must come with the host's environment as the others do.
  const HostFloatingPoint host;
  if (pool_ == Pool::openblas) {
    visit_openblas_pool(count_, task);
  } else {
    run_team(count_, [task](int, int) { task(); });
  }
}

}  // namespace scree::core::lapack

#include "support/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

struct Counters {
  std::atomic<std::int64_t> allocations;
  std::atomic<std::int64_t> blocks;
  std::atomic<std::int64_t> live;
  std::atomic<std::int64_t> peak;
  std::atomic<scree_test::Veto> veto;
};

Counters &counters() {
  static Counters all;
  return all;
}

void *take(std::size_t size, std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) noexcept {
  const scree_test::Veto veto = counters().veto;
  if (veto != nullptr && veto(size)) return nullptr;
  void *block = nullptr;
  if (posix_memalign(&block, std::max(static_cast<std::size_t>(alignment), sizeof(void *)), size) != 0) return nullptr;
  ++counters().allocations;
  ++counters().blocks;
  const std::int64_t live = counters().live += static_cast<std::int64_t>(malloc_usable_size(block));
  std::int64_t peak = counters().peak;
  while (live > peak && !counters().peak.compare_exchange_weak(peak, live)) {
  }
  return block;
}

void *or_throw(void *block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void give_back(void *block) noexcept {
  if (block != nullptr) --counters().blocks;
  counters().live -= static_cast<std::int64_t>(malloc_usable_size(block));
  std::free(block);
}

}  // namespace

// Every form, since a sanitizer's own would not pass the others on to these.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *operator new(std::size_t size) { return or_throw(take(size)); }
void *operator new[](std::size_t size) { return or_throw(take(size)); }
void *operator new(std::size_t size, std::align_val_t alignment) { return or_throw(take(size, alignment)); }
void *operator new[](std::size_t size, std::align_val_t alignment) { return or_throw(take(size, alignment)); }
void *operator new(std::size_t size, const std::nothrow_t &) noexcept { return take(size); }
void *operator new[](std::size_t size, const std::nothrow_t &) noexcept { return take(size); }
void operator delete(void *block) noexcept { give_back(block); }
void operator delete[](void *block) noexcept { give_back(block); }
void operator delete(void *block, std::size_t) noexcept { give_back(block); }
void operator delete[](void *block, std::size_t) noexcept { give_back(block); }
void operator delete(void *block, std::align_val_t) noexcept { give_back(block); }
void operator delete[](void *block, std::align_val_t) noexcept { give_back(block); }
void operator delete(void *block, std::size_t, std::align_val_t) noexcept { give_back(block); }
void operator delete[](void *block, std::size_t, std::align_val_t) noexcept { give_back(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

std::int64_t scree_test::live_allocations() { return counters().blocks; }

void scree_test::set_allocation_veto(Veto veto) { counters().veto = veto; }

scree_test::HeapUse scree_test::heap_use(const std::function<void()> &work) {
  const std::int64_t allocations = counters().allocations;
  const std::int64_t live = counters().live;
  counters().peak = live;
  work();
  return {.allocations = counters().allocations - allocations,
          .peak_bytes = counters().peak - live,
          .kept_bytes = counters().live - live};
}

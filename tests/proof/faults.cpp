#include "proof/faults.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace scree_test {
namespace {

std::atomic<bool> process_exposed = false;
thread_local bool thread_exposed = false;
std::atomic<std::int64_t> live = 0;
std::atomic<std::size_t> largest = 0;

bool is_exposed() { return thread_exposed || process_exposed; }

void *allocate(std::size_t size, std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) noexcept {
  for (std::size_t known = largest; is_exposed() && known < size;) largest.compare_exchange_weak(known, size);
  if (allocation_fault.strikes()) return nullptr;
  void *memory = nullptr;
  const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof(void *));
  if (posix_memalign(&memory, boundary, std::max<std::size_t>(size, 1)) != 0) return nullptr;
  ++live;
  return memory;
}

void *or_throw(void *memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

void release(void *memory) noexcept {
  if (memory != nullptr) --live;
  std::free(memory);
}

}  // namespace

constinit Fault allocation_fault;

bool Fault::strikes() {
  if (!is_exposed() || first_ < 0) return false;
  const std::int64_t event = seen_++;
  return span_ == Span::once ? event == first_ : event >= first_;
}

std::int64_t live_allocations() { return live; }
std::size_t take_largest_allocation() { return largest.exchange(0); }

Exposure::Exposure(Reach reach) {
  thread_exposed = true;
  if (reach == Reach::process) process_exposed = true;
}

Exposure::~Exposure() { process_exposed = thread_exposed = false; }

}  // namespace scree_test

// Every form is replaced, because the sanitizers' own do not forward to one another.
using scree_test::allocate;
using scree_test::or_throw;
using scree_test::release;
using std::align_val_t;
using std::nothrow_t;
using std::size_t;

void *operator new(size_t size) { return or_throw(allocate(size)); }
void *operator new[](size_t size) { return or_throw(allocate(size)); }
void *operator new(size_t size, align_val_t alignment) { return or_throw(allocate(size, alignment)); }
void *operator new[](size_t size, align_val_t alignment) { return or_throw(allocate(size, alignment)); }
void *operator new(size_t size, const nothrow_t &) noexcept { return allocate(size); }
void *operator new[](size_t size, const nothrow_t &) noexcept { return allocate(size); }
void operator delete(void *memory) noexcept { release(memory); }
void operator delete[](void *memory) noexcept { release(memory); }
void operator delete(void *memory, size_t) noexcept { release(memory); }
void operator delete[](void *memory, size_t) noexcept { release(memory); }
void operator delete(void *memory, align_val_t) noexcept { release(memory); }
void operator delete[](void *memory, align_val_t) noexcept { release(memory); }
void operator delete(void *memory, size_t, align_val_t) noexcept { release(memory); }
void operator delete[](void *memory, size_t, align_val_t) noexcept { release(memory); }

// What a piece of work takes from the heap, counted by replacing operator new for the whole program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace scree_test {

struct HeapUse {
  std::int64_t allocations;
  std::int64_t peak_bytes;
  std::int64_t kept_bytes;
};

HeapUse heap_use(const std::function<void()> &work);

std::int64_t live_allocations();

// Is told the size of each later allocation, and returns true to make it fail.
using Veto = bool (*)(std::size_t);
void set_allocation_veto(Veto veto);

}  // namespace scree_test

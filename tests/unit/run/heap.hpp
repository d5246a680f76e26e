// What a piece of work takes from the heap, counted by replacing operator new for the whole program.
#pragma once

#include <cstdint>
#include <functional>

namespace scree_test {

struct HeapUse {
  std::int64_t allocations;
  std::int64_t peak_bytes;
  std::int64_t kept_bytes;
};

HeapUse heap_use(const std::function<void()> &work);

}  // namespace scree_test

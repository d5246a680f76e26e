// Counts what this rank passes to MPI_Send, the only way in which Scree sends, through MPI's profiling interface.
#pragma once

#include <cstdint>

namespace scree_test {

struct Traffic {
  std::int64_t bytes = 0;
  std::int64_t messages = 0;
};

// Since the last call.
Traffic take_traffic();

}  // namespace scree_test

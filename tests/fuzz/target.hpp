// What each fuzz target defines, and the checks that they share.
#pragma once

#include <scree/scree.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Bytes = std::vector<std::uint8_t>;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size);  // NOLINT(*-identifier-naming)

// Valid inputs to start from.
std::vector<Bytes> corpus();

inline void expect(bool holds, const char *what) {
  if (holds) return;
  std::fprintf(stderr, "%s (last message: %s)\n", what, scree_last_error());
  std::abort();
}

// An input may hold any numbers, so a call on it may be refused, but never as a fault of the library.
inline bool accepted(scree_status status) {
  expect(status != SCREE_ERROR_INTERNAL, "an internal error");
  return status == SCREE_OK;
}

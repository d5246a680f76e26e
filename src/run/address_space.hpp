// Room under `ulimit -v` or `ulimit -d`. The OpenMP runtime and the BLAS end the process, or spin for ever, when they
// cannot map a stack or a buffer, so Scree looks before it lets them try.
#pragma once

#include <cstddef>

namespace scree::core {

// Whether so many bytes can be mapped now, with a little to spare. Always true in a process that has no cap.
bool has_room(std::size_t bytes);
void require_room(std::size_t bytes, const char *purpose);

// The greatest count up to `wanted`, and at least 1, for which there is room. The first `existing` threads need none,
// and each other needs a stack and `bytes_each`.
int threads_with_room(int wanted, int existing, std::size_t bytes_each);

}  // namespace scree::core

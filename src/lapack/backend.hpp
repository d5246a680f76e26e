// The gate that makes calling the BLAS safe.
#pragma once

#include <functional>

#include "run/threads.hpp"

namespace scree::core::lapack {

// The host's own setting.
int host_threads();

// Makes BLAS calls of about `flops` on as many of `threads` as they can use, then puts the host's setting back.
// OpenBLAS is safe with so many callers on one thread each, or one caller on many, so other callers may have to wait.
// Fails if the BLAS has the wrong integers, or no room for its buffer. `calls` must not pass through the gate again.
void through_gate(Threads threads, double flops, const std::function<void()> &calls);

}  // namespace scree::core::lapack

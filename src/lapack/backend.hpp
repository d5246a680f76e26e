// Which BLAS is loaded, and the gate that makes calling it safe.
#pragma once

#include <functional>
#include <string>

#include "run/threads.hpp"

namespace scree::core::lapack {

struct Backend {
  std::string name = "generic";
  std::string version = "unknown";
  std::string kernel = "unknown";
};

const Backend &backend();

// The host's own setting.
int host_threads();

// Makes BLAS calls of about `flops` on as many of `threads` as they can use, then puts the host's setting back.
// OpenBLAS is safe with many callers on one thread each, or one caller on many, so other callers may have to wait.
// `calls` must not pass through the gate again.
void through_gate(Threads threads, double flops, const std::function<void()> &calls);

}  // namespace scree::core::lapack

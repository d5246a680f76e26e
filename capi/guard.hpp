// The entry to every C function: it sets the host's floating-point state aside, and turns exceptions into statuses.
#pragma once

#include <scree/scree.h>

#include "run/floating_point.hpp"

namespace scree::core {

// Keeps the exception that is being handled as this thread's last error.
scree_status record_failure() noexcept;

template <class Body>
scree_status guarded(Body body) noexcept {
  const DefaultFloatingPoint environment;
  try {
    body();
    return SCREE_OK;
  } catch (...) {
    return record_failure();
  }
}

}  // namespace scree::core

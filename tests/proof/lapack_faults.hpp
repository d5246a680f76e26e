// This program defines the LAPACKE routines that Scree calls, and passes each call on unless it is to fail.
#pragma once

#include <string_view>
#include <vector>

#include "proof/faults.hpp"

namespace scree_test {

struct LapackFaults {
  Fault fault;
  // If not empty, only the routines whose names end in this count as events.
  std::string_view only;
  // Whether a failing call first runs, and so overwrites its input, or returns at once and leaves its outputs unset.
  bool runs_first = false;
};

extern LapackFaults lapack_faults;

// The routines of which no call has been made to fail so far.
std::vector<std::string_view> routines_never_failed();

}  // namespace scree_test

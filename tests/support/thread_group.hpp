// Threads as the ranks of a group. A send waits for its receiver, the strictest behaviour that MPI allows.
#pragma once

#include <scree/scree_group.h>

#include <functional>

namespace scree_test {

// Runs `work` once for each rank, at the same time, and rethrows the exception of the lowest rank that threw one.
// Throws std::logic_error if the ranks deadlock or disagree on a message's size. Passing a message allocates nothing.
void run_ranks(int size, const std::function<void(const scree_group *)> &work);

}  // namespace scree_test

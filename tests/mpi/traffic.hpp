// Counts, and on request spoils, this rank's calls of the MPI functions that Scree uses, through MPI's profiling
// interface.
#pragma once

#include <mpi.h>

#include <cstdint>

namespace scree_test {

struct Traffic {
  std::int64_t collectives = 0;
  std::int64_t messages = 0;  // sent or received
  std::int64_t bytes = 0;     // in the buffers of all those calls
  std::int64_t duplicated = 0;
  std::int64_t freed = 0;
};

// Since the last call.
Traffic take_traffic();

MPI_Comm last_duplicate();

// Makes a later collective call or message, counted from 1, do its work and then return an error.
void spoil_call(std::int64_t number);

}  // namespace scree_test

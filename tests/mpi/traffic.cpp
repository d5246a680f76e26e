#include "mpi/traffic.hpp"

#include <mpi.h>

#include <utility>

namespace {
scree_test::Traffic sent;
}  // namespace

scree_test::Traffic scree_test::take_traffic() { return std::exchange(sent, {}); }

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): each MPI has its own names
int MPI_Send(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  int width = 0;
  MPI_Type_size(type, &width);
  sent.bytes += std::int64_t{count} * width;
  ++sent.messages;
  return PMPI_Send(buffer, count, type, to, tag, comm);
}

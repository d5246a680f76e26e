#include "mpi/traffic.hpp"

#include <utility>

namespace {

scree_test::Traffic seen;
MPI_Comm newest = MPI_COMM_NULL;
std::int64_t until_spoiled = 0;

int counted(std::int64_t &calls, int count, MPI_Datatype type, int result) {
  int width = 0;
  MPI_Type_size(type, &width);
  seen.bytes += std::int64_t{count} * width;
  ++calls;
  return --until_spoiled == 0 ? MPI_ERR_OTHER : result;
}

}  // namespace

scree_test::Traffic scree_test::take_traffic() { return std::exchange(seen, {}); }
MPI_Comm scree_test::last_duplicate() { return newest; }
void scree_test::spoil_call(std::int64_t number) { until_spoiled = number; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): each MPI has its own names
int MPI_Send(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return counted(seen.messages, count, type, PMPI_Send(buffer, count, type, to, tag, comm));
}

int MPI_Recv(void *buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Status *status) {
  return counted(seen.messages, count, type, PMPI_Recv(buffer, count, type, from, tag, comm, status));
}

int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  return counted(seen.collectives, count, type, PMPI_Bcast(buffer, count, type, root, comm));
}

int MPI_Reduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm) {
  return counted(seen.collectives, count, type, PMPI_Reduce(in, out, count, type, op, root, comm));
}

int MPI_Allreduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  return counted(seen.collectives, count, type, PMPI_Allreduce(in, out, count, type, op, comm));
}

int MPI_Exscan(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  return counted(seen.collectives, count, type, PMPI_Exscan(in, out, count, type, op, comm));
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *duplicate) {
  const int result = PMPI_Comm_dup(comm, duplicate);
  ++seen.duplicated;
  newest = *duplicate;
  return result;
}

int MPI_Comm_free(MPI_Comm *comm) {
  ++seen.freed;
  return PMPI_Comm_free(comm);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

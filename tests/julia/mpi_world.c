/* The little of MPI.jl that mpi.jl needs, for whichever MPI the build found. */
#include <mpi.h>
#include <stddef.h>

#pragma GCC visibility push(default)
int world_start(int *rank, int *size, int *fortran_handle);
size_t world_handle(void *out);
int world_stop(void);
#pragma GCC visibility pop

/* NOLINTBEGIN(bugprone-casting-through-void): the cast is inside Open MPI's MPI_COMM_WORLD */
int world_start(int *rank, int *size, int *fortran_handle) {
  int provided = 0;
  const int status = MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  *fortran_handle = (int)MPI_Comm_c2f(MPI_COMM_WORLD);
  return status || MPI_Comm_rank(MPI_COMM_WORLD, rank) || MPI_Comm_size(MPI_COMM_WORLD, size);
}

/* Stores the C handle, which is a pointer in some MPIs and an int in others, and returns its size. */
size_t world_handle(void *out) {
  *(MPI_Comm *)out = MPI_COMM_WORLD;
  return sizeof(MPI_Comm);
}
/* NOLINTEND(bugprone-casting-through-void) */

int world_stop(void) { return MPI_Finalize(); }

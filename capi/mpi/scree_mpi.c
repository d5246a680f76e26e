/* scree_mpi.h as a transport for scree_group.h. The reductions, and the ranks' agreement on errors, are in libscree. */
#include <scree/scree_group.h>
#include <scree/scree_mpi.h>
#include <stddef.h>

/* MPI counts are ints, so longer messages go in pieces. The tests build with small ones. */
#ifndef SCREE_MPI_CHUNK
#define SCREE_MPI_CHUNK (1 << 30)
#endif

enum {
  MAX_CHUNK = SCREE_MPI_CHUNK,
  TAG = 0,       /* the communicator is private, so one tag is enough */
  NO_HANDLE = -1 /* not a communicator's handle in any MPI */
};

static int chunk_of(int64_t remaining) { return remaining < MAX_CHUNK ? (int)remaining : MAX_CHUNK; }

/* An empty message is sent too, since its receiver may count on waiting for it. */
static int32_t send_bytes(void *context, int32_t to, const void *bytes, int64_t size) {
  const char *next = bytes;
  for (;; next += MAX_CHUNK, size -= MAX_CHUNK) {
    if (MPI_Send(next, chunk_of(size), MPI_BYTE, to, TAG, *(MPI_Comm *)context) != MPI_SUCCESS) return 1;
    if (size <= MAX_CHUNK) return 0;
  }
}

static int32_t receive_bytes(void *context, int32_t from, void *bytes, int64_t size) {
  char *next = bytes;
  for (;; next += MAX_CHUNK, size -= MAX_CHUNK) {
    if (MPI_Recv(next, chunk_of(size), MPI_BYTE, from, TAG, *(MPI_Comm *)context, MPI_STATUS_IGNORE) != MPI_SUCCESS) {
      return 1;
    }
    if (size <= MAX_CHUNK) return 0;
  }
}

/* Why MPI cannot be called now, or NULL. Outside that time even converting a handle may abort the process. */
static const char *lifetime_problem(void) {
  int initialized = 0;
  int finalized = 0;
  MPI_Initialized(&initialized);
  MPI_Finalized(&finalized);
  if (!initialized) return "MPI is not initialised; call MPI_Init first";
  return finalized ? "MPI is already finalised" : NULL;
}

/* Makes a private copy of `comm` whose errors return. Gives the reason if it cannot, else NULL. */
static const char *duplicate(MPI_Comm comm, MPI_Comm *copy) {
  const char *problem = lifetime_problem();
  int inter = 0;
  if (problem) return problem;
  if (comm == MPI_COMM_NULL) return "comm is MPI_COMM_NULL";
  /* Open MPI turns an unknown Fortran handle into 0. */
  if (comm == (MPI_Comm)0 || MPI_Comm_test_inter(comm, &inter) != MPI_SUCCESS) return "comm is not a communicator";
  if (inter) return "comm is an intercommunicator; Scree needs an intracommunicator";
  if (MPI_Comm_dup(comm, copy) != MPI_SUCCESS) return "comm could not be duplicated";
  MPI_Comm_set_errhandler(*copy, MPI_ERRORS_RETURN);
  return NULL;
}

/* The group of `comm`, talking on `*copy`. One with a problem has size 0, which libscree refuses with that message. */
static scree_group open_group(MPI_Comm comm, MPI_Comm *copy) {
  scree_group group = {0, 0, send_bytes, receive_bytes, (void *)copy, duplicate(comm, copy)};
  if (!group.problem) {
    int rank = 0;
    int size = 0;
    MPI_Comm_rank(*copy, &rank);
    MPI_Comm_size(*copy, &size);
    group.rank = rank;
    group.size = size;
  }
  return group;
}

/* Frees the group's communicator and passes `status` on. */
static scree_status close_group(const scree_group *group, scree_status status) {
  if (!group->problem) MPI_Comm_free((MPI_Comm *)group->context);
  return status;
}

static MPI_Comm from_handle(int handle) {
  return handle == NO_HANDLE || lifetime_problem() ? MPI_COMM_NULL : MPI_Comm_f2c(handle);
}

int scree_mpi_handle(const void *comm) {
  return !comm || lifetime_problem() ? NO_HANDLE : (int)MPI_Comm_c2f(*(const MPI_Comm *)comm);
}

scree_status scree_mpi_pca_fit(MPI_Comm comm, const scree_array *x, int64_t components, double variance,
                               const scree_options *options, scree_pca **out) {
  MPI_Comm copy = MPI_COMM_NULL;
  const scree_group group = open_group(comm, &copy);
  return close_group(&group, scree_group_pca_fit(&group, x, components, variance, options, out));
}

scree_status scree_mpi_ridge_fit(MPI_Comm comm, const scree_array *x, const scree_array *y, double lambda,
                                 const scree_options *options, scree_ridge **out) {
  MPI_Comm copy = MPI_COMM_NULL;
  const scree_group group = open_group(comm, &copy);
  return close_group(&group, scree_group_ridge_fit(&group, x, y, lambda, options, out));
}

scree_status scree_mpi_ridge_cv(MPI_Comm comm, const scree_array *x, const scree_array *y, const scree_array *lambdas,
                                const scree_options *options, scree_ridge **out) {
  MPI_Comm copy = MPI_COMM_NULL;
  const scree_group group = open_group(comm, &copy);
  return close_group(&group, scree_group_ridge_cv(&group, x, y, lambdas, options, out));
}

scree_status scree_mpi_stream_reduce(MPI_Comm comm, const scree_stream *stream, scree_stream **out) {
  MPI_Comm copy = MPI_COMM_NULL;
  const scree_group group = open_group(comm, &copy);
  return close_group(&group, scree_group_stream_reduce(&group, stream, out));
}

scree_status scree_mpi_pca_fit_f(int comm, const scree_array *x, int64_t components, double variance,
                                 const scree_options *options, scree_pca **out) {
  return scree_mpi_pca_fit(from_handle(comm), x, components, variance, options, out);
}

scree_status scree_mpi_ridge_fit_f(int comm, const scree_array *x, const scree_array *y, double lambda,
                                   const scree_options *options, scree_ridge **out) {
  return scree_mpi_ridge_fit(from_handle(comm), x, y, lambda, options, out);
}

scree_status scree_mpi_ridge_cv_f(int comm, const scree_array *x, const scree_array *y, const scree_array *lambdas,
                                  const scree_options *options, scree_ridge **out) {
  return scree_mpi_ridge_cv(from_handle(comm), x, y, lambdas, options, out);
}

scree_status scree_mpi_stream_reduce_f(int comm, const scree_stream *stream, scree_stream **out) {
  return scree_mpi_stream_reduce(from_handle(comm), stream, out);
}

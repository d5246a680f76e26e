/* MPI as a transport for scree_group.h. The algorithms, and the ranks' agreement on errors, are in libscree. */
#include <scree/scree_group.h>
#include <scree/scree_mpi.h>
#include <stdatomic.h>
#include <stddef.h>

/* MPI counts are ints, so longer messages go in pieces of this many elements. The tests build with small ones. */
#ifndef SCREE_MPI_CHUNK
#define SCREE_MPI_CHUNK (1 << 27)
#endif

/* MPI 5's standard ABI converts handles to plain ints, and has no MPI_Fint. */
#ifdef MPI_ABI_VERSION
#define SCREE_COMM_FROM_INT MPI_Comm_fromint
#define SCREE_COMM_TO_INT MPI_Comm_toint
#else
#define SCREE_COMM_FROM_INT MPI_Comm_f2c
#define SCREE_COMM_TO_INT MPI_Comm_c2f
#endif

enum {
  TAG = 0,       /* the communicator is private, so one tag is enough */
  NO_HANDLE = -1 /* not a communicator's handle in any MPI */
};

/* An MPI_Comm is an int or a pointer, so a context or an attribute holds it by value. */
static void *as_context(MPI_Comm comm) { return (void *)(intptr_t)comm; }      /* NOLINT(performance-no-int-to-ptr) */
static MPI_Comm as_comm(void *context) { return (MPI_Comm)(intptr_t)context; } /* NOLINT(performance-no-int-to-ptr) */

/* ---- Messages ---- */

typedef enum { SEND, RECEIVE, BROADCAST, SUM, GREATEST } Operation;

static int pass_piece(Operation operation, char *data, int count, int rank, MPI_Comm comm) {
  switch (operation) {
    case SEND: return MPI_Send(data, count, MPI_BYTE, rank, TAG, comm);
    case RECEIVE: return MPI_Recv(data, count, MPI_BYTE, rank, TAG, comm, MPI_STATUS_IGNORE);
    case BROADCAST: return MPI_Bcast(data, count, MPI_BYTE, 0, comm);
    case SUM:
      return MPI_Reduce(rank == 0 ? MPI_IN_PLACE : data, rank == 0 ? data : NULL, count, MPI_DOUBLE, MPI_SUM, 0, comm);
    default: return MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_INT64_T, MPI_MAX, comm);
  }
}

/* `rank` is the partner's in a message, and this one's in a collective call. Returns the first error, but passes every
 * piece, since other ranks are waiting for them. */
static int32_t pass(Operation operation, void *data, int64_t count, int rank, void *context) {
  const int64_t width = operation == SUM || operation == GREATEST ? 8 : 1;
  int first_error = MPI_SUCCESS;
  for (int64_t done = 0; done < count; done += SCREE_MPI_CHUNK) {
    const int piece = count - done < SCREE_MPI_CHUNK ? (int)(count - done) : SCREE_MPI_CHUNK;
    const int error = pass_piece(operation, (char *)data + done * width, piece, rank, as_comm(context));
    if (first_error == MPI_SUCCESS) first_error = error;
  }
  return first_error;
}

static int32_t send_bytes(void *context, int32_t to, const void *bytes, int64_t size) {
  return pass(SEND, (void *)bytes, size, to, context);
}

static int32_t receive_bytes(void *context, int32_t from, void *bytes, int64_t size) {
  return pass(RECEIVE, bytes, size, from, context);
}

static int32_t broadcast(const scree_group *group, void *bytes, int64_t size) {
  return pass(BROADCAST, bytes, size, group->rank, group->context);
}

static int32_t sum(const scree_group *group, double *values, int64_t count) {
  return pass(SUM, values, count, group->rank, group->context);
}

static int32_t greatest(const scree_group *group, int64_t *values, int64_t count) {
  return pass(GREATEST, values, count, group->rank, group->context);
}

static int32_t before(const scree_group *group, int64_t *count) {
  const int64_t mine = *count;
  const int error = MPI_Exscan(&mine, count, 1, MPI_INT64_T, MPI_SUM, as_comm(group->context));
  if (group->rank == 0) *count = 0;
  return error;
}

/* ---- The private communicator ---- */

/* Why MPI cannot be called now, or NULL. Outside that time even converting a handle may abort the process. */
static const char *lifetime_problem(void) {
  int initialized = 0;
  int finalized = 0;
  MPI_Initialized(&initialized);
  MPI_Finalized(&finalized);
  if (!initialized) return "MPI is not initialised; call MPI_Init first";
  return finalized ? "MPI is already finalised" : NULL;
}

/* Why `comm` cannot be used, or NULL. */
static const char *problem_with(MPI_Comm comm) {
  const char *problem = lifetime_problem();
  int inter = 0;
  if (problem) return problem;
  if (comm == MPI_COMM_NULL) return "comm is MPI_COMM_NULL";
  /* Open MPI turns an unknown Fortran handle into 0. */
  if (comm == (MPI_Comm)0 || MPI_Comm_test_inter(comm, &inter) != MPI_SUCCESS) return "comm is not a communicator";
  return inter ? "comm is an intercommunicator; Scree needs an intracommunicator" : NULL;
}

static int free_duplicate(MPI_Comm comm, int key, void *attribute, void *state) {
  (void)comm, (void)key, (void)state;
  MPI_Comm duplicate = as_comm(attribute);
  return MPI_Comm_free(&duplicate);
}

/* The key of the attribute that holds a communicator's duplicate. Of threads that race to make it, the first wins. */
static int duplicate_key(void) {
  static atomic_int shared = MPI_KEYVAL_INVALID;
  int key = atomic_load(&shared);
  int made = MPI_KEYVAL_INVALID;
  if (key != MPI_KEYVAL_INVALID) return key;
  if (MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_duplicate, &made, NULL) != MPI_SUCCESS) return key;
  if (atomic_compare_exchange_strong(&shared, &key, made)) return made;
  MPI_Comm_free_keyval(&made);
  return key;
}

/* The first call on a communicator duplicates it, and MPI frees the duplicate with it. The duplicate follows the
 * caller's error handler: only MPI can release ranks that wait for a broken one, and its default handler does. */
static int find_duplicate(MPI_Comm comm, MPI_Comm *duplicate) {
  const int key = duplicate_key();
  void *attribute = NULL;
  int found = 0;
  int error = MPI_Comm_get_attr(comm, key, (void *)&attribute, &found);
  if (error != MPI_SUCCESS) return error;
  if (!found) {
    error = MPI_Comm_dup(comm, duplicate);
    return error != MPI_SUCCESS ? error : MPI_Comm_set_attr(comm, key, as_context(*duplicate));
  }
  *duplicate = as_comm(attribute);
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  error = MPI_Comm_get_errhandler(comm, &handler);
  if (error != MPI_SUCCESS) return error;
  MPI_Comm_set_errhandler(*duplicate, handler);
  return MPI_Errhandler_free(&handler);
}

/* A group with a problem has size 0, which libscree refuses with that message. */
static void open_group(void *context, scree_group *group) {
  MPI_Comm duplicate = MPI_COMM_NULL;
  int rank = 0;
  int size = 0;
  const char *problem = problem_with(as_comm(context));
  if (!problem && find_duplicate(as_comm(context), &duplicate) != MPI_SUCCESS) problem = "comm could not be duplicated";
  if (!problem) {
    MPI_Comm_rank(duplicate, &rank);
    MPI_Comm_size(duplicate, &size);
  }
  *group = (scree_group){rank, size, send_bytes, receive_bytes, as_context(duplicate), problem};
}

/* The group of `comm`, which points to `transport`. */
static scree_group group_of(MPI_Comm comm, scree_transport *transport) {
  const scree_group refused = {.problem = problem_with(comm)};
  *transport = (scree_transport){open_group, broadcast, sum, greatest, before, as_context(comm)};
  return refused.problem ? refused : scree_transport_group(transport);
}

/* ---- The interface ---- */

static MPI_Comm from_handle(int handle) {
  return handle == NO_HANDLE || lifetime_problem() ? MPI_COMM_NULL : SCREE_COMM_FROM_INT(handle);
}

int scree_mpi_handle(const void *comm) {
  return !comm || lifetime_problem() ? NO_HANDLE : (int)SCREE_COMM_TO_INT(*(const MPI_Comm *)comm);
}

scree_status scree_mpi_options_set_comm(scree_options *options, MPI_Comm comm) {
  scree_transport transport;
  const scree_group group = group_of(comm, &transport);
  return scree_options_set_group(options, &group);
}

scree_status scree_mpi_pca_fit(MPI_Comm comm, const scree_array *x, int64_t components, double variance,
                               const scree_options *options, scree_pca **out) {
  scree_transport transport;
  const scree_group group = group_of(comm, &transport);
  return scree_group_pca_fit(&group, x, components, variance, options, out);
}

scree_status scree_mpi_ridge_fit(MPI_Comm comm, const scree_array *x, const scree_array *y, double lambda,
                                 const scree_options *options, scree_ridge **out) {
  scree_transport transport;
  const scree_group group = group_of(comm, &transport);
  return scree_group_ridge_fit(&group, x, y, lambda, options, out);
}

scree_status scree_mpi_ridge_cv(MPI_Comm comm, const scree_array *x, const scree_array *y, const scree_array *lambdas,
                                const scree_options *options, scree_ridge **out) {
  scree_transport transport;
  const scree_group group = group_of(comm, &transport);
  return scree_group_ridge_cv(&group, x, y, lambdas, options, out);
}

scree_status scree_mpi_stream_reduce(MPI_Comm comm, const scree_stream *stream, scree_stream **out) {
  scree_transport transport;
  const scree_group group = group_of(comm, &transport);
  return scree_group_stream_reduce(&group, stream, out);
}

scree_status scree_mpi_options_set_comm_f(scree_options *options, int comm) {
  return scree_mpi_options_set_comm(options, from_handle(comm));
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

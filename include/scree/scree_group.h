/* Fits over a group of processes, given a way to pass bytes between them. SPDX-License-Identifier: BSD-3-Clause
 *
 * libscree_mpi is built on this header, so that libscree never links MPI. MPI programs want scree_mpi.h, which
 * describes what the calls do.
 */
#ifndef SCREE_SCREE_GROUP_H
#define SCREE_SCREE_GROUP_H

#include <scree/scree.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* `send` and `receive` block, keep the order of messages between two ranks, and return 0 on success. Both sides give
 * the same size. They are called on the caller's thread. A message that cannot be delivered must fail on both sides;
 * the call then fails on every rank. A group whose size is not positive is refused, with `problem` as the message if it
 * is not NULL. This layout is frozen. */
typedef struct scree_group {
  int32_t rank;
  int32_t size;
  int32_t (*send)(void *context, int32_t to, const void *bytes, int64_t size);
  int32_t (*receive)(void *context, int32_t from, void *bytes, int64_t size);
  void *context;
  const char *problem;
} scree_group;

/* A group with collective operations of its own, which Scree otherwise builds from `send` and `receive`. Every rank
 * calls them in the same order and with the same counts, in the default floating-point environment. They return 0 on
 * success. This layout is frozen. */
typedef struct scree_transport {
  /* Fills in the group at the start of each call. It is collective, and the group needs no closing. */
  void (*open)(void *context, scree_group *group);
  /* Gives every rank the bytes of rank 0. */
  int32_t (*broadcast)(const scree_group *group, void *bytes, int64_t size);
  /* Leaves the sums over the ranks on rank 0. The values of the others may change. */
  int32_t (*sum)(const scree_group *group, double *values, int64_t count);
  /* Gives every rank the greatest of each value. */
  int32_t (*greatest)(const scree_group *group, int64_t *values, int64_t count);
  /* Replaces `count` by its sum over the lower ranks, which is 0 on rank 0. */
  int32_t (*before)(const scree_group *group, int64_t *count);
  void *context;
} scree_transport;

enum { SCREE_RANK_OF_TRANSPORT = -0x7FFFFFFF };

/* A transport as an argument `group` of the functions below, which copy it. */
static inline scree_group scree_transport_group(const scree_transport *transport) {
  /* NOLINTNEXTLINE(modernize-use-nullptr): this is C too */
  const scree_group group = {SCREE_RANK_OF_TRANSPORT, 0, NULL, NULL, (void *)transport, NULL};
  return group;
}

/* Makes every call that takes `options` collective over a copy of `group`, whose context must outlive those calls.
 * NULL removes the group or communicator. */
scree_status scree_options_set_group(scree_options *options, const scree_group *group);

/* Shorthands for the calls of scree.h with the group as an option. */
scree_status scree_group_pca_fit(const scree_group *group, const scree_array *x, int64_t components, double variance,
                                 const scree_options *options, scree_pca **out);
scree_status scree_group_ridge_fit(const scree_group *group, const scree_array *x, const scree_array *y, double lambda,
                                   const scree_options *options, scree_ridge **out);
scree_status scree_group_ridge_cv(const scree_group *group, const scree_array *x, const scree_array *y,
                                  const scree_array *lambdas, const scree_options *options, scree_ridge **out);
scree_status scree_group_stream_reduce(const scree_group *group, const scree_stream *stream, scree_stream **out);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

/* Fits over a group of processes, given a way to pass bytes between them. SPDX-License-Identifier: BSD-3-Clause
 *
 * libscree_mpi is built on this header, so that libscree never links MPI. MPI programs want scree_mpi.h, which
 * describes what the calls do.
 */
#ifndef SCREE_SCREE_GROUP_H
#define SCREE_SCREE_GROUP_H

#include <scree/scree.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* `send` and `receive` block, keep the order of messages between two ranks, and return 0 on success. Both sides give
 * the same size. They are called on the caller's thread. A group whose size is not positive is refused, with `problem`
 * as the message if it is not NULL. This layout is frozen. */
typedef struct scree_group {
  int32_t rank;
  int32_t size;
  int32_t (*send)(void *context, int32_t to, const void *bytes, int64_t size);
  int32_t (*receive)(void *context, int32_t from, void *bytes, int64_t size);
  void *context;
  const char *problem;
} scree_group;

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

/* Scree over MPI; link libscree_mpi and libscree. SPDX-License-Identifier: BSD-3-Clause
 *
 * Every call is collective over an intracommunicator. Each rank passes its own rows, of which it may have none (0 x p),
 * with their weights and fold ids; all other arguments and options, but threads and progress, must be the same on
 * every rank. Each rank gets an ordinary model of all the rows, the same to the bit, which scores and predicts locally.
 * A failure on any rank gives every rank the same status and a message that names the rank. Messages travel on a
 * duplicate of the communicator, so they cannot meet the caller's. The options are those of the calls in scree.h but
 * SOLVER and LEVERAGE.
 */
#ifndef SCREE_SCREE_MPI_H
#define SCREE_SCREE_MPI_H

#include <mpi.h>
#include <scree/scree.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

scree_status scree_mpi_pca_fit(MPI_Comm comm, const scree_array *x, int64_t components, double variance,
                               const scree_options *options, scree_pca **out);
scree_status scree_mpi_ridge_fit(MPI_Comm comm, const scree_array *x, const scree_array *y, double lambda,
                                 const scree_options *options, scree_ridge **out);
scree_status scree_mpi_ridge_cv(MPI_Comm comm, const scree_array *x, const scree_array *y, const scree_array *lambdas,
                                const scree_options *options, scree_ridge **out);

/* A new stream of every rank's rows. The ranks' own streams are unchanged, and can go on. */
scree_status scree_mpi_stream_reduce(MPI_Comm comm, const scree_stream *stream, scree_stream **out);

/* The same calls on a communicator's Fortran handle (MPI_Comm_c2f), which is a plain int in every MPI. */
scree_status scree_mpi_pca_fit_f(int comm, const scree_array *x, int64_t components, double variance,
                                 const scree_options *options, scree_pca **out);
scree_status scree_mpi_ridge_fit_f(int comm, const scree_array *x, const scree_array *y, double lambda,
                                   const scree_options *options, scree_ridge **out);
scree_status scree_mpi_ridge_cv_f(int comm, const scree_array *x, const scree_array *y, const scree_array *lambdas,
                                  const scree_options *options, scree_ridge **out);
scree_status scree_mpi_stream_reduce_f(int comm, const scree_stream *stream, scree_stream **out);

/* The Fortran handle of the MPI_Comm at `comm`, for languages that hold a C handle without knowing its type. */
int scree_mpi_handle(const void *comm);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

// Scree for C++ over MPI; link libscree_mpi and libscree. SPDX-License-Identifier: BSD-3-Clause
//
//   const scree::Options ranks{.split = SCREE_SPLIT_COLUMNS, .comm = scree::communicator(MPI_COMM_WORLD)};
//   const scree::Pca modes = scree::Pca::fit(my_columns, 20, 0, ranks);
#ifndef SCREE_SCREE_MPI_HPP
#define SCREE_SCREE_MPI_HPP

#include <scree/scree_mpi.h>

#include <scree/scree.hpp>

namespace scree {
inline namespace cxx2 {

// The value of Options::comm that makes a call collective over `comm`.
inline decltype(Options::comm) communicator(MPI_Comm comm) {
  return [comm](scree_options *options) { return scree_mpi_options_set_comm(options, comm); };
}

}  // namespace cxx2
}  // namespace scree

#endif

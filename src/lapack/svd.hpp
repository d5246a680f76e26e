// Dense singular value decompositions.
#pragma once

#include <functional>

#include "base/matrix.hpp"
#include "run/threads.hpp"

namespace scree::core::lapack {

// a = u diag(d) v^T, thin. The vectors may have either layout.
struct Svd {
  Vector d;
  Matrix<> u;
  Matrix<> v;
};

// Past this, gesdd's workspace overflows LAPACK's integers. `job` says in the refusal what needs it.
Index longest_short_side();
void check_short_side(Index rows, Index cols, const char *job);

// gesdd, and gesvd if that does not converge. Both destroy their input, so each asks `make` for a finite matrix that is
// not empty.
Svd svd(const std::function<Matrix<>()> &make, bool vectors, Threads threads);

// The same, with rounding errors that do not add up on repeated rows and columns.
Svd mixed_svd(const std::function<Matrix<>()> &make, bool vectors, Threads threads);
Svd svd_of(In<> a, bool vectors, Threads threads);

// One-sided Jacobi, for column-major a with at least as many rows as columns. It is slower than gesdd, but its errors
// do not depend on the columns' units.
Svd jacobi_svd(Matrix<> a, Threads threads);

}  // namespace scree::core::lapack

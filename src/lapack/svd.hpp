// Dense singular value decompositions.
#pragma once

#include <functional>

#include "base/matrix.hpp"
#include "run/threads.hpp"

namespace scree::core::lapack {

// a = u diag(d) v^T, thin. The vectors may have either layout.
template <class T = double>
struct Svd {
  Vector d;
  Matrix<T> u;
  Matrix<T> v;
};

// Refuses a matrix whose short side needs a workspace past LAPACK's integers.
void check_short_side(Index rows, Index cols);

// gesdd, and gesvd if that does not converge. Both destroy their input, so each asks `make` for a finite matrix that is
// not empty.
template <class T>
Svd<T> svd(const std::function<Matrix<T>()> &make, bool vectors, Threads threads);

Svd<> svd_of(In<> a, Threads threads);

// One-sided Jacobi, for column-major a with at least as many rows as columns. It is slower than gesdd, but its errors
// do not depend on the columns' units.
Svd<> jacobi_svd(Matrix<> a, Threads threads);

}  // namespace scree::core::lapack

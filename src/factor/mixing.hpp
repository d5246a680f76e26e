// Keeps gesdd's rounding errors from adding up.
//
// Where rows or columns repeat, as in constant or dummy-coded data, LAPACK sums many equal terms, which all round the
// same way. The error in a singular value then grows with the order: to 400 epsilon d1 at 2048. A random reflection on
// each side leaves the values as they are, makes the terms differ, and brings that below 10.
#pragma once

#include "lapack/svd.hpp"

namespace scree::core {

// Sums of fewer terms stay well inside the promise however they round.
inline bool needs_mixing(Index short_side) { return short_side > 128; }

// lapack::svd of the matrix between its two reflections, with the vectors reflected back.
template <class T>
lapack::Svd<T> mixed_svd(const std::function<Matrix<T>()> &make, bool vectors, Threads threads);

}  // namespace scree::core

// The directions that are data, in a matrix whose columns differ in size or in uncertainty.
#pragma once

#include "base/matrix.hpp"
#include "run/threads.hpp"

namespace scree::core {

// An orthonormal basis of a's row space, less what is rounding; solutions of least norm lie in it. Column j is
// uncertain by noise[j], or by the share `floor` of norm[j].
Matrix<> row_space(In<> a, Values norm, Values noise, Index most_rank, double floor, Threads threads);

}  // namespace scree::core

// A Cholesky solve of ridge's normal equations that knows its own error.
//
// A small error in the solution is not enough. The coefficients are a linear map of it, into the caller's units and for
// wide data through z^T, and that can shrink the solution more than its error. So a few random errors of the right size
// are solved for beside the targets, and pass through the same map.
#pragma once

#include <optional>

#include "factor/frame.hpp"
#include "run/threads.hpp"

namespace scree::core {

class GramSolve {
 public:
  // Solves a s = b, and overwrites a, which has a unit diagonal. Entry (i, j) of a is off by about
  // noise data_share[i] data_share[j]: lambda's part has no error. Gives nothing if s would miss the tolerance.
  static std::optional<GramSolve> of(View<double> a, In<> b, Values data_share, double noise, const Frame &frame,
                                     Threads threads);

  // s, and then the sample errors.
  In<> columns() const { return columns_; }

  // From those columns, mapped to coefficients of z: the targets' part, row-major, if it keeps the promise.
  std::optional<Matrix<>> accurate_part(In<> mapped, const Frame &frame) const;

 private:
  Matrix<> columns_;
  Vector sizes_;  // of each target's s, to which its error is proportional
};

}  // namespace scree::core

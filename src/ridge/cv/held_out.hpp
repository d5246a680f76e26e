// The errors of one training set's fits on the rows that were held out of it.
#pragma once

#include "base/matrix.hpp"
#include "ridge/filter.hpp"
#include "run/job.hpp"

namespace scree::core {

// The predictions of y are u diag(shrinkage) c. The rows may be any with the held-out rows' cross products about the
// training means.
struct HeldOut {
  // The sums of squares, for each tuning and target. Float input's tolerance lets most products be in float.
  Matrix<> sums(Tunings tunings, bool is_float, Job &job) const;

  Filter filter;
  Matrix<> c;
  Matrix<> u;  // z v / d
  Matrix<> y;
  Vector residual;  // what y's sums of squares have besides
};

}  // namespace scree::core

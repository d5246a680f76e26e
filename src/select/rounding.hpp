// Which directions are only the rounding of the input.
//
// A direction v is rounding when the data varies along it by no more than its own uncertainty: |Z v| <= |noise * v|.
// The others number as many as the singular values of Z / noise that are above 1.
#pragma once

#include "run/job.hpp"
#include "select/rank.hpp"
#include "summary/standardization.hpp"

namespace scree::core {

// The singular values d of Z, with the floor below which they are rounding whatever their vectors.
Spectrum spectrum_of(Values d, const Standardization &standardization, double rest);

// For each right singular vector: 1 if it is data, and 0 if it is rounding. v has this rank's columns.
Vector data_directions(Values d, In<> v, const Standardization &standardization, const Peers &column_peers, Job &job);

}  // namespace scree::core

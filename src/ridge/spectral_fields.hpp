// A ridge model's singular values, shrinkage factors and degrees of freedom. A direct solve has no spectrum, so it
// keeps its Gram matrix, from which they are found when they are first asked for.
#pragma once

#include "io/record.hpp"
#include "ridge/solve.hpp"
#include "ridge/spectrum.hpp"

namespace scree::core {

// Fields from this one on are those that the spectrum is still to be found from. They are never saved.
constexpr int kFirstPendingField = 220;

// With a tuning for each target. The values after the first `known` read NaN.
void put_spectral_fields(Record &record, const RidgeSpectrum &spectrum, Tunings tunings, Index known);

Record pending_fields(Reduction gram, const Traits &traits, const Standardization &standardization);

// The spectral fields, from a record that has the pending ones.
Record resolve_pending(const Record &pending, Values lambdas, Job &job);

}  // namespace scree::core

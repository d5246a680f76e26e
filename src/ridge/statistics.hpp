// How far to trust a ridge fit, from its spectrum and each target's tuning.
#pragma once

#include "ridge/model.hpp"
#include "ridge/spectrum.hpp"

namespace scree::core {

// Residual variance and degrees of freedom, R^2 and standard errors.
void put_statistics(Record &record, const RidgeSpectrum &spectrum, Tunings tunings, Job &job);

}  // namespace scree::core

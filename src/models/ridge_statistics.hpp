// How far to trust a ridge fit, from its spectrum and each target's lambda.
#pragma once

#include "models/ridge.hpp"

namespace scree::core {

// Residual variance, R^2 and standard errors.
void add_statistics(RidgeFields &fields, const RidgeSpectrum &spectrum, Values lambdas, const Sample *sample, Job &job);

// Each row's leverage and leave-one-out residual.
void add_leverages(RidgeFields &fields, const RidgeSpectrum &spectrum, Values lambdas, const Sample &sample, Job &job);

}  // namespace scree::core

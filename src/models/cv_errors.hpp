// Cross-validation errors. Each is sum(w e^2) for every lambda and target (L x t), with the targets over their sizes in
// the spectrum's frame, and is NaN or Inf where it is undefined.
#pragma once

#include "models/ridge_spectrum.hpp"

namespace scree::core {

Matrix<> gcv_errors(const RidgeSpectrum &spectrum, Values lambdas);

Matrix<> leave_one_out_errors(const Sample &sample, const RidgeSpectrum &spectrum, Values lambdas, Job &job);

}  // namespace scree::core

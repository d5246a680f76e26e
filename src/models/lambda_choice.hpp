// Choosing lambda: from a curve of errors, by a search, or for given degrees of freedom.
#pragma once

#include "models/ridge_spectrum.hpp"

namespace scree::core {

// As in cv_errors.hpp.
using ErrorsOf = std::function<Matrix<>(Values lambdas)>;

struct Choice {
  Vector tried;
  Matrix<> errors;  // tried x targets: sum(w e^2) / sum(w) in the caller's units, Inf where undefined
  Vector lambda;    // for each target
  Vector at_edge;
};

// The best of `grid`, or of a search if it is empty. A shared lambda minimises the sum of the targets' errors.
Choice choose_lambda(const RidgeSpectrum &spectrum, Values grid, bool per_target, const ErrorsOf &errors_of,
                     const Peers &peers);

double lambda_for_df(const Filter &filter, double df);

}  // namespace scree::core

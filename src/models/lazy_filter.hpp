// The spectrum of a ridge fit that was solved without one, found from what that solve kept.
// `noise` is the relative error in an entry of the Gram matrix.
#pragma once

#include "models/ridge_spectrum.hpp"

namespace scree::core {

// From the upper triangle of a Gram matrix of z / frame.size. Errors in d^2 are relative to the greatest.
Filter filter_of_gram(Matrix<> gram, const Frame &frame, double noise, Threads threads);

// From a Gram or a triangular summary, whatever the columns' units.
Filter filter_of_summary(const Partial &summary, const Frame &frame, const Preparation &preparation, double noise,
                         Threads threads);

}  // namespace scree::core

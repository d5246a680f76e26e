// Ridge at one lambda, without an SVD where a Cholesky or triangular solve keeps the promise.
#pragma once

#include "models/ridge_spectrum.hpp"

namespace scree::core {

struct RidgeSolution {
  Frame frame;
  Matrix<> beta;  // features x targets, row-major, for z and the targets over their sizes
  int route = 0;
  std::function<Filter(Threads)> filter;  // finds the spectrum, for whoever asks; it holds no pointer of the caller's
};

RidgeSolution solve_ridge(const Source &source, const Preparation &preparation, double lambda, Job &job);

// From a spectrum, with a lambda for each target.
RidgeSolution solve_ridge(const RidgeSpectrum &spectrum, Values lambdas, const Sample *sample, Job &job);

}  // namespace scree::core

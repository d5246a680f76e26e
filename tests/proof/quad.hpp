// The answers in 113-bit arithmetic: enough digits to judge a double at a condition number of 1e14.
#pragma once

#include <cstdint>

#include "support/reference.hpp"

namespace scree_test {

// Of a problem's centred, weighted and scaled x.
struct Spectrum {
  Matrix s;   // m x 1
  Matrix vt;  // m x p; the row of a value of 0 is 0
};

// A change to the centred data of the size that rounding in a stable algorithm may cause: `size` times each column's
// length, in a direction drawn from `seed`. The default changes nothing.
struct Nudge {
  Real size = 0;
  std::uint64_t seed = 0;
};

Spectrum quad_spectrum(const Problem &problem);

// p x t, in the caller's units; of least norm for lambda = 0.
Matrix quad_coefficients(const Problem &problem, Real lambda, Nudge nudge = {});

// L x t, for lambdas of at least 1e-20 times the sum of squares. `folds` is read for SCREE_CV_FOLDS alone.
Matrix quad_cv_errors(const Problem &problem, const Matrix &lambdas, std::int32_t method, const Matrix &folds,
                      Nudge nudge = {});

}  // namespace scree_test

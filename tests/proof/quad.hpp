// The answers that the manual defines, in quad precision.
#pragma once

#include <cstdint>

#include "support/delivery.hpp"

namespace scree_test {

// One of the ways to read a problem's numbers that a right answer may rest on. The default is the manual's own.
struct Reading {
  // Multiplies the threshold below which a column or a direction is rounding.
  Real cut = 1;
  // Rounding is taken out along Z's own singular vectors, not along those of Z in units of its noise.
  bool along_components = false;
  // A change to the centred data of the size that rounding in a stable algorithm may cause: this share of each column's
  // length, in a direction drawn from `seed`.
  Real nudge = 0;
  std::uint64_t seed = 0;
};

// Of a problem's centred, weighted and scaled x.
struct Spectrum {
  Matrix s;        // m x 1
  Matrix vt;       // m x p; the row of a value of 0 is 0
  Index rank = 0;  // the directions that are not rounding
  Matrix noise{};  // 1 x p, the singular value at which a direction along each column is rounding; empty if exact
};

Spectrum quad_spectrum(const Problem &problem, const Reading &reading = {});

// The coefficients, of least norm for lambda = 0, with the degrees of freedom, leverages and statistics. At most one
// penalty factor may be 0, and the standard errors are right only if none is.
Fields quad_ridge(const Problem &problem, Real lambda, const Reading &reading = {});

// The errors and their standard errors, for lambdas of at least 1e-22 times the sum of squares, and the held-out
// predictions of the first lambda. `folds` is read by the methods that have folds.
Fields quad_cv(const Problem &problem, const Matrix &lambdas, std::int32_t method, const Matrix &folds,
               const Reading &reading = {});

}  // namespace scree_test

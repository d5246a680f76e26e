// The accuracy promise, and the error test of the routes that square the data.
#pragma once

#include "factor/frame.hpp"

namespace scree::core {

// Relative errors that are allowed, by the input's type.
struct Tolerance {
  explicit Tolerance(double epsilon)
      : value(epsilon > kEpsilon ? 1e-4 : 1e-10),
        vector(epsilon > kEpsilon ? 1e-3 : 1e-8),
        ridge(epsilon > kEpsilon ? 1e-3 : 1e-9),
        floor(100 * epsilon) {}

  double value;
  double vector;  // times the relative gap
  double ridge;
  double floor;  // as good as gesdd: this share of the first singular value
};

// The error in an eigenvalue of the Gram matrix of z / size, whose greatest is `top`. Rounding errors of mixed sign
// scale with the greatest diagonal entry, where repeated values can make them add up; a few scale with the whole.
inline double eigenvalue_noise(double top, double greatest_diagonal, Index terms, double product_epsilon) {
  return product_epsilon * (2 * top + 32 * greatest_diagonal) + kEpsilon * (2 + std::sqrt(real(terms)) / 64) * top;
}

inline double greatest_diagonal_of(In<> gram) {
  double greatest = 0;
  for (Index j = 0; j < gram.rows; ++j) greatest = std::max(greatest, gram(j, j));
  return greatest;
}

// Whether d keeps the promise, when d^2 is off by `noise`. Its vector then does too, as that tolerance is wider.
inline bool is_accurate(double d, double first, double noise, const Tolerance &tolerance) {
  return noise <= 2 * tolerance.value * square(d) ||
         noise <= tolerance.floor / 4 * first * std::max(d, std::sqrt(noise));
}

// The least d^2 that passes that test. Both it and the noise are shares of the greatest.
inline double least_accurate_share(double noise, const Tolerance &tolerance) {
  if (is_accurate(0, 1, noise, tolerance)) return 0;
  return std::min(noise / (2 * tolerance.value), square(4 * noise / tolerance.floor));
}

}  // namespace scree::core

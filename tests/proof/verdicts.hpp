// Fits a case, and holds each part of the result to the promise. A wrong result throws Breach.
#pragma once

#include "proof/cases.hpp"
#include "proof/promise.hpp"

namespace scree_test {

struct Verdict {
  std::int32_t route;  // 0 for an SVD, which does not report it
  Ground ground;
};

// Against quad precision.
Verdict judge(const Case &drawn);

// Against the spectrum of a matrix of Walsh functions.
Verdict judge(const Case &drawn, const Spectrum &exact);

}  // namespace scree_test

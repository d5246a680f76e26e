// The cost model: which routes are worth trying for a shape. Whether a route's answer is kept is up to its error test.
// Costs are in flops at the rate of a large matrix product.
#pragma once

#include "base/numbers.hpp"

namespace scree::core {

struct Plan {
  bool krylov = false;
  bool gram = false;
  bool qr = false;  // the last resort is blocked QR, not gesdd on a copy
};

// With so few entries every route's time is overhead, and the plain one is the most accurate.
inline bool is_small(Index rows, Index cols) { return real(rows) * real(cols) <= 256; }

// Whether a triangular factor first is faster than gesdd on the data itself.
inline bool qr_pays(Index longer, Index shorter) { return longer >= 2 * shorter; }

// For `wanted` leading directions of a matrix with these sides; 0 if a threshold will decide, and `shorter` for all.
Plan plan_routes(Index longer, Index shorter, Index wanted);

// Whether rows are better summarised by Gram and Cholesky than by QR.
bool cholesky_pays(Index rows, Index features);

constexpr Index kKrylovBlock = 8;

double gram_route_cost(Index longer, Index shorter);
double krylov_step_cost(Index longer, Index shorter, Index dimension);

// The share of the Gram route's cost that Krylov may spend before it shows signs of converging.
constexpr double kKrylovTrial = 0.2;

}  // namespace scree::core

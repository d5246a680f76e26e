// The cost model: which routes are worth trying for a shape. Whether a route's answer is kept is up to its error test.
// Costs are in flops at the rate of a large matrix product.
#pragma once

#include "factor/factorize.hpp"

namespace scree::core {

struct Plan {
  bool lanczos = false;
  bool gram = false;
  bool gram_in_float = false;
  bool wide_triangle = false;
  bool triangle = false;  // gesdd runs on the triangular factor, not on a copy

  // What each is expected to cost, for the progress that is reported.
  double lanczos_cost = 0;
  double gram_cost = 0;
  double gesdd_cost = 0;

  double budget = 0;  // for Lanczos: the cost of the next route, which is infinite if there is none
};

Plan plan_routes(const Traits &traits, const Needs &needs);

// With so few entries every route's time is overhead, and the plain one is the most accurate.
bool is_small(const Traits &traits);

// Float first, if it may be tried.
std::span<const Precision> precisions(bool with_float);

// Of the values alone, or with all the vectors.
double eigen_cost(Index order, bool vectors);

double lanczos_step_cost(const Traits &traits, Index dimension);

// The share of its budget that Lanczos may spend before it shows signs of converging.
constexpr double kLanczosTrial = 0.2;

}  // namespace scree::core

#include "factor/plan.hpp"

namespace scree::core {
namespace {

// Reading and centring an entry takes as long as this many flops.
constexpr double kGather = 16;

// Reduction to tridiagonal form is 4/3 n^3 flops, at about a third of the rate.
double eigen_cost(Index order) { return 4 * real(order) * square(real(order)); }

}  // namespace

double gram_route_cost(Index longer, Index shorter) {
  return real(longer) * real(shorter) * (real(shorter) + kGather) + eigen_cost(shorter);
}

double krylov_step_cost(Index longer, Index shorter, Index dimension) {
  return real(longer) * real(shorter) * (4 * kKrylovBlock + kGather) +
         24 * real(shorter) * real(dimension) * kKrylovBlock;
}

Plan plan_routes(Index longer, Index shorter, Index wanted) {
  if (is_small(longer, shorter)) return {};
  // On a decaying spectrum, Lanczos takes about this many steps. A failed trial must stay within its share, which has
  // to cover the few steps that it takes to see how fast the residuals fall.
  const Index likely = wanted > 0 ? wanted : 2 * kKrylovBlock;
  const Index steps = 6 + 3 * likely / kKrylovBlock;
  const double step = krylov_step_cost(longer, shorter, steps * kKrylovBlock / 2);
  const double gram = gram_route_cost(longer, shorter);
  const bool slender = 2 * longer >= 3 * shorter;
  return {.krylov = 2 * steps * kKrylovBlock <= shorter && real(steps) * step < 0.85 * gram &&
                    real(2 + likely / kKrylovBlock) * step < (kKrylovTrial + 0.1) * gram,
          // The least singular values of a nearly square matrix are too small for the Gram route's test.
          .gram = slender || 2 * wanted <= shorter,
          .qr = qr_pays(longer, shorter)};
}

bool cholesky_pays(Index rows, Index features) { return rows >= 2 * features && !is_small(rows, features); }

}  // namespace scree::core

#include "factor/plan.hpp"

#include "lapack/svd.hpp"

namespace scree::core {
namespace {

// How many leading values must be accurate; 0 if a threshold will decide.
Index expected_count(const Needs &needs, Index directions) {
  if (needs.regression || needs.rule.needs_all_values()) return directions;
  return needs.rule.most > 0 || needs.rule.has_rule() ? needs.rule.most : directions;
}

void plan_lanczos(Plan &plan, const Traits &traits, Index wanted, Index shorter) {
  // On a decaying spectrum, Lanczos takes about this many steps. A failed trial must stay within its share, which has
  // to cover the few steps that it takes to see how fast the residuals fall.
  const Index likely = wanted > 0 ? wanted : 2 * kBlock;
  const Index steps = 6 + 3 * likely / kBlock;
  const double step = lanczos_step_cost(traits, steps * kBlock / 2);
  plan.lanczos_cost = real(steps + 2) * step;
  plan.budget =
      traits.order() > lapack::longest_short_side() ? kInfinity : traits.gram_cost + eigen_cost(traits.order(), false);
  plan.lanczos = 2 * steps * kBlock <= shorter && real(steps) * step < 0.85 * plan.budget &&
                 real(2 + likely / kBlock) * step < (kLanczosTrial + 0.1) * plan.budget;
}

// The least singular values of a nearly square matrix are small. In double they need a second look, which together
// with the other side's vectors costs more than gesdd.
bool gram_pays(const Traits &traits, const Needs &needs, Index wanted, Index shorter, Index longer) {
  if (traits.splits_shorter_side()) return false;
  if (needs.regression) return !needs.regression->gram_has_failed;
  const bool one_side = !(traits.is_tall() ? needs.left : needs.right);
  return traits.has_float || 2 * wanted <= shorter || real(longer) >= (one_side ? 1.15 : 1.5) * real(shorter);
}

bool triangle_pays(const Traits &traits, const Needs &needs, Index shorter, Index longer) {
  if (traits.is_triangle || !traits.has_copy) return true;
  if (!needs.regression) return longer >= 2 * shorter && !is_small(traits);
  // A small factor's time hardly matters, and it keeps the digits of rows with little weight. A wide matrix's triangle
  // would mix columns in different units.
  return traits.is_tall() && (shorter < 64 || longer >= 2 * shorter);
}

}  // namespace

bool is_small(const Traits &traits) {
  return real(traits.is_triangle ? traits.cols : traits.rows) * real(traits.cols) <= 256;
}

std::span<const Precision> precisions(bool with_float) {
  static constexpr std::array kBoth{Precision::single, Precision::full};
  return std::span(kBoth).last(with_float ? 2 : 1);
}

// Reduction to tridiagonal form is 4/3 n^3 flops, at about a third of the rate. The vectors take as long again.
double eigen_cost(Index order, bool vectors) { return (vectors ? 10 : 4) * cube(real(order)); }

double lanczos_step_cost(const Traits &traits, Index dimension) {
  return traits.pass_cost + 24 * real(traits.length(traits.iteration_side)) * real(dimension) * kBlock;
}

Plan plan_routes(const Traits &traits, const Needs &needs) {
  const auto [shorter, longer] = std::minmax(traits.rows, traits.cols);
  const Index wanted = expected_count(needs, shorter);
  const Index order = traits.order();
  Plan plan;
  plan.triangle = !needs.plain_gesdd && triangle_pays(traits, needs, shorter, longer);
  const bool other_side = traits.is_tall() ? needs.left : needs.right || needs.regression;
  const double afterwards = other_side ? traits.pass_cost * (1 + real(needs.regression ? 1 : wanted) / kBlock) / 2 : 0;
  plan.gram_cost = traits.gram_cost + eigen_cost(order, 4 * wanted > order) + afterwards +
                   (traits.is_tall() ? 0 : traits.pass_cost / 2);
  plan.gesdd_cost = (traits.is_triangle ? 0 : 8 * traits.gram_cost) + 3 * eigen_cost(order, true) + afterwards;
  if (needs.plain_gesdd || is_small(traits)) return plan;
  plan.gram = gram_pays(traits, needs, wanted, shorter, longer);
  // The least values of real data are seldom within what float products can resolve.
  plan.gram_in_float = traits.has_float && !needs.regression && (wanted < shorter || shorter < 64);
  plan.wide_triangle =
      needs.regression && !traits.is_tall() && traits.cols >= 2 * traits.rows && traits.rows * traits.cols >= 0x10000;
  if (!needs.whole_curve && !traits.is_triangle) plan_lanczos(plan, traits, wanted, shorter);
  return plan;
}

}  // namespace scree::core

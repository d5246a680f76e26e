#include "factor/factorize.hpp"

#include "base/error_model.hpp"
#include "factor/plan.hpp"
#include "factor/routes.hpp"
#include "lapack/svd.hpp"
#include "select/rounding.hpp"

namespace scree::core {

Factorization factorize(Operator &z, const Needs &needs, Job &job) {
  const Plan plan = plan_routes(z.traits, needs);
  const auto check_size = [&] {
    lapack::check_short_side(z.traits.order(), std::max(z.traits.rows, z.traits.cols),
                             "a job that needs every singular value");
  };

  if (plan.lanczos) {
    job.plan(plan.lanczos_cost);
    for (const Precision precision : precisions(z.traits.has_float)) {
      LanczosResult result = by_lanczos(z, needs, precision, plan.budget, job);
      if (result.found) return std::move(*result.found);
      if (result.refusal == Refusal::too_slow) break;
    }
  }
  check_size();
  if (plan.gram) {
    for (const Precision precision : precisions(plan.gram_in_float)) {
      job.plan(plan.gram_cost);
      if (std::optional<Factorization> found = by_gram(z, needs, precision, job)) return std::move(*found);
    }
  }
  job.plan(plan.gesdd_cost);
  if (plan.wide_triangle) {
    if (std::optional<Factorization> found = by_wide_triangle(z, needs.regression->least_lambda, job))
      return std::move(*found);
  }
  return by_gesdd(z, needs, plan.triangle, job);
}

void choose_kept(Factorization &found, Vector d, const Standardization &standardization, const RankRule &rule) {
  found.rest = standardization.discarded;
  const bool is_limited = standardization.directions < std::min(standardization.rows, standardization.all_features);
  for (Index j = standardization.directions; is_limited && j < std::ssize(d); ++j) {
    found.rest += square(d[j]);
  }
  d.resize(std::min(std::ssize(d), standardization.most_rank()));
  d.resize(standardization.directions);
  found.d = std::move(d);
  found.kept = rule.count(spectrum_of(found.d, standardization, found.rest), standardization.directions);
  require(found.kept <= standardization.directions, SCREE_ERROR_VALUE, "variance is ", rule.threshold, ", but the ",
          standardization.directions, " directions that the stream keeps explain only ",
          1 - found.rest / standardization.total_squares);
}

bool is_accurate(double d, double first, double noise, const Standardization &standardization) {
  if (square(d) >= least_accurate_square(noise, Tolerance(standardization.epsilon))) return true;
  // A value that is surely rounding need only be as good as gesdd's in the input's own type.
  const bool is_rounding = square(d) + noise <= square(standardization.least_noise);
  return is_as_good_as_gesdd(d, first, noise, is_rounding ? std::max(standardization.epsilon, kEpsilon) : kEpsilon);
}

}  // namespace scree::core

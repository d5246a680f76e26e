// Ridge is a filter on the singular values: beta = v diag(d / (d^2 + lambda)) u^T y.
#pragma once

#include "base/numbers.hpp"

namespace scree::core {

// One choice of how much to regularise.
struct Tuning {
  double lambda = 0;
  Index components = 0;  // the penalised directions after so many are dropped; 0 keeps all
};

using Tunings = std::span<const Tuning>;

// The formulas never square d, which could overflow or vanish.
struct Filter {
  Vector d;        // in the units of z; positive
  Index free = 0;  // these first directions are not penalised

  Index rank() const { return std::ssize(d); }
  Index used(Tuning tuning) const {
    return tuning.components > 0 ? std::min(rank(), free + tuning.components) : rank();
  }

  // d / (d^2 + lambda).
  double gain(Index j, Tuning tuning) const { return j < used(tuning) ? 1 / (d[j] + lambda_over_d(j, tuning)) : 0; }

  // d^2 / (d^2 + lambda).
  double shrinkage(Index j, Tuning tuning) const {
    return j < used(tuning) ? 1 / (1 + lambda_over_d(j, tuning) / d[j]) : 0;
  }

  // lambda / (d^2 + lambda), which is 1 less the shrinkage factor, without the cancellation.
  double loss(Index j, Tuning tuning) const { return j < used(tuning) ? 1 / (1 + d[j] / lambda_over_d(j, tuning)) : 1; }

  // In a saturated row, where least squares leaves no residual, only the losses' ratios matter. There they are over the
  // greatest, so that they hold even at lambda = 0.
  double loss(Index j, Tuning tuning, bool saturated) const {
    if (!saturated || used(tuning) < rank()) return loss(j, tuning);
    const double root = std::sqrt(tuning.lambda);
    return j < free ? 0 : square(length_of(d.back(), root) / length_of(d[j], root));
  }

  double df(Tuning tuning) const {
    double sum = 0;
    for (Index j = 0; j < rank(); ++j) sum += shrinkage(j, tuning);
    return sum;
  }

 private:
  double lambda_over_d(Index j, Tuning tuning) const { return j < free ? 0 : tuning.lambda / d[j]; }
};

}  // namespace scree::core

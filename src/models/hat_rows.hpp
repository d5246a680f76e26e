// The rows of the hat matrix, from which leverages and leave-one-out residuals follow for any lambda.
//
// With s = lambda / (d^2 + lambda), row i has 1 - h = gap + sum(u^2 s) and the residual residual + sum(u c s), where
// gap and residual are those of least squares. No term cancels, so both stay accurate as the fit nears interpolation.
#pragma once

#include "models/ridge_spectrum.hpp"

namespace scree::core {

struct HatBlock {
  RowRange rows;
  In<> u;         // rows x rank, row-major
  Values gap;     // 1 - h of least squares
  In<> residual;  // rows x targets, weighted, in the targets' sizes

  // Every gap and residual is exactly 0, so the losses s matter only in their ratios, even at lambda = 0.
  bool saturated = false;

  // A row of high leverage comes on its own, in up to two forms, each for sqrt(lambda) in (above, up_to].
  bool alone = false;
  double above = -1;
  double up_to = kInfinity;

  bool covers(double lambda) const { return std::sqrt(lambda) > above && std::sqrt(lambda) <= up_to; }
};

// Call this first. Where u = z v / d would not be orthonormal enough, one more pass finds its correction.
void prepare_hat_rows(const Sample &sample, RidgeSpectrum &spectrum, Job &job);

// The losses s, or for a saturated block s over the greatest of them.
double hat_loss(const Filter &filter, Index j, double lambda, bool saturated);

int hat_workers(const Sample &sample, const RidgeSpectrum &spectrum, Index lambdas, Threads threads);

// Calls use(worker, block) until each of this rank's rows is covered once for each lambda. In a block of many rows,
// those that come alone later have u = 0, gap = 1 and residual = 0.
void for_each_hat_block(const Sample &sample, const RidgeSpectrum &spectrum, int workers, Job &job,
                        const std::function<void(int, const HatBlock &)> &use);

}  // namespace scree::core

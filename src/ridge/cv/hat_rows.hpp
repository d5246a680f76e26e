// The rows of the hat matrix, from which leverages and leave-one-out residuals follow for any lambda.
//
// With the losses s = lambda / (d^2 + lambda), row i has 1 - h = complement + sum(u^2 s), and the residual
// residual + sum(u c s), where complement and residual are those of least squares. No term of the first cancels, so
// both stay accurate as the fit nears interpolation.
#pragma once

#include "operator/passes.hpp"
#include "ridge/spectrum.hpp"

namespace scree::core {

enum class Leverage : std::uint8_t {
  ordinary,
  high,       // the complement and the residual were found without cancellation
  saturated,  // both are exactly 0, so the losses matter only in their ratios
  extreme     // even so the formula would lose the row's residual, which must come from a fit without it
};

struct HatBlock {
  Leverage kind;
  Range rows;         // of x
  In<> u;             // row-major
  Values complement;  // 1 - h of least squares
  In<> residual;      // weighted, in the targets' sizes
};

class HatRows {
 public:
  // No lambda will be below `least_lambda`.
  HatRows(const Sample &sample, const RidgeSpectrum &spectrum, double least_lambda, Job &job);

  // u^T y, for the u of the blocks.
  In<> c() const { return c_; }

  int workers(Index tunings, Threads threads) const;

  // Calls use(worker, block) until each of this rank's rows is covered. An ordinary block has u = 0, complement = 1 and
  // residual = 0 in the rows that come later as another kind.
  using Use = std::function<void(int, const HatBlock &)>;
  void for_each_block(Index tunings, Job &job, const Use &use);

  // Of x, ascending. They are known after the first pass.
  const std::vector<Index> &extreme_rows() const { return (*set_aside_)[2].rows; }

 private:
  struct Worker;

  // Rows of high leverage. Each line of `table` has u, the intercept's coordinate, and the residual.
  struct SetAside {
    std::vector<Index> rows;
    Matrix<> table;
    Vector complement = {};

    auto parts() { return std::tie(rows, table, complement); }
  };

  Worker worker() const;
  Range load_u_and_y(Index block, Worker &worker) const;
  HatBlock load(Index block, Worker &worker) const;
  template <class Add>
  Matrix<> sum_over_blocks(Index rows, Index cols, Job &job, Add add) const;
  void set_c(Matrix<> c);
  void orthonormalize(Job &job);

  SetAside pass_ordinary_rows(int workers, Job &job, const Use &use) const;
  void refine(SetAside &high, Job &job) const;
  Vector surviving_shares(const SetAside &high) const;
  std::array<SetAside, 3> sorted_by_kind(SetAside high) const;

  const Sample &sample_;
  const RidgeSpectrum &spectrum_;
  Index rank_;
  double least_lambda_;
  Standardized z_;
  Panels<double> x_;
  Panels<double> y_;
  Matrix<> to_u_;        // v / d, where u is not held
  Matrix<> correction_;  // [Z to_u, the mean's direction] times this is orthonormal, if to_u alone does not make it so
  Matrix<> c_;
  Matrix<> minus_c_;
  std::optional<std::array<SetAside, 3>> set_aside_;  // by their kind, from high on
};

}  // namespace scree::core

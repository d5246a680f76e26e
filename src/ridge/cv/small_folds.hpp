// Folds without refitting. The rows of a fold have the held-out residuals (I - H)^-1 r, where H is their block of the
// hat matrix and r are their residuals: leave-one-out's formula, a block at a time.
#pragma once

#include "ridge/cv/folds.hpp"

namespace scree::core {

class SmallFolds {
 public:
  // Whether the formula holds for such a fit, and costs less than refitting for so many tunings.
  static bool may_pay(const Operator &z, const Needs &needs, const Partition &partition, Index tunings, Index targets);

  // Nothing if the formula would lose digits on some fold.
  static std::optional<SmallFolds> of(const RidgeSpectrum &spectrum, const Partition &partition, Job &job);

  // As in Folds.
  void add_sums(CvSums &sums, Tunings tunings, Values joint) const;
  void write_residuals(Tunings tunings, View<double> out) const;

 private:
  // A fold's rows under least squares.
  struct Block {
    std::span<const Index> rows;
    Matrix<> u;
    Matrix<> complement;  // I - H
    Matrix<> residual;
  };

  SmallFolds(const RidgeSpectrum &spectrum, const Partition &partition, Job &job)
      : spectrum_(spectrum), partition_(partition), job_(job) {}

  // Calls use(fold, block) from any thread.
  void for_each_block(double flops_per_row, const std::function<void(Index, const Block &)> &use) const;
  Block block_of(std::span<const Index> rows, Range loaded, In<> u, In<> y) const;

  // Weighted, for the targets from `first` on.
  Matrix<> held_out_residuals(const Block &block, Tuning tuning, Index first, Index targets) const;

  const RidgeSpectrum &spectrum_;
  const Partition &partition_;
  Job &job_;
};

}  // namespace scree::core

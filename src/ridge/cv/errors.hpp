// The sums from which cross-validation's errors and their standard errors follow. The targets are over their sizes, and
// an error is NaN or Inf where it is undefined.
#pragma once

#include "ridge/spectrum.hpp"

namespace scree::core {

// A row for each tuning. A fold's sum is that of w e^2 over its rows, and in leave-one-out a row is a fold.
class CvSums {
 public:
  CvSums(Index tunings, Index targets) : table(tunings, 2 * targets + 1) {}

  Index targets() const { return table.cols / 2; }

  // For each target: the folds' sums, added; and their squares, each over its fold's share of all the weight, added.
  View<double> sums() { return table.col_range(0, targets()); }
  View<double> spreads() { return table.col_range(targets(), targets()); }

  // That spread for the weighted total of the targets, where one lambda serves them all and its standard error is
  // needed.
  View<double> joint_spread() { return table.col_range(2 * targets(), 1); }

  // `joint` has the targets' weights in that total, or is empty.
  void add_fold(In<> fold_sums, double share, Values joint) {
    for (Index l = 0; l < table.rows; ++l) {
      double total = 0;
      for (Index k = 0; k < targets(); ++k) {
        sums()(l, k) += fold_sums(l, k);
        spreads()(l, k) += square(fold_sums(l, k)) / share;
        if (!joint.empty()) total += joint[k] * fold_sums(l, k);
      }
      joint_spread()(l, 0) += square(total) / share;
    }
  }

  Matrix<> table;
};

// Generalised cross-validation, which has no folds and so no spread.
CvSums gcv_sums(const RidgeSpectrum &spectrum, Tunings tunings);

}  // namespace scree::core

// Centring leaves nothing of Z along sqrt(w), but rounding leaves something. A Householder reflection takes that
// direction to one row, which is then left out, so that u is orthogonal to it however small d gets.
#pragma once

#include "operator/operator.hpp"

namespace scree::core {

// Without centring, it changes nothing.
class MeanDirection {
 public:
  MeanDirection(const Sample &sample, const Standardization &standardization, Threads threads);

  // Overwrites `a`, and returns the part of it that is left.
  View<double> remove(View<double> a) const;

  // The same on both sides of the upper triangle of Z Z^T, as a new matrix.
  Matrix<> remove_from_gram(In<> gram) const;

  // The inverse of remove.
  Matrix<> restore(Matrix<> a) const;

 private:
  // Where a row that is left came from. The first row takes the place of the one that is dropped.
  Index source(Index row) const { return row + 1 == dropped_ ? 0 : row + 1; }

  Matrix<> normal_;
  Index dropped_ = 0;  // the heaviest row, so that a light one takes on rounding only in proportion to its weight
  Threads threads_;
};

}  // namespace scree::core

// The SVD that regression needs: without the directions that are rounding, and accurate whatever the columns' units.
#pragma once

#include "factor/factorize.hpp"

namespace scree::core {

// What is known of a matrix's columns, in its own units.
struct Columns {
  static Columns of(const Standardization &standardization);

  Vector norm;   // the size of the arithmetic's errors, over epsilon
  Vector noise;  // that of the input's, as in Standardization
  std::vector<Index> free;
};

// Sets d, u, v, kept, free and amplification. `floor` is the standardisation's.
Factorization directions_of(In<> a, const Columns &columns, Index most_rank, double floor, Threads threads);

// The same with the targets' coordinates, for any x and y with the cross products of Z. `outside` is what y's sums of
// squares have besides, or empty.
Factorization regress(In<> x, In<> y, const Vector &outside, const Columns &columns,
                      const Standardization &standardization, Threads threads);

// The same for a matrix whose rows stand for the sample's, so that u is that of Z.
Factorization regress_on_rows(Reduction rows, const Columns &columns, const Sample &sample,
                              const Standardization &standardization, Threads threads);

// Sets c = u^T y, and adds the squares of what is left of y to the residual.
void project_targets(Factorization &found, Matrix<> y, const Standardization &standardization, Threads threads);

// The residual degrees of freedom of least squares. With none, the fit interpolates.
inline Index spare_rows(const Standardization &standardization, Index rank) {
  return standardization.independent_rows() - rank;
}

}  // namespace scree::core

// An orthonormal basis q of a block Krylov space of A^T A, with the projection q^T A^T A q. It is orthogonalised in
// full, and also against the vectors that are locked because they have converged.
#pragma once

#include "operator/operator.hpp"

namespace scree::core {

class KrylovBasis {
 public:
  KrylovBasis(Index order, Threads threads) : basis_(order, 0), threads_(threads) {}

  // Of the part that is not locked.
  Index dimension() const { return dimension_; }
  In<> locked() const { return basis_.col_range(0, locked_); }
  In<> next_block() const { return basis_.col_range(locked_ + dimension_, kBlock); }

  // Takes in A^T A next_block(), row-major.
  void extend(Matrix<> image);

  // Its upper triangle.
  Matrix<> projection() const { return Matrix<>::copy_of(projection_.block(0, 0, dimension_, dimension_)); }

  // The norms of A^T A v - theta v, for the Ritz vectors v = q y.
  Vector residuals(In<> y) const;

  // The thick restart of Wu and Simon (2000): keeps only the Ritz vectors q y, whose values are d^2.
  void shrink(In<> y, Values d);

  // Locks the Ritz vectors q y, and forgets the rest.
  void lock(In<> y);

  // From a random block.
  void start();

 private:
  View<double> next() { return basis_.col_range(locked_ + dimension_, kBlock); }
  void make_room();
  void replace_active(In<> y);
  Matrix<> remove_basis(View<double> block) const;
  Matrix<> set_next(Matrix<> block);
  Matrix<> random_block();

  Matrix<> basis_;  // the locked vectors, the others, and the next block
  Matrix<> projection_;
  Matrix<> coupling_;  // A^T A (the last block) has this along the next block
  Index locked_ = 0;
  Index dimension_ = 0;
  Random random_{0x5C2EE};
  Threads threads_;
};

}  // namespace scree::core

// The symmetric eigenproblem: all the values, then as many of the leading vectors as they call for.
#pragma once

#include <optional>

#include "base/matrix.hpp"
#include "run/threads.hpp"

namespace scree::core::lapack {

// Whether the least eigenvalue, plus `shift`, is clearly below this share of the greatest, found in a small part of the
// time that the values take. `a` is as for Eigen. False proves nothing.
bool is_clearly_ill_conditioned(In<> a, double share, double shift, Threads threads);

// Either step gives nothing where LAPACK fails, and the caller takes another route.
class Eigen {
 public:
  // `a` is finite and square, and its upper triangle is read. `expected` guesses how many vectors will be asked for.
  static std::optional<Eigen> of(Matrix<> a, Index expected, Threads threads);

  // Largest first.
  const Vector &values() const { return values_; }

  // `count` of them from `first` on, as the columns of a row-major matrix.
  std::optional<Matrix<>> vectors(Index count, Index first = 0) const;

 private:
  Eigen(Matrix<> a, Threads threads) : a_(std::move(a)), values_(a_.rows), threads_(threads) {}

  bool solve_whole();
  bool reduce();
  std::optional<Matrix<>> all_of_tridiagonal() const;
  std::optional<Matrix<>> some_of_tridiagonal(Index count, Index first) const;

  Matrix<> a_;  // the vectors after solve_whole, the reflectors after reduce
  Vector values_;
  Vector diagonal_;
  Vector off_diagonal_;
  Vector tau_;
  Threads threads_;
};

}  // namespace scree::core::lapack

// What every wrapper in this folder shares: narrowing sizes, and passing through the gate.
#pragma once

#include <complex>
#define LAPACK_COMPLEX_CPP
#define lapack_complex_float std::complex<float>    // NOLINT(readability-identifier-naming)
#define lapack_complex_double std::complex<double>  // NOLINT(readability-identifier-naming)
#include <lapacke.h>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "lapack/backend.hpp"

namespace scree::core::lapack {

using Int = lapack_int;
constexpr int kColumns = LAPACK_COL_MAJOR;

inline Int narrow(Index size) {
  require(size <= std::numeric_limits<Int>::max(), SCREE_ERROR_TOO_LARGE, "a size of ", size,
          " is past the 32-bit integers of this LAPACK; build Scree with SCREE_BLAS64");
  return static_cast<Int>(size);
}

// A view as LAPACK sees it: column-major, and the transpose if the view is row-major.
template <class T>
struct Stored {
  explicit Stored(View<T> view)
      : transposed(!view.cols_are_contiguous() || (view.cols > 1 && view.col_stride < view.rows)),
        data(view.data),
        rows(narrow(transposed ? view.cols : view.rows)),
        cols(narrow(transposed ? view.rows : view.cols)),
        ld(std::max({Int{1}, rows, cols > 1 ? narrow(transposed ? view.row_stride : view.col_stride) : 0})) {}

  // Where the view's upper triangle is.
  char upper() const { return transposed ? 'L' : 'U'; }

  bool transposed;
  T *data;
  Int rows;
  Int cols;
  Int ld;
};

// The float or the double routine.
template <class T, class ForFloat, class ForDouble>
constexpr auto by_type(ForFloat for_float, ForDouble for_double) {
  if constexpr (std::is_same_v<T, float>) {
    return for_float;
  } else {
    return for_double;
  }
}

// Returns whether the routine's info is 0.
template <class Routine>
[[nodiscard]] bool call(Threads threads, double flops, Routine routine) {
  // A factorisation's threads wait for each other at every column, and at first share their cores with OpenMP's, which
  // spin for some milliseconds after a pass. By experiment, they need this many times the work that a product's do.
  constexpr double kMoreWork = 12;
  Int info = 0;
  const auto run = [&] { info = routine(); };
  through_gate(threads, flops / kMoreWork, std::cref(run));
  return info == 0;
}

// For a routine(work, size) that answers a size of -1 with the best size. Queries in float round down, and those of
// 32 bits wrap, so `least` is the documented minimum, computed in 64 bits.
template <class T = double, class Routine>
[[nodiscard]] bool call_with_workspace(Threads threads, double flops, Index least, Routine routine) {
  narrow(least);
  T best = 0;
  if (!call(threads, flops, [&] { return routine(&best, Int{-1}); })) return false;
  const double wanted = std::min<double>(best * (1 + 2 * kEpsilonOf<T>), std::numeric_limits<std::int32_t>::max());
  const Index size = std::max({Index{1}, least, static_cast<Index>(wanted)});
  Matrix<T> work = Matrix<T>::unset(size, 1);
  return call(threads, flops, [&] { return routine(work.at(0, 0), static_cast<Int>(size)); });
}

// For routines that have no way to fail on checked arguments.
inline void expect_success(bool succeeded, const char *routine) {
  require(succeeded, SCREE_ERROR_CONVERGENCE, "LAPACK's ", routine, " failed");
}

}  // namespace scree::core::lapack

// The SVD in 113-bit arithmetic: enough digits to judge a double at a condition number of 1e14.
#pragma once

#ifdef SCREE_HAS_QUADMATH
#include <boost/multiprecision/float128.hpp>
#else
#include <boost/multiprecision/cpp_bin_float.hpp>
#endif

#include <vector>

#include "support/matrix.hpp"

namespace scree_test {

#ifdef SCREE_HAS_QUADMATH
using Quad = boost::multiprecision::float128;
#else
using Quad = boost::multiprecision::cpp_bin_float_quad;
#endif
using Row = std::vector<Quad>;
using Rows = std::vector<Row>;

// Of the first `count` entries.
Quad dot(const Row &a, const Row &b, Index count);

// sqrt(w) x = U D V^T for rows [x y] whose x has p entries, held as the rows [d v^T, u^T y] with d > 0, largest first.
// Only rotations from the left touch the data, so the result is as accurate in a column of small units as in one of
// large units.
class Jacobi {
 public:
  Jacobi(Rows rows, const Row &weights, Index p);

  [[nodiscard]] Index rank() const { return std::ssize(directions_); }
  [[nodiscard]] const Row &direction(Index k) const { return directions_[k]; }
  [[nodiscard]] const Row &squared_values() const { return squares_; }
  void truncate(Index count);

 private:
  bool sweep();

  Index p_;
  Rows directions_;
  Row squares_;
};

}  // namespace scree_test

#include "support/random.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

namespace scree_test {

Index Random::below(Index bound) { return static_cast<Index>(engine_() % static_cast<std::uint64_t>(bound)); }

double Random::uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

// Box and Muller's transform.
double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

Matrix Random::uniform(Index rows, Index cols, Real low, Real high) {
  return Matrix::generate(rows, cols, [&](Index, Index) { return low + (high - low) * uniform(); }).as(SCREE_F64);
}

Matrix Random::normal(Index rows, Index cols) {
  return Matrix::generate(rows, cols, [&](Index, Index) { return normal(); });
}

// Rounds of plane rotations between random pairs: a dense orthogonal map for log(rows) passes over the matrix.
void Random::rotate_rows(Matrix &a) {
  std::vector<Index> order(static_cast<std::size_t>(a.rows()));
  std::iota(order.begin(), order.end(), 0);
  for (auto rounds = std::bit_width(order.size()) + 1; rounds > 0; --rounds) {
    for (std::size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[engine_() % i]);
    for (std::size_t i = 1; i < order.size(); i += 2) {
      const Real angle = 0.4 + 0.8 * uniform();
      const Real cosine = std::cos(angle);
      const Real sine = std::sin(angle);
      for (Index j = 0; j < a.cols(); ++j) {
        Real &first = a(order[i - 1], j);
        Real &second = a(order[i], j);
        second = cosine * second + sine * std::exchange(first, cosine * first - sine * second);
      }
    }
  }
}

Matrix Random::with_spectrum(Index rows, Index cols, const Matrix &spectrum) {
  Matrix right = Matrix::generate(cols, spectrum.size(), [&](Index i, Index j) { return i == j ? spectrum[j] : 0; });
  rotate_rows(right);
  Matrix a = Matrix::generate(rows - 1, cols, [&](Index i, Index j) { return i < right.cols() ? right(j, i) : 0; });
  rotate_rows(a);
  // Add a row of zeros, and reflect its axis onto the constant direction.
  const Real unit = 1 / std::sqrt(static_cast<Real>(rows));
  const Matrix last = column_sums(a) * unit;
  return Matrix::generate(rows, cols, [&](Index i, Index j) {
    return static_cast<double>(i < a.rows() ? a(i, j) - last[j] * unit / (1 + unit) : -last[j]);
  });
}

Matrix Random::response(const Matrix &x, Index targets, Real noise) {
  const Matrix signal = product(x, normal(x.cols(), targets));
  return (signal + normal(x.rows(), targets) * noise + 2).as(x.type());
}

}  // namespace scree_test

#include "proof/jacobi.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace scree_test {
namespace {

constexpr double orthogonal_enough = 1e-62;  // a squared cosine
constexpr double empty_level = 1e-60;        // a share of the sum of squares, below which a direction is empty
constexpr int most_sweeps = 80;

// The p rows [R Q^T y], by modified Gram-Schmidt, whose R is as good as Householder's.
Rows triangle(Rows rows, Index p) {
  const Index width = std::ssize(rows[0]);
  Rows factor(p, Row(width));
  for (Index j = 0; j < p; ++j) {
    Row &products = factor[j];
    for (const Row &row : rows) {
      for (Index l = j; l < width; ++l) products[l] += row[j] * row[l];
    }
    const Quad squares = products[j];
    if (squares == 0) continue;
    for (Row &row : rows) {
      const Quad multiple = row[j] / squares;
      for (Index l = j + 1; l < width; ++l) row[l] -= multiple * products[l];
    }
    const Quad length = sqrt(squares);
    for (Quad &entry : products) entry /= length;
  }
  return factor;
}

// Jacobi's rotation, which makes the first p entries of two rows orthogonal. False if they already are.
bool rotate(Row &a, Row &b, Quad &a_squares, Quad &b_squares, Index p) {
  const Quad cross = dot(a, b, p);
  if (cross * cross <= orthogonal_enough * a_squares * b_squares) return false;
  const Quad cotangent = (b_squares - a_squares) / (2 * cross);  // of twice the angle
  const Quad tangent = (cotangent < 0 ? -1 : 1) / (abs(cotangent) + sqrt(1 + cotangent * cotangent));
  const Quad cosine = 1 / sqrt(1 + tangent * tangent);
  const Quad sine = cosine * tangent;
  for (std::size_t l = 0; l < a.size(); ++l) {
    const Quad first = a[l];
    a[l] = cosine * first - sine * b[l];
    b[l] = sine * first + cosine * b[l];
  }
  a_squares -= tangent * cross;
  b_squares += tangent * cross;
  return true;
}

}  // namespace

Quad dot(const Row &a, const Row &b, Index count) {
  return std::inner_product(a.begin(), a.begin() + count, b.begin(), Quad(0));
}

Jacobi::Jacobi(Rows rows, const Row &weights, Index p) : p_(p) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Quad root_weight = sqrt(weights[i]);
    for (Quad &entry : rows[i]) entry *= root_weight;
  }
  directions_ = std::ssize(rows) > p ? triangle(std::move(rows), p) : std::move(rows);
  for (int sweeps = 0; sweep(); ++sweeps) {
    if (sweeps == most_sweeps) throw std::logic_error("the reference did not converge");
  }
}

void Jacobi::truncate(Index count) {
  directions_.resize(std::min(count, rank()));
  squares_.resize(directions_.size());
}

bool Jacobi::sweep() {
  std::ranges::sort(directions_, std::greater{}, [&](const Row &row) { return dot(row, row, p_); });
  squares_.clear();
  for (const Row &row : directions_) squares_.push_back(dot(row, row, p_));
  const Quad floor = empty_level * std::accumulate(squares_.begin(), squares_.end(), Quad(0));
  truncate(std::ranges::count_if(squares_, [&](const Quad &squares) { return squares > floor; }));
  bool rotated = false;
  for (Index i = 0; i < rank(); ++i) {
    for (Index j = i + 1; j < rank(); ++j)
      rotated |= rotate(directions_[i], directions_[j], squares_[i], squares_[j], p_);
  }
  return rotated;
}

}  // namespace scree_test

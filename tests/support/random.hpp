// Seeded test data, the same with every standard library.
#pragma once

#include <cstdint>
#include <random>

#include "support/matrix.hpp"

namespace scree_test {

class Random {
 public:
  explicit Random(std::uint64_t seed = 1) : engine_(seed) {}

  // From 0 to bound - 1.
  Index below(Index bound);
  double uniform();
  double normal();

  Matrix uniform(Index rows, Index cols, Real low, Real high);
  Matrix normal(Index rows, Index cols);

  // A matrix with column means 0 and the singular values `spectrum`, of which there are fewer than `rows`.
  Matrix with_spectrum(Index rows, Index cols, const Matrix &spectrum);

  // Targets that depend linearly on x, with an intercept and normal noise.
  Matrix response(const Matrix &x, Index targets = 1, Real noise = 1);

 private:
  void rotate_rows(Matrix &a);

  std::mt19937_64 engine_;
};

}  // namespace scree_test

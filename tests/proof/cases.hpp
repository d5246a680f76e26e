// Problems for the accuracy promise: random ones, each a function of its seed alone, and stored ones.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <sstream>
#include <string>

#include "proof/quad.hpp"
#include "support/random.hpp"

namespace scree_test {

enum class Task : std::uint8_t { svd, pca, ridge, cv };

const char *name_of(Task task);

struct Case {
  // Draws the way of delivery alone.
  Case(std::uint64_t seed, Task wanted);

  Random random;
  Task task;
  Delivery how{};
  Problem problem{};
  Index components = 0;  // of an SVD or a PCA
  double share = 0;      // of a PCA's variance
  Matrix lambdas{};      // one for a ridge fit; none for a search
  std::int32_t method = SCREE_CV_LOO;
  Matrix folds{};
  bool details = false;      // statistics and leverages of a fit, held-out predictions of a cross-validation
  std::ostringstream story;  // what was drawn, for a failure's message

  bool chance(double probability) { return random.uniform() < probability; }
  Index between(Index least, Index most) { return least + random.below(most - least + 1); }
  // 10 to a power that is uniform between the two.
  Real power_of_ten(double least, double most);
  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[random.below(std::ssize(values))];
  }

  [[nodiscard]] bool single() const { return problem.x.type() == SCREE_F32; }
  [[nodiscard]] bool has_folds() const { return method == SCREE_CV_FOLDS || method == SCREE_CV_FORWARD; }
};

// Any shape, type, spectrum, units, offsets, magnitude, weights, flaws and options, small enough for quad.hpp.
void draw_small(Case &drawn);

// Columns and entries as people's tables have them: repeated, derived, constant, rare or mistyped.
void draw_flaws(Case &drawn, bool plain_magnitude);

// A matrix large enough for blocks, threads and the Krylov route, and its spectrum, which is known exactly.
Spectrum draw_large(Case &drawn);

// The same with these singular values, over sqrt(rows cols). They are whole numbers, and the last is 0.
Spectrum draw_walsh(Case &drawn, Index rows, Index cols, const Matrix &values, Real offset, Real unit,
                    std::int32_t type);

// The file holds the task's name and then matrices, each as its name, type, rows, columns and entries.
Case stored_case(const std::filesystem::path &file, Way way);

}  // namespace scree_test

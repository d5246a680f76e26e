// Random problems, each a function of its seed alone.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>

#include "proof/quad.hpp"
#include "support/random.hpp"

namespace scree_test {

enum class Task : std::uint8_t { svd, pca, ridge, cv };

// How the rows reach Scree: in one array, the same with SCREE_SOLVER_GESDD, in batches, or spread over ranks.
enum class Delivery : std::uint8_t { whole, forced, stream, ranks };

const char *name_of(Task task);
const char *name_of(Delivery delivery);

struct Case {
  Case(std::uint64_t seed, Task wanted);

  Random random;
  Task task;
  Delivery delivery;
  Problem problem{};
  Matrix folds{};
  std::ostringstream story;  // what was drawn, for a failure's message

  bool chance(double probability) { return random.uniform() < probability; }
  Index between(Index least, Index most) { return least + random.below(most - least + 1); }
  // 10 to a power that is uniform between the two.
  Real power_of_ten(double least, double most);
  Layout layout() { return all_layouts.at(random.below(all_layouts.size())); }

  [[nodiscard]] bool single() const { return problem.x.type() == SCREE_F32; }
  // min(n, p), where n leaves out rows of zero weight.
  [[nodiscard]] Index short_side() const;
};

// Any shape, type, spectrum, units, offsets, magnitude, weights and degenerate columns, small enough for quad.hpp.
void draw_small(Case &drawn);

// A matrix large enough for blocks, threads and the Krylov route, and its spectrum, which is known exactly.
Spectrum draw_large(Case &drawn);

}  // namespace scree_test

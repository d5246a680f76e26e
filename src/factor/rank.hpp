// How many singular values to keep.
#pragma once

#include <scree/scree.h>

#include "base/numbers.hpp"

namespace scree::core {

// Singular values below this share of the first are rounding: of the input's type, or of a factorisation in double.
double rank_tolerance(Index rows, Index cols, double epsilon);

// The leading singular values of a matrix, at any common scale that keeps their squares in range.
struct Leading {
  Values d;
  Index rows;
  Index cols;
  double epsilon;
  double rest = 0;  // the sum of the squares of the values after these

  Index numerical_rank() const;
};

struct Keep {
  Index most = 0;  // 0 sets no bound
  int rule = SCREE_RULE_VARIANCE;
  double threshold = 0;  // 0 under the variance rule asks for no rule

  bool has_rule() const { return rule != SCREE_RULE_VARIANCE || threshold > 0; }

  // Whether the rule depends on each of the small values, not just on their sum.
  bool needs_all_values() const { return rule != SCREE_RULE_VARIANCE || threshold == 1; }

  // Refuses a threshold that does not suit the rule; `name` is the argument's.
  void check(const char *name) const;

  // One more than there are values, if they do not reach the threshold.
  Index count(const Leading &leading) const;
};

}  // namespace scree::core

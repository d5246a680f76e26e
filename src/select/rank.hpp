// How many singular values to keep.
#pragma once

#include <scree/scree.h>

#include "base/numbers.hpp"

namespace scree::core {

// The leading singular values of a matrix, at any common scale that keeps their squares in range.
struct Spectrum {
  Values d;
  Index rows;  // the shape, less what centring and constant columns take from it
  Index cols;
  double floor;     // values up to this are rounding
  double epsilon;   // of the input's type
  double rest = 0;  // the sum of the squares of the values after these

  Index numerical_rank() const;
};

struct RankRule {
  Index most = 0;  // 0 sets no bound
  int rule = SCREE_RULE_VARIANCE;
  double threshold = 0;  // 0 under the variance rule asks for no rule

  bool has_rule() const { return rule != SCREE_RULE_VARIANCE || threshold > 0; }

  // Whether the rule depends on each of the small values, not just on their sum.
  bool needs_all_values() const { return rule != SCREE_RULE_VARIANCE || threshold == 1; }

  // Refuses a threshold that does not suit the rule; `name` is the argument's.
  void check(const char *name) const;

  // How many of `directions` to keep. One more than there are values, if they do not reach the threshold.
  Index count(const Spectrum &spectrum, Index directions) const;
};

// From the arguments of a PCA fit.
RankRule checked_rule(Index components, double variance, int rule);

// The running sum of shares, which rounding never takes past 1.
Vector running_shares(Values shares);

}  // namespace scree::core

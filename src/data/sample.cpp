#include "data/sample.hpp"

namespace scree::core {

Sample::Sample(Table x_table, Table y_table, Table weights) : x(x_table), y(y_table), weights_(weights) {
  if (y.given()) y.require_rows(x.rows(), x.name());
  if (!is_weighted()) return;
  weights.require_rows(x.rows(), x.name());
  weights.require_non_negative();

  Index positive = 0;
  heaviest_ = 0;
  lightest_ = kInfinity;
  for (Index row = 0; row < x.rows(); ++row) {
    const double value = weight(row);
    if (value == 0) continue;
    ++positive;
    heaviest_ = std::max(heaviest_, value);
    lightest_ = std::min(lightest_, value);
  }
  if (positive == x.rows()) return;
  std::vector<Index> picks;
  picks.reserve(positive);
  for (Index row = 0; row < x.rows(); ++row) {
    if (weight(row) > 0) picks.push_back(row);
  }
  *this = with_rows(std::move(picks));
}

Sample Sample::with_rows(std::vector<Index> picks) const {
  Sample subset = *this;
  subset.picks_ = std::make_shared<const std::vector<Index>>(std::move(picks));
  return subset;
}

void Sample::fail_on(RowRange range) const {
  x.require_finite(range);
  y.require_finite(range);
  fail(SCREE_ERROR_RANGE, "the values of ", x.name(), y.given() ? " or y" : "", " in rows ", Position{range[0]}, " to ",
       Position{range[range.count - 1]}, " overflow when they are centred, scaled and weighted");
}

}  // namespace scree::core

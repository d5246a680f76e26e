#include "input/sample.hpp"

namespace scree::core {

Picks picks_at(Range range, std::span<const Index> positions) {
  std::vector<Index> picks(positions.size());
  std::ranges::transform(positions, picks.begin(), [&](Index position) { return range[position]; });
  return picks_of(std::move(picks));
}

Picks positive_entries(const Table &weights) {
  weights.require_non_negative();
  Index count = 0;
  for (Index i = 0; i < weights.rows(); ++i) count += weights(i, 0) > 0 ? 1 : 0;
  if (count == weights.rows()) return nullptr;
  std::vector<Index> positions;
  positions.reserve(count);
  for (Index i = 0; i < weights.rows(); ++i) {
    if (weights(i, 0) > 0) positions.push_back(i);
  }
  return picks_of(std::move(positions));
}

Matrix<> with_all_rows(Matrix<> compact, Range picked, Index all) {
  if (picked.count == all) return compact;
  Matrix<> spread(all, compact.cols, compact.layout());
  compact.for_each([&](Index i, Index j) { spread(picked[i], j) = compact(i, j); });
  return spread;
}

Groups groups_of_all_ranks(std::map<Index, std::vector<Index>> local, const Peers &peers) {
  Groups groups;
  for (auto next = local.begin(); peers.least(next == local.end() ? 1 : 0) == 0;) {
    const Index id = peers.least(next == local.end() ? std::numeric_limits<Index>::max() : next->first);
    groups.emplace_back();
    if (next != local.end() && next->first == id) groups.back() = std::move((next++)->second);
  }
  return groups;
}

Sample::Sample(Table x_table, Table y_table, Table weights)
    : x(std::move(x_table)), y(std::move(y_table)), epsilon(x.epsilon()), weights_(std::move(weights)) {
  if (y.given()) y.require_rows(x.rows(), x.name());
  if (!is_weighted()) return;
  weights_.require_rows(x.rows(), x.name());
  row_picks = positive_entries(weights_);
  const Range used = row_range();
  for (Index i = 0; i < used.count; ++i) {
    heaviest_ = i == 0 ? weight(used[i]) : std::max(heaviest_, weight(used[i]));
    lightest_ = i == 0 ? weight(used[i]) : std::min(lightest_, weight(used[i]));
  }
}

Sample Sample::with_rows(std::vector<Index> picks) const {
  Sample subset = *this;
  subset.row_picks = picks_of(std::move(picks));
  return subset;
}

Sample Sample::with_features(std::span<const Index> positions) const {
  Sample subset = *this;
  subset.column_picks = picks_at(column_range(), positions);
  return subset;
}

std::pair<Index, Index> Sample::whole_shape() const {
  std::array height{real(rows()), real(x.rows())};
  std::array width{real(features()), real(x.cols())};
  row_peers.sum(height);
  column_peers.sum(width);
  require(height[1] > 0 && width[1] > 0, SCREE_ERROR_SHAPE, x.name(), " is empty: no rank has a ",
          height[1] > 0 ? "column" : "row");
  require(height[0] > 0, SCREE_ERROR_VALUE, "all ", static_cast<Index>(height[1]), " weights are zero");
  require(width[0] > 0, SCREE_ERROR_VALUE, "all ", static_cast<Index>(width[1]),
          " weights in SCREE_OPT_COLUMN_WEIGHTS are zero");
  return {static_cast<Index>(height[0]), static_cast<Index>(width[0])};
}

void Sample::fail_on(Range rows) const {
  x.require_finite(rows, column_range());
  y.require_finite(rows, {0, targets()});
  fail(SCREE_ERROR_RANGE, "the values of ", x.name(), y.given() ? " or y" : "", " in rows ", Position{rows[0]}, " to ",
       Position{rows[rows.count - 1]}, " overflow when they are centred, scaled and weighted");
}

}  // namespace scree::core

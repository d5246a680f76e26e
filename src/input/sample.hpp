// The data that a fit uses: x, the targets and the row weights, less the rows and columns of weight 0.
#pragma once

#include <map>

#include "input/table.hpp"
#include "run/peers.hpp"

namespace scree::core {

// Rows or columns, in ascending order. Null stands for all.
using Picks = std::shared_ptr<const std::vector<Index>>;

inline Picks picks_of(std::vector<Index> positions) {
  return std::make_shared<const std::vector<Index>>(std::move(positions));
}

inline Range range_of(const Picks &picks, Index all) {
  return picks ? Range{0, std::ssize(*picks), picks->data()} : Range{0, all};
}

// The rows or columns at these positions of a range.
Picks picks_at(Range range, std::span<const Index> positions);

// Where a vector of weights is positive, after checking it.
Picks positive_entries(const Table &weights);

// A matrix with a row for each of `picked`, spread over `all` rows with zeros between.
Matrix<> with_all_rows(Matrix<> compact, Range picked, Index all);

// Rows or columns by an id. Returns this rank's members of the group of every id that any rank has, in the ids' order.
using Groups = std::vector<std::vector<Index>>;
Groups groups_of_all_ranks(std::map<Index, std::vector<Index>> local, const Peers &peers);

class Sample {
 public:
  // Checks that the shapes agree and the weights are valid. `y` and `weights` may be left out.
  explicit Sample(Table x_table, Table y_table = {}, Table weights = {});

  // The same data with only these rows of x, all of positive weight; or with only the features at these positions.
  Sample with_rows(std::vector<Index> picks) const;
  Sample with_features(std::span<const Index> positions) const;

  // Positions count the rows and columns in use; these turn them into those of x.
  Range row_range() const { return range_of(row_picks, x.rows()); }
  Range column_range() const { return range_of(column_picks, x.cols()); }

  // On this rank.
  Index rows() const { return row_range().count; }
  Index features() const { return column_range().count; }
  Index targets() const { return y.cols(); }

  // On all ranks. Refuses data with no rows or no columns.
  std::pair<Index, Index> whole_shape() const;

  // Weights are looked up by the row of x.
  bool is_weighted() const { return weights_.given(); }
  double weight(Index row) const { return is_weighted() ? weights_(row, 0) : 1; }
  double heaviest() const { return heaviest_; }
  double lightest() const { return lightest_; }

  // Whether products may be formed in float, which has little range to spare for the weights.
  bool fits_float() const { return x.is_float() && (!y.given() || y.is_float()) && lightest_ >= 1e-16 * heaviest_; }

  // For when a block was found not to be finite: names the NaN or Inf, or else reports an overflow.
  [[noreturn]] void fail_on(Range rows) const;

  Table x;
  Table y;
  Picks row_picks;
  Picks column_picks;
  double epsilon;  // of x's entries

  // The ranks that hold the other rows, or the other columns. At most one side is split.
  Peers row_peers;
  Peers column_peers;

 private:
  Table weights_;
  double heaviest_ = 1;
  double lightest_ = 1;
};

}  // namespace scree::core

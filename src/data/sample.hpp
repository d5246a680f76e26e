// The rows that a fit uses: x, the targets and the weights, less the rows of weight 0.
#pragma once

#include <memory>

#include "data/table.hpp"

namespace scree::core {

class Sample {
 public:
  // Checks that the shapes agree and the weights are valid. `y` and `weights` may be left out.
  explicit Sample(Table x_table, Table y_table = {}, Table weights = {});

  // The same data with only these rows of x, in ascending order, all of positive weight.
  Sample with_rows(std::vector<Index> picks) const;

  // Positions count the rows in use; a RowRange turns them into rows of x.
  Index rows() const { return picks_ ? std::ssize(*picks_) : x.rows(); }
  RowRange range(Index first, Index count) const {
    return {first, std::min(count, rows() - first), picks_ ? picks_->data() : nullptr};
  }
  RowRange all() const { return range(0, rows()); }

  Index features() const { return x.cols(); }
  Index targets() const { return y.cols(); }
  double epsilon() const { return x.epsilon(); }

  bool is_weighted() const { return weights_.given(); }
  double weight(Index row) const { return is_weighted() ? weights_(row, 0) : 1; }
  double heaviest() const { return heaviest_; }
  double lightest() const { return lightest_; }

  // Whether products may be formed in float, which has little range to spare for the weights.
  bool fits_float() const { return x.is_float() && (!y.given() || y.is_float()) && lightest_ >= 1e-16 * heaviest_; }

  // For when a block was found not to be finite: names the NaN or Inf, or else reports an overflow.
  [[noreturn]] void fail_on(RowRange range) const;

  Table x;
  Table y;

 private:
  Table weights_;
  std::shared_ptr<const std::vector<Index>> picks_;
  double heaviest_ = 1;
  double lightest_ = 1;
};

}  // namespace scree::core

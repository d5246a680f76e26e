// Products with this rank's part of a sparse Z, whose means are subtracted afterwards.
#pragma once

#include "input/compressed.hpp"
#include "operator/passes.hpp"

namespace scree::core {

// The lines of a sparse matrix, in blocks of about equal work.
class LineBlocks {
 public:
  explicit LineBlocks(const Compressed &matrix);

  Index count() const { return std::ssize(starts_) - 1; }
  Range lines(Index block) const { return {starts_[block], starts_[block + 1] - starts_[block]}; }

  static constexpr Index kMostLines = 2048;

 private:
  std::vector<Index> starts_;
};

class SparseProduct {
 public:
  // Subtracting a mean afterwards would cancel in the features `full`, so those are read as dense columns. `skips` says
  // that the rows and columns which are not in use may hold NaN.
  SparseProduct(const Standardized &z, std::vector<Index> full, bool skips);

  // As in Operator.
  Matrix<> times(Side side, In<> w, Job &job) const;
  Matrix<> normal_times(Side side, In<> w, Job &job) const;
  double offset() const { return rows_.shift_norm() * columns_.shift_norm(); }

  // The upper triangle of the side's Gram matrix, row-major and with `extra` columns to spare.
  Matrix<> gram(Side side, Index extra, Job &job) const;

 private:
  // Vectors with an entry for every row or column of x, times that axis' factors; and their products with its shift.
  struct Strip {
    Matrix<> entries;
    std::array<double, kBlock> shifted{};
  };

  const Axis &axis(Side side) const { return side == Side::rows ? rows_ : columns_; }
  Range used(Side side) const { return side == Side::rows ? sample_.row_range() : sample_.column_range(); }

  // The side whose positions the indices are.
  Side indexed_side() const { return matrix_.by_rows() ? Side::columns : Side::rows; }

  simd::Lines load(Range lines, Compressed::Scratch &scratch) const;
  Strip spread(Side side, In<> w) const;
  void collect(Side side, const Strip &sums, View<double> out) const;

  // Each takes the strip of one side to the sums on the other, or for the last two back to its own.
  Strip gather(const Strip &strip, Job &job) const;
  Strip scatter(const Strip &strip, Job &job) const;
  Strip gather_and_scatter(const Strip &strip, Job &job) const;

  Strip scatter_and_gather(const Strip &strip, Job &job) const;

  template <class Rows>
  Strip scatter_rows(Index width, Job &job, Rows rows_of) const;

  template <class Step>
  Matrix<> strip_by_strip(Side from, Side to, In<> w, Step step) const;

  void add_outer_products(Side side, View<double> gram, Job &job) const;

  const Sample &sample_;
  const Compressed &matrix_;
  LineBlocks blocks_;
  Axis rows_;
  Axis columns_;
  bool skips_;

  std::vector<Index> full_;
  Sample full_sample_;
  Matrix<> full_terms_;
  Standardized full_z_;
};

}  // namespace scree::core

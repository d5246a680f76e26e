// Adding one block of a sample's rows to a summary.
#pragma once

#include "input/sample.hpp"
#include "summary/summary.hpp"

namespace scree::core {

// One thread's buffers, for blocks of up to `height` rows. Products are formed in T.
template <class T>
class BlockAdder {
 public:
  BlockAdder(const Sample &sample, Index height, Index features, Form form);

  // The summary holds the features `cols` of the sample, and its targets or none.
  void add(Summary &summary, Range rows, Range cols, lapack::Product how);

 private:
  // The block's x or y: as it was read, and where its centred form goes.
  struct Part {
    Index first;
    In<T> read;
    View<T> centred;
  };

  enum Term : std::uint8_t { kOrigin, kMean, kPeak, kUnit };
  enum Moment : std::uint8_t { kHigh, kLow, kReach, kStep };

  void weigh(Range rows);
  Part measure(const Table &table, Range rows, Range cols, Index first);
  void centre(const Part &part, Range rows, const Summary &summary);
  void accumulate(Summary &summary, View<T> block, lapack::Product how);

  const Sample &sample_;
  Matrix<T> block_;    // with one row more, for the step between the means
  Matrix<T> terms_;    // for each column, by Term
  Matrix<> moments_;   // for each column, by Moment
  Matrix<T> weights_;  // for each row: its share of the block's weight, and the root of its share of the greatest
  Matrix<T> spare_;    // float products before they are added in double, or the block by columns for QR
  Totals totals_;
  Index heaviest_row_ = 0;
  double root_ = 1;  // of the greatest weight
};

}  // namespace scree::core

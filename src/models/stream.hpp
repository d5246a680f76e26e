// Rows that arrive in batches: a triangular summary, and a buffer that gathers small batches into blocks.
#pragma once

#include "factor/partial.hpp"
#include "io/record.hpp"
#include "run/job.hpp"

namespace scree::core {

// Every change is made to a copy of the summary, so one that fails leaves the stream as it was.
class Stream {
 public:
  static constexpr Kind kKind = Kind::stream;

  Stream(Index features, Index targets);
  explicit Stream(Partial summary) : summary_(std::move(summary)) {}
  Stream(Record record, Threads threads);
  Record to_record() const;

  void add(const scree_array *x, const scree_array *y, const scree_array *weights, Job &job);
  void merge(const Stream &other);

  Index rows() const { return summary_.mass.rows + waiting_; }
  Index features() const { return summary_.features; }
  Index targets() const { return summary_.targets(); }

  // Of all the rows so far.
  Partial summary(Threads threads) const;

 private:
  bool try_to_buffer(const Sample &batch, const Job &job);

  Partial summary_;
  Matrix<> buffer_;  // rows of x, y and the weight
  Index waiting_ = 0;
  double waiting_epsilon_ = kEpsilon;
};

}  // namespace scree::core

// Rows that arrive in batches.
//
// An exact stream (exact.cpp) holds its latest rows as they came, and the earlier ones as a triangular summary. A
// limited one (limited.cpp) holds a few rows with nearly the same cross products.
#pragma once

#include "pca/fit.hpp"

namespace scree::core {

class Stream {
 public:
  static constexpr Kind kKind = Kind::stream;

  // What changes with every batch. Entries that it does not count yet are no part of the stream.
  struct Tally {
    double rows = 0;
    double waiting = 0;  // rows that are held one by one
    double epsilon = 0;  // of the coarsest input type
    double history = 0;  // a fingerprint of the batches

    // Of a limited stream.
    double weight = 0;
    double divisor = 0;
    double directions = 0;  // the rows before the waiting ones, to which all earlier ones were compressed
    double discarded = 0;   // the root of the squares that this has dropped
    double mean_slot = 0;   // which of two means is the current one

    // The rows that are held.
    Index height() const { return static_cast<Index>(directions + waiting); }
  };

  // A change whose work is done, so that committing it cannot fail. Until then, the stream is as it was.
  struct Change {
    Tally tally;
    std::optional<Record> replacement = {};
  };

  Stream(Index features, Index targets, const Options &options, Job &job);
  static Stream loaded(Record record);
  static Stream over_image(Record image) { return Stream(std::move(image)); }
  Stream copy() const;

  // As in Pca.
  template <class Use>
  void with_image(Use use) const {
    use(record_);
  }
  void with_saved(const std::function<void(const Record &)> &use) const;

  Change add(const scree_array *x, const scree_array *y, const scree_array *weights, const Options &options, Job &job);
  Change merge(const Stream &other, const Options &options, Job &job);
  void commit(Change change) noexcept;

  // A stream of every rank's rows.
  Stream reduced(const Options &options, Job &job) const;

  Index rows() const { return static_cast<Index>(tally().rows); }
  Index features() const { return static_cast<Index>(shape().features); }
  Index targets() const { return static_cast<Index>(shape().targets); }
  Index limit() const { return static_cast<Index>(shape().limit); }

  // Of an exact stream's rows, and those of the job's other ranks. It borrows from the stream and the options.
  std::unique_ptr<Operator> operator_for(Terms terms, const Options &options, Job &job) const;

  Pca fit_pca(const PcaRequest &request, Job &job) const;
  void scores(const Pca &pca, const scree_array *scores) const;

 private:
  // docs/file-format.md describes those that are saved. Their columns are the features in use, and then the targets.
  enum Field : std::uint8_t {
    kTotals = 1,
    kMean,
    kMeanLow,
    kMagnitude,
    kSquares,
    kResidual,
    kPackedTriangle,
    kCross,
    kMerges,
    kShape,
    kTally,
    kRows,  // with room for more; in an exact stream, a last column has their weights
    kColumnWeights,
    kPiece,
    kRunningMeans,
    kCoordinates,  // of the compressed rows, along the directions
    kStepShares,   // for each waiting row: how much of it is in its own row of x - mean, and in each earlier one
    kBase,         // what the waiting rows of an exact stream are less, if they are large integers
    kFactor = Record::kFirstUnsaved  // the triangle and the cross products, unpacked
  };

  struct Shape {
    double features;
    double targets;
    double limit;       // 0 for an exact stream
    double in_use;      // this rank's features of positive weight
    double all_in_use;  // and those of all ranks
  };

  explicit Stream(Record record) : record_(std::move(record)) {}

  Shape shape() const { return record_.scalars<Shape>(kShape); }
  Tally tally() const { return record_.scalars<Tally>(kTally); }
  Index in_use() const { return static_cast<Index>(shape().in_use); }
  bool is_split() const { return record_.has(kPiece); }
  Picks picks() const;
  Preparation preparation(const Options &options) const;
  Peers column_peers(const Terms &terms, const Options &options, const Job &job) const;

  // A copy in which the first `used` rows are followed by room for `room` more.
  Stream with_room(Index used, Index room) const;

  // exact.cpp
  bool has_summary() const { return record_.has(kTotals); }
  Index most_waiting() const;
  Sample waiting_rows() const;
  Summary summary(Job &job) const;
  Change change_to(Summary summary) const;
  std::optional<Change> try_to_hold(const Sample &batch);
  Change add_exactly(const Sample &batch, Job &job);
  Change merge_exactly(const Stream &other, Job &job);
  static void unpack_summary(Record &record);

  // limited.cpp
  struct Sketch;
  Sketch sketch(const Tally &now, const Options &options, const Peers &peers, Job &job) const;
  Matrix<> coordinates(const Tally &now, In<> of_rows) const;
  Index most_waiting(const Tally &now) const;
  Stream compressed(Tally &now, const Peers &peers, Job &job) const;
  void append(const Sample &batch, Index row, Tally &now, Index new_slot);
  Change add_limited(const Sample &batch, Job &job);
  Change merge_limited(const Stream &other, const Peers &peers, Job &job) const;
  Pca fit_limited(const PcaRequest &request, Job &job) const;

  Record record_;
};

}  // namespace scree::core

// A fitted PCA: with Z = u diag(d) v^T, the scores are Z v and the variances are d^2 / (n - 1).
#pragma once

#include "input/agreement.hpp"
#include "io/record.hpp"
#include "operator/row_map.hpp"

namespace scree::core {

class Pca {
 public:
  static constexpr Kind kKind = Kind::pca;

  // The fields after the public ones. docs/file-format.md describes those that are saved.
  enum Field : std::uint8_t {
    kMeanLow = 100,
    kScalars,
    kColumnWeights,  // if there are any
    kIsData,         // if a component that is rounding comes before one that is not
    kPiece,
    kStreamScores,  // from a limited stream: the scores of its factor's rows
    kStreamMark,
    kUnit = Record::kFirstUnsaved,  // these are derived: column weight / scale,
    kPerDeviation,                  // 1 / each component's standard deviation, or 0 for one that is rounding,
    kScoreGain,
    kScoreUnit,
    kZeros,
    kDerived
  };

  struct Scalars {
    double route;
    double rows;
    double rank;  // how many of the kept components are not rounding
    double divisor;
    double total_deviation;
    double rest;  // the share of the variance that is neither kept nor rounding
    double epsilon;
    double whiten;
    double whole_curve;
  };

  // From the saved fields.
  static Pca of(Record saved, Threads threads);
  static Pca loaded(Record record);
  static Pca over_image(Record image) { return Pca(std::move(image)); }

  // A model of its own, from one that is over an image.
  Pca copy() const { return Pca(record_.copy()); }

  // Calls use(record), with all the fields or with the saved ones.
  template <class Use>
  void with_image(Use use) const {
    use(record_);
  }
  template <class Use>
  void with_saved(Use use) const {
    use(saved());
  }

  Pca truncated(Index components, double variance) const;

  void scores(const scree_array *x, const scree_array *scores, const Options &options, Job &job) const;
  void reconstruct(const scree_array *scores, const scree_array *x, Job &job) const;
  void distances(const scree_array *x, const scree_array *t2, const scree_array *q, const Options &options,
                 Job &job) const;

  // Those of the rows of a limited stream's factor, whitened if the model is. The arguments are the stream's.
  Matrix<> stream_scores(double mark, Index rows) const;

  In<> field(int id) const;
  int route() const { return static_cast<int>(scalars().route); }
  Threads threads() const { return {static_cast<int>(derived().threads)}; }

 private:
  struct Derived {
    double total_variance;
    double threads;
    double offset;        // as in RowMap
    double fits_float;    // the model's numbers are well inside float's range
    double cancellation;  // the total deviation, over the least component's
  };

  explicit Pca(Record record) : record_(std::move(record)) {}

  Record saved() const;
  void derive(Threads threads);
  Scalars scalars() const { return record_.scalars<Scalars>(kScalars); }
  Derived derived() const { return record_.scalars<Derived>(kDerived); }
  In<> components() const { return record_[SCREE_PCA_COMPONENTS].transposed(); }  // columns x kept
  bool is_data(Index component) const;
  Transform to_z() const { return {record_.values(SCREE_PCA_MEAN), record_.values(kMeanLow), record_.values(kUnit)}; }
  Peers column_peers(const Table &x, std::string_view call, const Options &options, const Job &job) const;

  Record record_;
};

}  // namespace scree::core

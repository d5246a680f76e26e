// Principal component analysis: with z = u diag(d) v^T, the scores are z v and the variances are d^2 / (n - 1).
#pragma once

#include "factor/decompose.hpp"
#include "io/record.hpp"
#include "models/options.hpp"

namespace scree::core {

// What a caller asks of a PCA fit, checked as far as it can be without the data.
struct PcaRequest {
  PcaRequest(Index components, double variance, const Options &given);

  static constexpr Keys kOptions =
      keys(SCREE_OPT_CENTER, SCREE_OPT_SCALE, SCREE_OPT_WHITEN, SCREE_OPT_RULE, SCREE_OPT_CURVE);

  Keep keep;
  const Options &options;
};

class Pca {
 public:
  static constexpr Kind kKind = Kind::pca;

  Pca(const Source &source, const PcaRequest &request, Job &job);
  Pca(Record record, Threads threads);
  Record to_record() const;

  Pca truncated(Index components, double variance) const;

  void scores(const scree_array *x, const scree_array *scores) const;
  void reconstruct(const scree_array *scores, const scree_array *x) const;
  void distances(const scree_array *x, const scree_array *t2, const scree_array *q) const;

  In<> field(int id) const;
  int route() const { return route_; }

 private:
  Index kept() const { return v_.cols; }
  Index features() const { return v_.rows; }

  // Fills all that follows from the saved members.
  void derive();

  Matrix<> v_;  // features x kept, row-major
  Vector d_;
  Vector ratio_;
  Vector cumulative_;
  Vector scale_;
  Transform to_z_;  // the mean, what rounding it lost, and 1 / scale
  Index rows_ = 0;
  Index rank_ = 0;  // how many of the kept components are above rounding
  double divisor_ = 1;
  double total_deviation_ = 0;
  double rest_ = 0;  // the share of the variance in the components that are not kept
  double epsilon_ = kEpsilon;
  bool whiten_ = false;
  bool whole_curve_ = false;
  int route_ = 0;
  Threads threads_;

  Vector variance_;
  double total_variance_ = 0;
  Vector per_deviation_;  // 1 / each component's standard deviation; 0 below the numerical rank
  Vector score_gain_;
  double offset_ = kInfinity;  // as in RowMap
  Transform from_scores_;
};

}  // namespace scree::core

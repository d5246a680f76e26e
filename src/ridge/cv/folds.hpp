// Cross-validation by refitting. Each training set is factored once, and then answers for any tuning.
#pragma once

#include "ridge/cv/errors.hpp"
#include "ridge/cv/held_out.hpp"

namespace scree::core {

// Which rows of x are held out together, and what trains without them.
struct Partition {
  // From the options' fold ids, or their count and seed. The folds are those of all ranks.
  static Partition of(const Sample &sample, Index all_rows, const Options &options);

  // Each of these rows is a fold, and the others always train.
  static Partition of_single_rows(const Sample &sample, std::span<const Index> rows);

  Groups folds;                        // this rank's rows of each
  std::vector<Index> always_training;  // this rank's
  bool has_always_training = false;    // on any rank
  bool forward = false;                // a fold trains on the earlier ones alone, so the first is never held out
};

class Folds {
 public:
  // Each training set is prepared by its own rows.
  Folds(const Sample &sample, const Traits &traits, Preparation preparation, Needs needs, const Partition &partition,
        Job &job);

  // How many are held out, and their weight.
  Index tested() const { return count() - first_tested(); }
  double tested_weight() const;

  // The operator of all the rows, where it can come from the folds' summaries so that the rows are read once; else
  // null.
  std::unique_ptr<Operator> merged_operator();

  // Targets are in the sizes of `whole`.
  void add_sums(CvSums &sums, const RidgeSpectrum &whole, Tunings tunings, Values joint);

  // Sets the held-out rows of `out` to y less its prediction, with a tuning for each target, in the caller's units.
  void write_residuals(const RidgeSpectrum &whole, Tunings tunings, View<double> out);

 private:
  // Called with a fold, the sample that its rows are in, and the fit without it.
  using Visitor = std::function<void(Index, const Sample &, const RidgeSpectrum &)>;

  Index count() const { return std::ssize(partition_.folds); }
  Index first_tested() const { return partition_.forward ? 1 : 0; }
  std::vector<Index> rows_of(Index first, Index end, std::vector<Index> also = {}) const;
  Summary summary_of(std::vector<Index> rows);
  Summary summary_of(Index first, Index end);

  void visit(const RidgeSpectrum &whole, const Visitor &use);
  void visit_summary(Index fold, const Summary &training, const Visitor &use);
  void visit_by_halves(Index first, Index end, const Summary &outside, const Visitor &use);
  void visit_by_rows(const Sample &sample, const Preparation &preparation, const Visitor &use);
  void visit_rotated(const RidgeSpectrum &whole, const Visitor &use);
  HeldOut held_out(Index fold, const Sample &sample, const RidgeSpectrum &trained, const Standardization &whole);

  const Sample &sample_;
  Preparation preparation_;
  Needs needs_;
  const Partition &partition_;
  Job &job_;
  Matrix<> sizes_;  // each fold's rows and weight, on all ranks
  bool by_summaries_ = false;
  bool keeps_summaries_ = false;
  double gram_cost_;
  double fold_cost_;
  std::map<Index, Summary> summaries_;
  std::map<Index, HeldOut> held_out_;
};

}  // namespace scree::core

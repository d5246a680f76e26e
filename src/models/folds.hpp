// K-fold cross-validation. Tall data is read once: each fold is summarised, and a training set is a merge of the
// others.
#pragma once

#include <map>

#include "models/options.hpp"
#include "models/ridge_spectrum.hpp"

namespace scree::core {

class Folds {
 public:
  // From the options' fold ids, or their count and seed. The ids are those of all ranks.
  Folds(const Source &source, const Options &options, Job &job);

  // The spectrum of all the rows.
  RidgeSpectrum whole(const Preparation &preparation, RidgeNeeds needs);

  // As in cv_errors.hpp. Columns are scaled as they are in `whole`.
  Matrix<> errors(const RidgeSpectrum &whole, const Preparation &preparation, RidgeNeeds needs, Values lambdas);

 private:
  struct Trial;

  Index count() const { return std::ssize(rows_); }
  bool keeps_summaries() const;
  Partial summary_of(Index first, Index end);
  void visit_by_halves(Index first, Index end, const Partial &outside, Trial &trial);
  void refit_each(const RidgeSpectrum &whole, Trial &trial);

  const Sample &sample_;
  Job &job_;
  Index total_rows_;  // of all ranks
  bool forced_;
  bool by_summaries_;
  std::vector<std::vector<Index>> rows_;  // this rank's rows of x in each fold
  std::map<Index, Partial> summaries_;
};

}  // namespace scree::core

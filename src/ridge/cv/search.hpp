// Choosing the tuning: from a curve of errors, by a search, or for given degrees of freedom.
#pragma once

#include "io/record.hpp"
#include "ridge/cv/errors.hpp"

namespace scree::core {

// A method of cross-validation.
struct Validator {
  // Adds to empty sums. The last argument is as in CvSums::add_fold.
  std::function<void(CvSums &, Tunings, Values)> add_sums;
  // As in Folds.
  std::function<void(Tunings, View<double>)> write_residuals;
  Index folds = 0;    // that are held out; 0 if the method has none
  double weight = 0;  // of their rows

  double pass_cost = 0;  // of add_sums apart from its tunings, where each of those costs 1
};

// Returns each target's tuning, and puts the fields of cross-validation in `record`. It tries `grid`, or a search if
// that is empty; or every number of components, if the options ask for that. A shared tuning minimises the sum of the
// errors.
std::vector<Tuning> choose_tunings(Record &record, const RidgeSpectrum &spectrum, Values grid,
                                   const Validator &validator, const Options &options, Job &job);

double lambda_for_df(const Filter &filter, double df, Index components);

}  // namespace scree::core

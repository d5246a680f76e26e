// Exact leave-one-out: a row's held-out residual is its own over 1 - h. Rows on which that formula fails are refitted.
#pragma once

#include "ridge/cv/folds.hpp"
#include "ridge/cv/hat_rows.hpp"

namespace scree::core {

// Every fit has the scale of all the rows.
class LeaveOneOut {
 public:
  LeaveOneOut(const Sample &sample, const RidgeSpectrum &spectrum, const Needs &needs, Job &job);

  void add_sums(CvSums &sums, Tunings tunings, Values joint);

  // These take a tuning for each target, and set the rows of x that are in use. Residuals are in the caller's units.
  void write_residuals(Tunings tunings, View<double> out);
  void write_leverages(Tunings tunings, View<double> out);

 private:
  // Null if no rank has a row to refit. It is known after a pass.
  Folds *refits();

  const Sample &sample_;
  const RidgeSpectrum &spectrum_;
  const Needs &needs_;
  Job &job_;
  HatRows hat_;
  std::optional<Partition> extreme_rows_;
  std::optional<Folds> refits_;
};

}  // namespace scree::core

// The method of cross-validation that the options ask for, made ready on the spectrum of all the rows.
#pragma once

#include "ridge/cv/leave_one_out.hpp"
#include "ridge/cv/search.hpp"
#include "ridge/cv/small_folds.hpp"
#include "ridge/fit.hpp"

namespace scree::core {

class CrossValidation {
 public:
  // `tunings` is how many will be tried, or 0 for a search. It adds to `needs` what the method needs.
  CrossValidation(const RidgeData &data, Needs &needs, Index tunings, const Options &options, Job &job);
  CrossValidation(const CrossValidation &) = delete;
  CrossValidation &operator=(const CrossValidation &) = delete;
  ~CrossValidation() = default;

  const RidgeSpectrum &spectrum() const { return *spectrum_; }
  const Validator &validator() const { return validator_; }

  std::optional<LeaveOneOut> leave_one_out;  // if that is the method

 private:
  template <class Method>
  void use(Method &method, Index folds);
  void use_refits();

  std::optional<Partition> partition_;
  std::optional<Folds> folds_;
  std::unique_ptr<Operator> from_folds_;
  std::optional<RidgeSpectrum> spectrum_;
  std::optional<SmallFolds> small_folds_;
  Validator validator_;
};

}  // namespace scree::core

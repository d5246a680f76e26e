#include "ridge/cross_validation.hpp"

#include "factor/plan.hpp"

namespace scree::core {
namespace {

// About so many lambdas are tried in a search.
constexpr Index kSearchedTunings = 64;

Index cv_method(const RidgeData &data, const Options &options) {
  const bool has_ids = options.has(SCREE_OPT_FOLDS);
  const bool chooses_components = options.flag(SCREE_OPT_CHOOSE_COMPONENTS);
  const bool has_folds = has_ids || options.has(SCREE_OPT_FOLD_COUNT) || chooses_components;
  const Index preset = data.rows == nullptr ? SCREE_CV_GCV : (has_folds ? SCREE_CV_FOLDS : SCREE_CV_LOO);
  const Index method = options.has(SCREE_OPT_CV) ? options.integer(SCREE_OPT_CV) : preset;
  require(data.rows != nullptr || method == SCREE_CV_GCV, SCREE_ERROR_OPTION, "SCREE_OPT_CV is ", method,
          ", but a stream keeps no rows to hold out: use SCREE_CV_GCV");
  if (method == SCREE_CV_LOO || method == SCREE_CV_GCV) options.allow_only(~kFoldOptions, "leave-one-out or GCV");
  if (method == SCREE_CV_GCV) options.allow_only(~kHeldOutOptions, "GCV, which holds no rows out");
  if (method == SCREE_CV_FORWARD) options.allow_only(~keys(SCREE_OPT_SEED), "forward folds");
  if (has_ids) options.allow_only(~keys(SCREE_OPT_FOLD_COUNT, SCREE_OPT_SEED), "folds that SCREE_OPT_FOLDS gives");
  require(method != SCREE_CV_LOO || !(options.has(SCREE_OPT_COMPONENTS) || chooses_components), SCREE_ERROR_OPTION,
          Options::name(chooses_components ? SCREE_OPT_CHOOSE_COMPONENTS : SCREE_OPT_COMPONENTS),
          " has no exact leave-one-out, as the components change with each row: use GCV or folds");
  require(data.z.traits.rows >= 2, SCREE_ERROR_SHAPE,
          "cross-validation needs at least 2 rows of positive weight, but there is ", data.z.traits.rows);
  return method;
}

// Roughly what follows the factorisation, for the progress that is reported.
double validation_cost(const RidgeData &data, Index method, Index folds, Index tunings, Index passes) {
  const Traits &traits = data.z.traits;
  const double per_row = 2 * real(traits.order()) * real(tunings) * real(data.targets + 1);
  if (method == SCREE_CV_GCV) return 0;
  if (folds == 0) return real(traits.rows) * per_row + (traits.is_tall() ? 2 * real(passes) * traits.gram_cost : 0);
  return real(folds) *
         (2 * eigen_cost(traits.order(), true) + std::min(real(traits.rows / folds), real(traits.order())) * per_row);
}

}  // namespace

template <class Method>
void CrossValidation::use(Method &method, Index folds) {
  validator_ = {[&](CvSums &sums, Tunings tunings, Values joint) { method.add_sums(sums, tunings, joint); },
                [&](Tunings tunings, View<double> out) { method.write_residuals(tunings, out); }, folds,
                spectrum_->standardization.weight};
}

void CrossValidation::use_refits() {
  validator_ = {
      [this](CvSums &sums, Tunings tunings, Values joint) { folds_->add_sums(sums, *spectrum_, tunings, joint); },
      [this](Tunings tunings, View<double> out) { folds_->write_residuals(*spectrum_, tunings, out); },
      folds_->tested(), folds_->tested_weight()};
}

CrossValidation::CrossValidation(const RidgeData &data, Needs &needs, Index tunings, const Options &options, Job &job) {
  const Traits &traits = data.z.traits;
  const Index method = cv_method(data, options);
  const Index tried = tunings > 0 ? tunings : kSearchedTunings;
  if (method == SCREE_CV_FOLDS || method == SCREE_CV_FORWARD)
    partition_ = Partition::of(*data.rows, traits.rows, options);
  // Folds of one row are leave-one-out, unless each has a scale or components of its own.
  if (method == SCREE_CV_FOLDS && std::ssize(partition_->folds) == traits.rows && !data.z.preparation.scale &&
      needs.regression->components == 0) {
    partition_.reset();
  }
  const bool by_formula = partition_ && SmallFolds::may_pay(data.z, needs, *partition_, tried, data.targets);
  if (partition_) folds_.emplace(*data.rows, traits, data.z.preparation, needs, *partition_, job);
  needs.regression->residuals |= !partition_ || by_formula;
  {
    const Index refits = partition_ && !by_formula ? folds_->tested() : 0;
    const Job::Section section(job, traits.gram_cost + eigen_cost(traits.order(), true),
                               validation_cost(data, method, refits, tried, tunings > 0 ? 1 : 2));
    if (refits > 0) from_folds_ = folds_->merged_operator();
    spectrum_.emplace(from_folds_ ? *from_folds_ : data.z, needs, job);
  }

  if (by_formula) {
    if (const std::optional<SmallFolds> found = SmallFolds::of(*spectrum_, *partition_, job))
      small_folds_.emplace(*found);
  }
  if (small_folds_) {
    use(*small_folds_, folds_->tested());
  } else if (folds_) {
    use_refits();
  } else if (method != SCREE_CV_GCV) {
    use(leave_one_out.emplace(*data.rows, *spectrum_, needs, job), traits.rows);
    validator_.pass_cost = spectrum_->svd.u ? 0 : real(traits.cols) / real(data.targets + 1);
  } else {
    validator_ = {[this](CvSums &sums, Tunings chosen, Values) { sums = gcv_sums(*spectrum_, chosen); },
                  {},
                  0,
                  spectrum_->standardization.weight};
  }
}

}  // namespace scree::core

#include "models/ridge_fit.hpp"

#include "models/cv_errors.hpp"
#include "models/folds.hpp"
#include "models/hat_rows.hpp"
#include "models/lambda_choice.hpp"
#include "models/ridge_statistics.hpp"

namespace scree::core {
namespace {

bool wants_trust(const Options &options) {
  return options.flag(SCREE_OPT_STATISTICS) || options.flag(SCREE_OPT_LEVERAGE);
}

// Also checks the options against the data's shape.
RidgeNeeds needs_of(const Source &source, const Options &options) {
  if (options.has(SCREE_OPT_PENALTY)) options.table(SCREE_OPT_PENALTY).require_rows(source.features(), "a row of x");
  const Index components = options.integer(SCREE_OPT_COMPONENTS);
  const Index directions = std::min(source.rows(), source.features());
  require(components <= directions, SCREE_ERROR_VALUE, "SCREE_OPT_COMPONENTS is ", components, ", but ", source.rows(),
          " rows of ", source.features(), " columns have at most ", directions);
  return {.components = components, .residuals = wants_trust(options)};
}

Ridge model_of(const RidgeSpectrum &spectrum, Vector lambdas, RidgeFields fields, const Source &source,
               const Options &options, Job &job) {
  if (options.flag(SCREE_OPT_STATISTICS)) add_statistics(fields, spectrum, lambdas, source.sample, job);
  if (options.flag(SCREE_OPT_LEVERAGE)) add_leverages(fields, spectrum, lambdas, *source.sample, job);
  RidgeSolution solution = solve_ridge(spectrum, lambdas, source.sample, job);
  return {std::move(solution), std::move(lambdas), std::move(fields), job.threads};
}

Index cv_method(const Source &source, const Options &options) {
  const bool has_ids = options.has(SCREE_OPT_FOLDS);
  const bool has_folds = has_ids || options.has(SCREE_OPT_FOLD_COUNT);
  const Index preset = source.sample == nullptr ? SCREE_CV_GCV : (has_folds ? SCREE_CV_FOLDS : SCREE_CV_LOO);
  const Index method = options.has(SCREE_OPT_CV) ? options.integer(SCREE_OPT_CV) : preset;
  require(source.sample != nullptr || method == SCREE_CV_GCV, SCREE_ERROR_OPTION, "SCREE_OPT_CV is ", method,
          ", but a stream keeps no rows to hold out: use SCREE_CV_GCV");
  if (method != SCREE_CV_FOLDS) options.allow_only(~kFoldOptions, "leave-one-out or GCV");
  if (has_ids) options.allow_only(~keys(SCREE_OPT_FOLD_COUNT, SCREE_OPT_SEED), "folds that SCREE_OPT_FOLDS gives");
  require(method != SCREE_CV_LOO || !options.has(SCREE_OPT_COMPONENTS), SCREE_ERROR_OPTION,
          "SCREE_OPT_COMPONENTS has no exact leave-one-out, as the components change with each row: use GCV or folds");
  require(source.rows() >= 2, SCREE_ERROR_SHAPE,
          "cross-validation needs at least 2 rows of positive weight, but there is ", source.rows());
  return method;
}

}  // namespace

void check_lambda(double lambda) {
  require(lambda >= 0 && std::isfinite(lambda), SCREE_ERROR_VALUE, "lambda is ", lambda,
          ", but must be finite and not negative");
}

Vector lambda_grid(const scree_array *lambdas) {
  const Table grid = Table::vector(lambdas, "lambdas");
  grid.require_non_negative();
  return grid.to_vector();
}

Ridge fit_ridge(const Source &source, double lambda, const Options &options, Job &job) {
  check_lambda(lambda);
  RidgeNeeds needs = needs_of(source, options);
  const bool by_df = options.has(SCREE_OPT_DF);
  const bool per_target = options.has(SCREE_OPT_LAMBDAS);
  require(!by_df || !per_target, SCREE_ERROR_OPTION, "SCREE_OPT_DF and SCREE_OPT_LAMBDAS both set lambda");
  require(lambda == 0 || (!by_df && !per_target), SCREE_ERROR_OPTION, "lambda is ", lambda, ", but ",
          Options::name(by_df ? SCREE_OPT_DF : SCREE_OPT_LAMBDAS), " sets it: pass 0");
  Vector lambdas(source.targets(), lambda);
  if (!by_df && !per_target && needs.components == 0 && !wants_trust(options)) {
    return {solve_ridge(source, options.preparation(), lambda, job), std::move(lambdas), {}, job.threads};
  }
  if (per_target) {
    options.table(SCREE_OPT_LAMBDAS).require_rows(source.targets(), "a row of y");
    std::ranges::copy(options.values(SCREE_OPT_LAMBDAS), lambdas.begin());
  }
  needs.least_norm = !by_df && std::ranges::min(lambdas) == 0;
  RidgeSpectrum spectrum = ridge_spectrum(source, options.preparation(), needs, job);
  if (options.flag(SCREE_OPT_LEVERAGE)) prepare_hat_rows(*source.sample, spectrum, job);
  if (by_df) std::ranges::fill(lambdas, lambda_for_df(spectrum.filter, options.number(SCREE_OPT_DF)));
  return model_of(spectrum, std::move(lambdas), {}, source, options, job);
}

Ridge fit_ridge_cv(const Source &source, Values grid, const Options &options, Job &job) {
  const Index method = cv_method(source, options);
  const Preparation preparation = options.preparation();
  RidgeNeeds needs = needs_of(source, options);
  needs.residuals = true;
  needs.least_norm = !grid.empty() && std::ranges::min(grid) == 0;

  std::optional<Folds> folds;
  if (method == SCREE_CV_FOLDS) folds.emplace(source, options, job);
  job.expect_passes(method == SCREE_CV_LOO ? 3 : 1);
  RidgeSpectrum spectrum = folds ? folds->whole(preparation, needs) : ridge_spectrum(source, preparation, needs, job);
  share(spectrum, job.peers);
  if (method == SCREE_CV_LOO || options.flag(SCREE_OPT_LEVERAGE)) prepare_hat_rows(*source.sample, spectrum, job);
  const auto errors_of = [&](Values lambdas) {
    if (folds) return folds->errors(spectrum, preparation, needs, lambdas);
    return method == SCREE_CV_GCV ? gcv_errors(spectrum, lambdas)
                                  : leave_one_out_errors(*source.sample, spectrum, lambdas, job);
  };
  Choice choice = choose_lambda(spectrum, grid, options.flag(SCREE_OPT_PER_TARGET), errors_of, job.peers);

  RidgeFields fields;
  fields[SCREE_RIDGE_AT_EDGE] = column_of(choice.at_edge);
  fields[SCREE_RIDGE_CV_LAMBDAS] = column_of(choice.tried);
  fields[SCREE_RIDGE_CV_ERROR] = std::move(choice.errors);
  return model_of(spectrum, std::move(choice.lambda), std::move(fields), source, options, job);
}

void fit_ridge_path(const Source &source, Values grid, const Options &options, const Table &coef,
                    const Table &intercept, const Table &df, Job &job) {
  RidgeNeeds needs = needs_of(source, options);
  needs.least_norm = std::ranges::min(grid) == 0;
  const RidgeSpectrum spectrum = ridge_spectrum(source, options.preparation(), needs, job);
  const Filter &filter = spectrum.filter;
  const Index targets = source.targets();
  const Matrix<> combination = Matrix<>::of(filter.rank(), coef.cols(), [&](Index j, Index column) {
    return filter.gain(j, grid[column / targets]) * spectrum.c(j, column % targets);
  });
  const Matrix<> beta = spectrum.along_v(combination, source.sample, job);
  const Vector intercepts = to_caller_units(beta, spectrum.frame);
  coef.write(0, beta.rows, View<double>(beta));
  if (intercept.given()) intercept.write(0, targets, [&](Index k, Index l) { return intercepts[l * targets + k]; });
  if (df.given()) df.write(0, df.rows(), [&](Index l, Index) { return filter.df(grid[l]); });
}

}  // namespace scree::core

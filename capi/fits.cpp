// Fits of rows in memory.
#include "boundary.hpp"
#include "pca/svd.hpp"
#include "ridge/fit.hpp"
#include "select/selection.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

// Checks the options that the call takes, and that the ranks agree.
std::unique_ptr<Operator> operator_for(const Sample &sample, const Terms &terms, const Options &options, Keys taken,
                                       const char *call, Job &job) {
  if (options.link) options.allow_only(~keys(SCREE_OPT_SOLVER), "a fit across ranks");
  options.allow_only(taken | keys(SCREE_OPT_WEIGHTS, SCREE_OPT_SOLVER), call);
  require_agreement(job.peers, terms_of(terms, sample), options);
  return operator_of(sample, {options, sample.column_picks, sample.x.cols()});
}

}  // namespace

scree_status scree_svd(const scree_array *a, const scree_options *options, const scree_array *u, const scree_array *s,
                       const scree_array *vt) {
  return guarded([&] { run_job(options, [&](const Options &chosen, Job &job) { svd(a, chosen, u, s, vt, job); }); });
}

scree_status scree_select_rank(const scree_array *s, int64_t rows, int64_t cols, int32_t rule, double threshold,
                               int64_t *rank) {
  return guarded([&] { given(rank, "rank") = select_rank(s, rows, cols, rule, threshold); });
}

scree_status scree_select_columns(const scree_array *x, double min_variance, const scree_options *options,
                                  const scree_array *keep) {
  return guarded([&] {
    run_job(options, [&](const Options &chosen, Job &job) { select_columns(x, min_variance, chosen, keep, job); });
  });
}

scree_status scree_pca_fit(const scree_array *x, int64_t components, double variance, const scree_options *options,
                           scree_pca **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    const PcaRequest request(components, variance, chosen);
    const Sample sample = sample_of(x, "x", {}, chosen, job.peers);
    return fit_pca(*operator_for(sample, request.terms(), chosen, PcaRequest::kOptions, "a PCA fit", job), request,
                   job);
  });
}

scree_status scree_ridge_fit(const scree_array *x, const scree_array *y, double lambda, const scree_options *options,
                             scree_ridge **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    const Sample sample = sample_of(x, "x", y, chosen, job.peers);
    check_lambda(lambda);
    const auto z = operator_for(sample, {.call = "ridge_fit", .lambda = lambda}, chosen,
                                kRidgeFitOptions | keys(SCREE_OPT_LEVERAGE), "a ridge fit at a given lambda", job);
    return fit_ridge({*z, sample.targets(), &sample}, lambda, chosen, job);
  });
}

scree_status scree_ridge_cv(const scree_array *x, const scree_array *y, const scree_array *lambdas,
                            const scree_options *options, scree_ridge **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    const Sample sample = sample_of(x, "x", y, chosen, job.peers);
    const Vector grid = lambdas != nullptr ? lambda_grid(lambdas) : Vector();
    const auto z = operator_for(sample, {.call = "ridge_cv", .lambdas = grid}, chosen,
                                kRidgeCvOptions | kHeldOutOptions | keys(SCREE_OPT_LEVERAGE), "cross-validation", job);
    return fit_ridge_cv({*z, sample.targets(), &sample}, grid, chosen, job);
  });
}

scree_status scree_ridge_path(const scree_array *x, const scree_array *y, const scree_array *lambdas,
                              const scree_options *options, const scree_array *coef, const scree_array *intercept,
                              const scree_array *df) {
  const auto work = [&](const Options &chosen, Job &job) {
    const Sample sample = sample_of(x, "x", y, chosen, job.peers);
    const Vector grid = lambda_grid(lambdas);
    const Index count = std::ssize(grid);
    require(real(count) * real(sample.targets()) < 0x1p42, SCREE_ERROR_TOO_LARGE,
            "the path has more than 2^42 columns");
    const Table coef_out = Table::output(coef, "coef", sample.x.cols(), sample.targets() * count);
    const Table intercept_out = Table::optional_output(intercept, "intercept", sample.targets(), count);
    const Table df_out = Table::optional_output(df, "df", count, 1);
    require_separate({coef_out, intercept_out, df_out}, {sample.x, sample.y, Table::input(lambdas, "lambdas")});
    const auto z =
        operator_for(sample, {.call = "ridge_path", .lambdas = grid}, chosen, kRidgePathOptions, "a ridge path", job);
    fit_ridge_path({*z, sample.targets(), &sample}, grid, chosen, coef_out, intercept_out, df_out, job);
  };
  return guarded([&] { run_job(options, work); });
}

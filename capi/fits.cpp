// Fits of rows in memory.
#include "boundary.hpp"
#include "lapack/svd.hpp"
#include "models/ridge_fit.hpp"
#include "models/selection.hpp"
#include "models/svd.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

template <class Fit>
auto fit_rows(const Table &x, const Table &y, const Options &options, Keys taken, const char *call, Fit fit) {
  options.allow_only(taken | keys(SCREE_OPT_WEIGHTS, SCREE_OPT_SOLVER), call);
  lapack::check_short_side(x.rows(), x.cols());
  const Sample sample = weighted_sample(x, y, options);
  Job job = options.job();
  auto result = fit(Source{.sample = &sample, .forced = options.forced()}, job);
  job.finish();
  return result;
}

}  // namespace

scree_status scree_svd(const scree_array *a, const scree_options *options, const scree_array *u, const scree_array *s,
                       const scree_array *vt) {
  return guarded([&] { svd(a, options_or_defaults(options), u, s, vt); });
}

scree_status scree_select_rank(const scree_array *s, int64_t rows, int64_t cols, int32_t rule, double threshold,
                               int64_t *rank) {
  return guarded([&] { given(rank, "rank") = select_rank(s, rows, cols, rule, threshold); });
}

scree_status scree_select_columns(const scree_array *x, double min_variance, const scree_options *options,
                                  const scree_array *keep) {
  return guarded([&] { select_columns(x, min_variance, options_or_defaults(options), keep); });
}

scree_status scree_pca_fit(const scree_array *x, int64_t components, double variance, const scree_options *options,
                           scree_pca **out) {
  return create(out, [&] {
    const PcaRequest request(components, variance, options_or_defaults(options));
    return fit_rows(Table::input(x, "x"), {}, request.options, PcaRequest::kOptions, "a PCA fit",
                    [&](const Source &source, Job &job) { return Pca(source, request, job); });
  });
}

scree_status scree_ridge_fit(const scree_array *x, const scree_array *y, double lambda, const scree_options *options,
                             scree_ridge **out) {
  return create(out, [&] {
    const Options &chosen = options_or_defaults(options);
    const Table rows = Table::input(x, "x");
    return fit_rows(rows, Table::input(y, "y"), chosen, kRidgeFitOptions | keys(SCREE_OPT_LEVERAGE),
                    "a ridge fit at a given lambda",
                    [&](const Source &source, Job &job) { return fit_ridge(source, lambda, chosen, job); });
  });
}

scree_status scree_ridge_cv(const scree_array *x, const scree_array *y, const scree_array *lambdas,
                            const scree_options *options, scree_ridge **out) {
  return create(out, [&] {
    const Options &chosen = options_or_defaults(options);
    const Table rows = Table::input(x, "x");
    const Vector grid = lambdas != nullptr ? lambda_grid(lambdas) : Vector();
    return fit_rows(rows, Table::input(y, "y"), chosen, kRidgeCvOptions | kFoldOptions | keys(SCREE_OPT_LEVERAGE),
                    "cross-validation",
                    [&](const Source &source, Job &job) { return fit_ridge_cv(source, grid, chosen, job); });
  });
}

scree_status scree_ridge_path(const scree_array *x, const scree_array *y, const scree_array *lambdas,
                              const scree_options *options, const scree_array *coef, const scree_array *intercept,
                              const scree_array *df) {
  return guarded([&] {
    const Options &chosen = options_or_defaults(options);
    const Table rows = Table::input(x, "x");
    const Table targets = Table::input(y, "y");
    const Vector grid = lambda_grid(lambdas);
    const Index count = std::ssize(grid);
    require(real(count) * real(targets.cols()) < 0x1p42, SCREE_ERROR_TOO_LARGE, "the path has more than 2^42 columns");
    const Table coef_out = Table::output(coef, "coef", rows.cols(), targets.cols() * count);
    const Table intercept_out = Table::optional_output(intercept, "intercept", targets.cols(), count);
    const Table df_out = Table::optional_output(df, "df", count, 1);
    require_separate({coef_out, intercept_out, df_out}, {rows, targets, Table::input(lambdas, "lambdas")});
    fit_rows(rows, targets, chosen, kRidgePathOptions, "a ridge path", [&](const Source &source, Job &job) {
      fit_ridge_path(source, grid, chosen, coef_out, intercept_out, df_out, job);
      return true;
    });
  });
}

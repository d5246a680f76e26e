// The three ways to fit ridge: at given lambdas, by cross-validation, and along a path.
#pragma once

#include "models/options.hpp"
#include "models/ridge.hpp"

namespace scree::core {

// The options that each takes, whatever the source of the data.
constexpr Keys kRidgePathOptions = keys(SCREE_OPT_CENTER, SCREE_OPT_SCALE, SCREE_OPT_COMPONENTS, SCREE_OPT_PENALTY);
constexpr Keys kRidgeFitOptions = kRidgePathOptions | keys(SCREE_OPT_LAMBDAS, SCREE_OPT_DF, SCREE_OPT_STATISTICS);
constexpr Keys kRidgeCvOptions = kRidgePathOptions | keys(SCREE_OPT_CV, SCREE_OPT_PER_TARGET, SCREE_OPT_STATISTICS);
constexpr Keys kFoldOptions = keys(SCREE_OPT_FOLDS, SCREE_OPT_FOLD_COUNT, SCREE_OPT_SEED);

void check_lambda(double lambda);

// A checked copy of the caller's lambdas.
Vector lambda_grid(const scree_array *lambdas);

Ridge fit_ridge(const Source &source, double lambda, const Options &options, Job &job);

// An empty grid asks for a search.
Ridge fit_ridge_cv(const Source &source, Values grid, const Options &options, Job &job);

// `intercept` and `df` may be left out.
void fit_ridge_path(const Source &source, Values grid, const Options &options, const Table &coef,
                    const Table &intercept, const Table &df, Job &job);

}  // namespace scree::core

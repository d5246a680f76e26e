// The three ways to fit ridge: at given lambdas, by cross-validation, and along a path.
#pragma once

#include "operator/operator.hpp"
#include "ridge/model.hpp"

namespace scree::core {

// The options that each takes, whatever the source of the data.
constexpr Keys kRidgePathOptions =
    keys(SCREE_OPT_CENTER, SCREE_OPT_SCALE, SCREE_OPT_COMPONENTS, SCREE_OPT_PENALTY, SCREE_OPT_COLUMN_WEIGHTS);
constexpr Keys kRidgeFitOptions =
    kRidgePathOptions | keys(SCREE_OPT_LAMBDAS, SCREE_OPT_DF, SCREE_OPT_STATISTICS, SCREE_OPT_SPECTRUM);
constexpr Keys kRidgeCvOptions =
    kRidgePathOptions | keys(SCREE_OPT_CV, SCREE_OPT_PER_TARGET, SCREE_OPT_STATISTICS, SCREE_OPT_CHOOSE_COMPONENTS);

// Those of cross-validation that need the rows.
constexpr Keys kFoldOptions = keys(SCREE_OPT_FOLDS, SCREE_OPT_FOLD_COUNT, SCREE_OPT_SEED);
constexpr Keys kHeldOutOptions = kFoldOptions | keys(SCREE_OPT_ONE_SE, SCREE_OPT_CV_PREDICTIONS);

void check_lambda(double lambda);

// A checked copy of the caller's lambdas.
Vector lambda_grid(const scree_array *lambdas);

struct RidgeData {
  Operator &z;
  Index targets;
  const Sample *rows;  // null for a stream
};

Ridge fit_ridge(const RidgeData &data, double lambda, const Options &options, Job &job);

// An empty grid asks for a search.
Ridge fit_ridge_cv(const RidgeData &data, Values grid, const Options &options, Job &job);

// `intercept` and `df` may be left out.
void fit_ridge_path(const RidgeData &data, Values grid, const Options &options, const Table &coef,
                    const Table &intercept, const Table &df, Job &job);

}  // namespace scree::core

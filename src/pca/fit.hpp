// Fitting PCA to an operator.
#pragma once

#include "factor/factorize.hpp"
#include "pca/model.hpp"

namespace scree::core {

// What a caller asks of a PCA fit, checked as far as it can be without the data.
struct PcaRequest {
  PcaRequest(Index components, double variance, const Options &given);

  // Those that it takes, whatever the source of the data.
  static constexpr Keys kOptions = keys(SCREE_OPT_CENTER, SCREE_OPT_SCALE, SCREE_OPT_WHITEN, SCREE_OPT_RULE,
                                        SCREE_OPT_CURVE, SCREE_OPT_COLUMN_WEIGHTS);

  Terms terms() const { return {.call = "pca_fit", .components = rule.most, .threshold = rule.threshold}; }

  RankRule rule;
  const Options &options;
};

// The kept directions, with the signs of the convention.
struct Components {
  Factorization svd;
  Vector is_data;
  double rest = 0;  // the sum of the squares that are neither kept nor rounding
  Vector curve;     // all the values, if they were asked for
};

Components components_of(Operator &z, const PcaRequest &request, Job &job);

// A model's saved fields. `standardization` is Z's own, unless its rows were centred before.
Record pca_fields(Components components, const Operator &z, const Standardization &standardization,
                  const Options &options);

Pca fit_pca(Operator &z, const PcaRequest &request, Job &job);

}  // namespace scree::core

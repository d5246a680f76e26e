#include "pca/fit.hpp"

#include "factor/vectors.hpp"
#include "lapack/svd.hpp"
#include "select/rounding.hpp"

namespace scree::core {
namespace {

Components factor_and_test(Operator &z, const Needs &needs, Job &job) {
  Components found{factorize(z, needs, job), {}, 0, {}};
  Factorization &svd = found.svd;
  add_vectors(svd, Side::columns, z, job);
  const Standardization &standardization = z.standardization(job);
  found.is_data = data_directions(svd.d, *svd.v, standardization, z.peers(Side::columns), job);
  found.rest = svd.rest;
  const Index rank = spectrum_of(svd.d, standardization, 0).numerical_rank();
  for (Index j = svd.kept; j < rank; ++j) found.rest += square(svd.d[j]);
  if (needs.whole_curve) found.curve = svd.d;
  svd.d.resize(svd.kept);
  svd.u.reset();
  return found;
}

// A rule never keeps rounding, and a share is one of the variance without it.
void drop_rounding(Components &found, const RankRule &rule, double epsilon) {
  std::vector<Index> kept;
  Vector d;
  for (Index j = 0; j < found.svd.kept; ++j) {
    if (found.is_data[j] == 0) continue;
    kept.push_back(j);
    d.push_back(found.svd.d[j]);
  }
  const Index all = std::ssize(kept);
  const Index count = rule.threshold > 0 ? std::min(all, rule.count({d, all, all, 0, epsilon, found.rest}, all)) : all;
  for (Index j = count; j < all; ++j) found.rest += square(d[j]);
  kept.resize(count);
  d.resize(count);
  found.svd.v = columns_of(*found.svd.v, kept, Layout::rows);
  found.svd.d = std::move(d);
  found.svd.kept = count;
  found.is_data.assign(count, 1);
}

void check_shape(const Traits &traits, const RankRule &rule) {
  const Index directions = std::min(traits.rows, traits.cols);
  require(rule.most <= directions, SCREE_ERROR_VALUE, "components is ", rule.most, ", but ", traits.rows, " rows of ",
          traits.cols, " columns have at most ", directions);
  require(rule.rule != SCREE_RULE_MLE || traits.rows >= traits.cols, SCREE_ERROR_SHAPE,
          "SCREE_RULE_MLE needs at least as many rows as columns, but there are ", traits.rows, " and ", traits.cols);
}

// Of all the columns of x, from those of the features and then the targets.
Vector for_all_columns(const Vector &values, const Preparation &preparation, double otherwise) {
  Vector all(preparation.all_columns, otherwise);
  const Range used = preparation.used();
  for (Index j = 0; j < used.count; ++j) all[used[j]] = values[j];
  return all;
}

}  // namespace

PcaRequest::PcaRequest(Index components, double variance, const Options &given)
    : rule(checked_rule(components, variance, static_cast<int>(given.integer(SCREE_OPT_RULE)))), options(given) {}

Components components_of(Operator &z, const PcaRequest &request, Job &job) {
  const RankRule &rule = request.rule;
  check_shape(z.traits, rule);
  Needs needs{.rule = rule,
              .right = true,
              .whole_curve = request.options.flag(SCREE_OPT_CURVE),
              .plain_gesdd = request.options.forced()};
  Components found = factor_and_test(z, needs, job);
  if (rule.has_rule() && std::ranges::find(found.is_data, 0) != found.is_data.end()) {
    // What the rounding had of the share may lie in directions after the kept ones.
    const bool may_have_all = z.traits.order() <= lapack::longest_short_side() && z.standardization(job).discarded == 0;
    if (rule.threshold > 0 && found.rest > 0 && may_have_all) {
      needs.rule = {.threshold = 1};
      found = factor_and_test(z, needs, job);
    }
    drop_rounding(found, rule, z.standardization(job).epsilon);
  }
  fix_signs(found.svd, z);
  return found;
}

Record pca_fields(Components components, const Operator &z, const Standardization &standardization,
                  const Options &options) {
  const Preparation &preparation = z.preparation;
  const double total = standardization.total_squares;
  const auto share_of = [&](double d) { return total > 0 ? std::min(square(d) / total, 1.0) : 0; };
  Vector &d = components.svd.d;
  Vector ratio(d.size());
  std::ranges::transform(d, ratio.begin(), share_of);
  std::ranges::transform(components.curve, components.curve.begin(), share_of);
  for (double &value : d) value *= standardization.size;
  const double total_deviation = std::sqrt(total / standardization.variance_divisor) * standardization.size;
  require(std::isfinite(total_deviation) && (d.empty() || std::isfinite(d[0])), SCREE_ERROR_RANGE,
          "the singular values of x overflow");

  // Components are v / sqrt(column weight).
  Matrix<> &v = *components.svd.v;
  for (Index i = 0; !preparation.column_weights.empty() && i < v.rows; ++i) {
    const double factor = 1 / std::sqrt(preparation.column_weight(i));
    for (Index j = 0; j < v.cols; ++j) v(i, j) *= factor;
  }

  Record record(Pca::kKind);
  const bool whole_curve = options.flag(SCREE_OPT_CURVE);
  record.put(SCREE_PCA_COMPONENTS, with_all_rows(std::move(v), preparation.used(), preparation.all_columns).flipped());
  record.put(SCREE_PCA_MEAN, for_all_columns(standardization.mean, preparation, 0));
  record.put(Pca::kMeanLow, for_all_columns(standardization.mean_low, preparation, 0));
  record.put(SCREE_PCA_SCALE, for_all_columns(standardization.scale, preparation, 1));
  record.put(SCREE_PCA_CUMULATIVE, running_shares(whole_curve ? components.curve : ratio));
  record.put(SCREE_PCA_VARIANCE_RATIO, std::move(ratio));
  record.put_scalars(Pca::kScalars,
                     Pca::Scalars{real(components.svd.route), real(standardization.rows),
                                  real(std::ranges::count(components.is_data, 1)), standardization.variance_divisor,
                                  total_deviation, total > 0 ? components.rest / total : 0, standardization.epsilon,
                                  options.flag(SCREE_OPT_WHITEN) ? 1.0 : 0.0, whole_curve ? 1.0 : 0.0});
  if (!preparation.column_weights.empty()) record.put(Pca::kColumnWeights, column_of(preparation.column_weights));
  if (!std::ranges::is_sorted(components.is_data, std::greater()))
    record.put(Pca::kIsData, std::move(components.is_data));
  if (const Peers peers = z.peers(Side::columns); peers.in_group()) {
    const double mark = fingerprint(std::array{fingerprint(d), fingerprint(record.values(Pca::kScalars))});
    record.put_scalars(Pca::kPiece, Piece::of(peers, preparation.all_columns, mark));
  }
  record.put(SCREE_PCA_SINGULAR_VALUES, std::move(d));
  return record;
}

Pca fit_pca(Operator &z, const PcaRequest &request, Job &job) {
  Components components = components_of(z, request, job);
  return Pca::of(pca_fields(std::move(components), z, z.standardization(job), request.options), job.threads);
}

}  // namespace scree::core

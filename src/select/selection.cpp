#include "select/selection.hpp"

#include "base/error_model.hpp"
#include "input/agreement.hpp"
#include "operator/operator.hpp"
#include "select/rank.hpp"

namespace scree::core {

Index select_rank(const scree_array *s, Index rows, Index cols, int rule, double threshold) {
  const Table values = Table::vector(s, "s");
  const RankRule keep{.rule = rule, .threshold = threshold};
  keep.check("threshold");
  const Index directions = std::min(rows, cols);
  require(rule <= SCREE_RULE_SINGULAR_SUM ? values.rows() <= directions : values.rows() == directions,
          SCREE_ERROR_SHAPE, "s has ", values.rows(), " values, but a matrix of ", rows, " x ", cols, " has ",
          directions);
  require(rule != SCREE_RULE_MLE || rows >= cols, SCREE_ERROR_SHAPE, "SCREE_RULE_MLE needs rows >= cols, but they are ",
          rows, " and ", cols);
  values.require_non_negative();
  Vector d = values.to_vector();
  const auto rise = std::ranges::is_sorted_until(d, std::greater());
  if (rise != d.end()) {
    fail(SCREE_ERROR_VALUE, "s must be in descending order, but rises to ", *rise, " at row ",
         Position{rise - d.begin()});
  }
  const double size = power_of_two(d[0]);
  for (double &value : d) value /= size;
  const double floor = d[0] * std::max(kStoredValueError * values.epsilon(), arithmetic_floor(rows, cols));
  return keep.count({d, rows, cols, floor, values.epsilon()}, directions);
}

void select_columns(const scree_array *x, double min_variance, const Options &options, const scree_array *keep,
                    Job &job) {
  const Sample sample = sample_of(x, "x", {}, options, job.peers);
  options.allow_only(keys(SCREE_OPT_WEIGHTS, SCREE_OPT_COLUMN_WEIGHTS), "the selection of columns");
  require(min_variance >= 0 && std::isfinite(min_variance), SCREE_ERROR_VALUE, "min_variance is ", min_variance,
          ", but must be finite and not negative");
  const Table flags = Table::integer_output(keep, "keep", sample.x.cols());
  require_separate({flags}, {sample.x});
  require_agreement(job.peers, terms_of({.call = "select_columns", .threshold = min_variance}, sample), options);

  const std::unique_ptr<Operator> z = operator_of(sample, {});
  const Standardization &found = z->standardization(job);
  // Deviations are compared, since a variance can overflow or vanish. A tie, within rounding, is not above.
  const double least = std::sqrt(min_variance) * std::sqrt(found.variance_divisor) * (1 + 32 * kEpsilon);
  const Matrix<> above =
      with_all_rows(Matrix<>::of(found.features, 1, [&](Index j, Index) { return found.norm[j] > least; }),
                    sample.column_range(), sample.x.cols());
  flags.visit([&](auto out) { out.fill(above); });
}

}  // namespace scree::core

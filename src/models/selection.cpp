#include "models/selection.hpp"

#include "factor/rank.hpp"
#include "factor/summarize.hpp"

namespace scree::core {

Index select_rank(const scree_array *s, Index rows, Index cols, int rule, double threshold) {
  const Table values = Table::vector(s, "s");
  const Keep keep{.rule = rule, .threshold = threshold};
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
  return keep.count({d, rows, cols, values.epsilon()});
}

void select_columns(const scree_array *x, double min_variance, const Options &options, const scree_array *keep) {
  const Table input = Table::input(x, "x");
  options.allow_only(keys(SCREE_OPT_WEIGHTS), "the selection of columns");
  require(min_variance >= 0 && std::isfinite(min_variance), SCREE_ERROR_VALUE, "min_variance is ", min_variance,
          ", but must be finite and not negative");
  const Table flags = Table::integer_output(keep, "keep", input.cols());
  require_separate({flags}, {input});

  Job job = options.job();
  const Frame frame = summarize(weighted_sample(input, {}, options), Form::norms, job).frame({});
  // Deviations are compared, since a variance can overflow or vanish. A tie, within rounding, is not above.
  const double least = std::sqrt(min_variance) * std::sqrt(frame.divisor) * (1 + 32 * kEpsilon);
  flags.visit([&](auto out) { out.fill([&](Index j, Index) { return frame.norm[j] > least; }); });
  job.finish();
}

}  // namespace scree::core

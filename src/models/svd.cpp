#include "models/svd.hpp"

#include "factor/decompose.hpp"
#include "factor/summarize.hpp"
#include "lapack/svd.hpp"

namespace scree::core {

Sample weighted_sample(const Table &x, const Table &y, const Options &options, bool may_be_empty) {
  Sample sample(x, y, options.table(SCREE_OPT_WEIGHTS));
  require(may_be_empty || sample.rows() > 0, SCREE_ERROR_VALUE, "all ", x.rows(), " weights are zero");
  return sample;
}

void svd(const scree_array *a, const Options &options, const scree_array *u, const scree_array *s,
         const scree_array *vt) {
  const Table input = Table::input(a, "a");
  // SVD never centres, so asking it not to is no mistake.
  options.allow_only(keys(SCREE_OPT_SOLVER) | (options.flag(SCREE_OPT_CENTER) ? 0 : keys(SCREE_OPT_CENTER)), "an SVD");
  lapack::check_short_side(input.rows(), input.cols());
  const Index count = Table::vector(s, "s").rows();
  require(count <= std::min(input.rows(), input.cols()), SCREE_ERROR_SHAPE, "s has ", count, " rows, but a is ",
          input.rows(), " x ", input.cols(), " and has only ", std::min(input.rows(), input.cols()),
          " singular values");
  const Table values = Table::output(s, "s", count, 1);
  const Table left = Table::optional_output(u, "u", input.rows(), count);
  const Table right = Table::optional_output(vt, "vt", count, input.cols());
  require_separate({values, left, right}, {input});

  const Sample sample(input);
  Job job = options.job();
  const Decomposition found = decompose({.sample = &sample, .forced = options.forced()}, {.center = false},
                                        {.keep = {.most = count}, .vectors = left.given() || right.given()}, job,
                                        {.u = left.given() ? &left : nullptr, .own_type = true});
  values.write(0, count, [&](Index j, Index) { return found.d[j] * found.frame.size; });
  if (right.given()) right.write(0, count, found.v.transposed());
  job.finish();
}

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

#include "models/svd.hpp"

#include "factor/decompose.hpp"
#include "lapack/svd.hpp"

namespace scree::core {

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

}  // namespace scree::core

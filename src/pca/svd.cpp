#include "pca/svd.hpp"

#include "factor/vectors.hpp"
#include "input/agreement.hpp"

namespace scree::core {

void svd(const scree_array *a, const Options &options, const scree_array *u, const scree_array *s,
         const scree_array *vt, Job &job) {
  // SVD never centres, so asking it not to is no mistake.
  options.allow_only(
      (options.link ? 0 : keys(SCREE_OPT_SOLVER)) | (options.flag(SCREE_OPT_CENTER) ? 0 : keys(SCREE_OPT_CENTER)),
      options.link ? "an SVD across ranks" : "an SVD");
  const Sample sample = sample_of(a, "a", {}, options, job.peers);
  const Index count = Table::vector(s, "s").rows();
  // The ranks make the same passes, so they must ask for the same sides.
  const std::array calls{"svd", "svd with u", "svd with vt", "svd with u and vt"};
  require_agreement(
      job.peers,
      terms_of({.call = calls[(u != nullptr ? 1 : 0) + (vt != nullptr ? 2 : 0)], .components = count}, sample),
      options);
  Preparation preparation;
  preparation.center = false;
  const std::unique_ptr<Operator> z = operator_of(sample, preparation);
  const Traits &traits = z->traits;
  require(count <= std::min(traits.rows, traits.cols), SCREE_ERROR_SHAPE, "s has ", count, " rows, but a is ",
          traits.rows, " x ", traits.cols, " and has only ", std::min(traits.rows, traits.cols), " singular values");
  const Table values = Table::output(s, "s", count, 1);
  const Table left = Table::optional_output(u, "u", sample.rows(), count);
  const Table right = Table::optional_output(vt, "vt", count, sample.features());
  require_separate({values, left, right}, {sample.x});

  // The signs come from v.
  const bool vectors = left.given() || right.given();
  Factorization found = factorize(
      *z, {.rule = {.most = count}, .left = left.given(), .right = vectors, .plain_gesdd = options.forced()}, job);
  values.write(0, count, [&, size = z->standardization(job).size](Index j, Index) { return found.d[j] * size; });
  if (!vectors) return;
  add_vectors(found, Side::columns, *z, job);
  fix_signs(found, *z);
  if (right.given()) right.write(0, count, found.v->transposed());
  if (!left.given()) return;
  for_each_vector_block(found, Side::rows, *z, job,
                        [&](Index first, In<> block) { left.write(first, block.rows, block); });
}

}  // namespace scree::core

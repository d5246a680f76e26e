#include "check.h"

int main(void) {
  /* How often 6 documents use 5 words. Row i holds entries offsets[i] to offsets[i + 1] - 1. */
  const int32_t offsets[] = {0, 2, 4, 6, 8, 10, 13};
  const int32_t words[] = {0, 1, 0, 1, 0, 2, 3, 4, 3, 4, 2, 3, 4};
  const uint8_t counts[] = {4, 2, 3, 3, 5, 1, 4, 1, 2, 5, 1, 3, 3};
  scree_sparse parts;
  parts.offsets = scree_vector_i32(offsets, 7);
  parts.indices = scree_vector_i32(words, 13);
  parts.values = scree_strided(counts, SCREE_U8, 13, 1, 1, 1);
  parts.origin = 0;
  const scree_array x = scree_csr(&parts, 6, 5);

  double scores[6];
  const scree_array z = scree_vector_f64(scores, 6);
  scree_pca *pca;
  check(scree_pca_fit(&x, 1, 0, NULL, &pca));
  check(scree_pca_scores(pca, &x, &z));
  for (int i = 0; i < 6; i++) printf("document %d: %5.2f\n", i, scores[i]);
  scree_pca_free(pca);
  return 0;
}

#include "check.h"
#include "iris.h"

int main(void) {
  const scree_array x = scree_rows_f64(iris, 150, 4);
  scree_options *options;
  scree_pca *pca;
  scree_array components;
  check(scree_options_create(&options));
  check(scree_options_set_int(options, SCREE_OPT_SCALE, 1));
  check(scree_pca_fit(&x, 0, 0.95, options, &pca));
  check(scree_pca_get(pca, SCREE_PCA_COMPONENTS, &components));
  const int64_t k = components.rows;

  double flower[4] = {6.0, 3.0, 4.5, 1.5}, scores[4], nearest[4], distance;
  const scree_array row = scree_rows_f64(flower, 1, 4), z = scree_rows_f64(scores, 1, k);
  const scree_array back = scree_rows_f64(nearest, 1, 4), q = scree_vector_f64(&distance, 1);
  check(scree_pca_scores(pca, &row, &z));
  check(scree_pca_reconstruct(pca, &z, &back));
  check(scree_pca_distances(pca, &row, NULL, &q));
  printf("k = %d, first score %.3f, Q = %.3f\n", (int)k, scores[0], distance);
  printf("reconstructed %.2f %.2f %.2f %.2f\n", nearest[0], nearest[1], nearest[2], nearest[3]);

  scree_pca_free(pca);
  scree_options_free(options);
  return 0;
}

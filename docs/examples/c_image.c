#include "check.h"
#include "iris.h"

int main(void) {
  const scree_array x = scree_rows_f64(iris, 150, 4);
  scree_pca *pca;
  int64_t size;
  check(scree_pca_fit(&x, 1, 0, NULL, &pca));
  check(scree_pca_to_image(pca, NULL, 0, &size));
  double *image = malloc((size_t)size * sizeof *image);
  if (image == NULL) return 1;
  check(scree_pca_to_image(pca, image, size, &size));
  scree_pca_free(pca); /* the image does not depend on it */

  double score;
  const scree_array flower = scree_rows_f64(iris, 1, 4), z = scree_vector_f64(&score, 1);
  check(scree_pca_scores((const scree_pca *)image, &flower, &z));
  printf("first score %.3f\n", score);
  free(image);
  return 0;
}

#include <scree/scree.h>
#include <stdio.h>

int main(void) {
  const double data[] = {1, 2, 2, 3, 3, 7, 4, 8}; /* 4 rows of 2 columns */
  double scores[4];
  scree_array x = scree_rows_f64(data, 4, 2), z = scree_rows_f64(scores, 4, 1);
  scree_pca *pca;
  const int failed = scree_pca_fit(&x, 1, 0, NULL, &pca) || scree_pca_scores(pca, &x, &z);
  if (failed) puts(scree_last_error());
  for (int i = 0; !failed && i < 4; i++) printf("%.2f\n", scores[i]);
  scree_pca_free(pca);
  return failed;
}

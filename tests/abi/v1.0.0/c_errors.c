#include <math.h>
#include <scree/scree.h>
#include <stdio.h>

int main(void) {
  const double data[] = {1, 2, 3, 4, NAN, 6};
  const scree_array x = scree_rows_f64(data, 3, 2);
  scree_pca *pca;
  const scree_status status = scree_pca_fit(&x, 1, 0, NULL, &pca);
  printf("%s: %s\n", scree_status_name(status), scree_last_error());
  scree_pca_free(pca); /* NULL after a failure, and safe to free */
  return status != SCREE_ERROR_NOT_FINITE;
}

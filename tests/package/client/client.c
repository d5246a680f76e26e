/* Every client fits y = 2 x on x = 1, 2, 3 with lambda = 2. The centred sums give the slope 4 / (2 + 2) = 1. */
#include <scree/scree.h>
#include <stdio.h>

int main(void) {
  const double xs[] = {1, 2, 3}, ys[] = {2, 4, 6};
  const scree_array x = scree_vector_f64(xs, 3), y = scree_vector_f64(ys, 3);
  scree_ridge *ridge;
  scree_array coef;
  if (scree_ridge_fit(&x, &y, 2, NULL, &ridge) || scree_ridge_get(ridge, SCREE_RIDGE_COEF, &coef)) {
    puts(scree_last_error());
    return 1;
  }
  printf("slope %.6f\n", scree_at(&coef, 0, 0));
  scree_ridge_free(ridge);
  return 0;
}

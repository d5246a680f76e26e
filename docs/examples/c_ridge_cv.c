#include "check.h"
#include "diabetes.h"

int main(void) {
  const double grid[] = {0.1, 1, 10, 100, 1000};
  const scree_array x = scree_rows_f64(diabetes, 442, 10), y = scree_vector_f64(diabetes_progress, 442);
  const scree_array lambdas = scree_vector_f64(grid, 5);
  scree_options *options;
  scree_ridge *ridge;
  scree_array error, se, chosen;
  check(scree_options_create(&options));
  check(scree_options_set_int(options, SCREE_OPT_SCALE, 1));
  check(scree_options_set_int(options, SCREE_OPT_FOLD_COUNT, 10));
  check(scree_options_set_int(options, SCREE_OPT_ONE_SE, 1));
  check(scree_ridge_cv(&x, &y, &lambdas, options, &ridge));

  check(scree_ridge_get(ridge, SCREE_RIDGE_CV_ERROR, &error));
  check(scree_ridge_get(ridge, SCREE_RIDGE_CV_SE, &se));
  check(scree_ridge_get(ridge, SCREE_RIDGE_LAMBDA, &chosen));
  for (int l = 0; l < 5; l++) {
    printf("lambda %4g: error %.0f +- %.0f\n", grid[l], scree_at(&error, l, 0), scree_at(&se, l, 0));
  }
  printf("chose %g\n", scree_at(&chosen, 0, 0));
  scree_ridge_free(ridge);
  scree_options_free(options);
  return 0;
}

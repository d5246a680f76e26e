#include "check.h"
#include "diabetes.h"

static double entry(const scree_ridge *ridge, int32_t field, int64_t row) {
  scree_array view;
  check(scree_ridge_get(ridge, field, &view));
  return scree_at(&view, row, 0);
}

int main(void) {
  const double grid[] = {0.1, 1, 10, 100};
  const scree_array x = scree_rows_f64(diabetes, 442, 10), y = scree_vector_f64(diabetes_progress, 442);
  const scree_array lambdas = scree_vector_f64(grid, 4);
  scree_options *options;
  scree_ridge *ridge;
  check(scree_options_create(&options));
  check(scree_options_set_int(options, SCREE_OPT_SCALE, 1));
  check(scree_options_set_int(options, SCREE_OPT_STATISTICS, 1));
  check(scree_ridge_cv(&x, &y, &lambdas, options, &ridge));

  for (int l = 0; l < 4; l++) printf("lambda %5g: error %.1f\n", grid[l], entry(ridge, SCREE_RIDGE_CV_ERROR, l));
  printf("chose %g, R2 %.3f\n", entry(ridge, SCREE_RIDGE_LAMBDA, 0), entry(ridge, SCREE_RIDGE_R2, 0));
  printf("%s %.2f +- %.2f\n", diabetes_name(2), entry(ridge, SCREE_RIDGE_COEF, 2),
         entry(ridge, SCREE_RIDGE_COEF_SE, 2));
  scree_ridge_free(ridge);
  scree_options_free(options);
  return 0;
}

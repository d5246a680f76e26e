#include <math.h>

#include "check.h"
#include "diabetes.h"

int main(void) {
  const scree_array x = scree_rows_f64(diabetes, 441, 10), y = scree_vector_f64(diabetes_progress, 441);
  scree_options *options;
  scree_ridge *ridge;
  scree_array variance, df;
  check(scree_options_create(&options));
  check(scree_options_set_int(options, SCREE_OPT_SCALE, 1));
  check(scree_options_set_int(options, SCREE_OPT_STATISTICS, 1));
  check(scree_ridge_fit(&x, &y, 2.0, options, &ridge));
  check(scree_ridge_get(ridge, SCREE_RIDGE_RESIDUAL_VARIANCE, &variance));
  check(scree_ridge_get(ridge, SCREE_RIDGE_RESIDUAL_DF, &df));

  double mean, se;
  const scree_array last = scree_rows_f64(diabetes + 441 * 10, 1, 10); /* a patient who was not in the fit */
  const scree_array mean_out = scree_vector_f64(&mean, 1), se_out = scree_vector_f64(&se, 1);
  check(scree_ridge_predict(ridge, &last, &mean_out));
  check(scree_ridge_predict_se(ridge, &last, &se_out));

  const double q = 1.965; /* the 97.5% point of Student's t with 430 degrees of freedom */
  printf("%.1f residual degrees of freedom\n", scree_at(&df, 0, 0));
  printf("the mean of such patients: %.0f +- %.0f\n", mean, q * se);
  printf("this patient: %.0f +- %.0f\n", mean, q * sqrt(se * se + scree_at(&variance, 0, 0)));
  scree_ridge_free(ridge);
  scree_options_free(options);
  return 0;
}

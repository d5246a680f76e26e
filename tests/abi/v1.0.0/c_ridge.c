#include "check.h"
#include "diabetes.h"

int main(void) {
  const scree_array x = scree_rows_f64(diabetes, 442, 10), y = scree_vector_f64(diabetes_progress, 442);
  scree_ridge *ridge;
  scree_array coef;
  check(scree_ridge_fit(&x, &y, 10.0, NULL, &ridge));
  check(scree_ridge_get(ridge, SCREE_RIDGE_COEF, &coef));

  double prediction;
  const scree_array patient = scree_rows_f64(diabetes, 1, 10), out = scree_vector_f64(&prediction, 1);
  check(scree_ridge_predict(ridge, &patient, &out));
  printf("%s coefficient %.3f, first prediction %.1f\n", diabetes_name(2), scree_at(&coef, 2, 0), prediction);
  scree_ridge_free(ridge);
  return 0;
}

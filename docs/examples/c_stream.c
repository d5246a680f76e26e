#include "check.h"
#include "diabetes.h"

int main(void) {
  scree_stream *stream;
  check(scree_stream_create(10, 1, &stream));
  for (int first = 0; first < 442; first += 34) { /* 13 batches of 34 rows */
    const scree_array x = scree_rows_f64(diabetes + first * 10, 34, 10);
    const scree_array y = scree_vector_f64(diabetes_progress + first, 34);
    check(scree_stream_add(stream, &x, &y, NULL));
  }

  scree_ridge *ridge;
  scree_array coef;
  check(scree_stream_ridge(stream, 10.0, NULL, &ridge));
  check(scree_ridge_get(ridge, SCREE_RIDGE_COEF, &coef));
  printf("%s coefficient %.3f\n", diabetes_name(2), scree_at(&coef, 2, 0));
  scree_ridge_free(ridge);
  scree_stream_free(stream);
  return 0;
}

#include "other_integers.h"

/* NOLINTNEXTLINE(readability-identifier-naming) */
double ddot_(const Integer *count, const double *x, const Integer *x_stride, const double *y, const Integer *y_stride) {
  double sum = 0;
  for (Integer i = 0; i < *count; ++i) sum += x[i * *x_stride] * y[i * *y_stride];
  return sum;
}

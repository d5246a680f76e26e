#include "other_integers.h"

/* NOLINTNEXTLINE(readability-identifier-naming) */
void LAPACKE_ilaver(Integer *major, Integer *minor, Integer *patch) {
  *major = 3;
  *minor = 11;
  *patch = 0;
}

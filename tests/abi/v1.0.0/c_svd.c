#include "check.h"
#include "iris.h"

int main(void) {
  double values[4], right[4 * 4];
  const scree_array a = scree_rows_f64(iris, 150, 4);
  const scree_array s = scree_vector_f64(values, 4), vt = scree_rows_f64(right, 4, 4);
  check(scree_svd(&a, NULL, NULL, &s, &vt)); /* no U */
  printf("singular values %.2f %.2f %.2f %.2f\n", values[0], values[1], values[2], values[3]);

  int64_t rank;
  check(scree_select_rank(&s, 150, 4, SCREE_RULE_SINGULAR_SUM, 0.95, &rank));
  printf("%d of them make 95%% of the sum\n", (int)rank);

  int32_t flags[4];
  const scree_array keep = scree_vector_i32(flags, 4);
  check(scree_select_columns(&a, 0.5, NULL, &keep));
  printf("variance above 0.5: %d %d %d %d\n", flags[0], flags[1], flags[2], flags[3]);
  return 0;
}

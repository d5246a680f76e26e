/* PCA of Fisher's iris data, and ridge regression on the diabetes data of Efron et al. The headers credit both. */
#include "check.h"
#include "diabetes.h"
#include "iris.h"

static void print_bar(double share) {
  for (int mark = 0; mark + 0.5 < 30 * share; mark++) fputs(mark == 0 ? "  #" : "#", stdout);
  putchar('\n');
}

static void show_pca(void) {
  const scree_array x = scree_rows_f64(iris, IRIS_ROWS, IRIS_COLS);
  scree_pca *all, *kept;
  scree_array variance, share, cumulative;
  check(scree_pca_fit(&x, 0, 0, NULL, &all));
  check(scree_pca_get(all, SCREE_PCA_VARIANCE, &variance));
  check(scree_pca_get(all, SCREE_PCA_VARIANCE_RATIO, &share));
  check(scree_pca_get(all, SCREE_PCA_CUMULATIVE, &cumulative));
  puts("PCA of Fisher's iris data (150 flowers, 4 measurements)\n\ncomponent  variance   share  cumulative");
  for (int j = 0; j < variance.rows; j++) {
    printf("%9d %9.4f %6.1f%% %10.1f%%", j + 1, scree_at(&variance, j, 0), 100 * scree_at(&share, j, 0),
           100 * scree_at(&cumulative, j, 0));
    print_bar(scree_at(&share, j, 0));
  }

  check(scree_pca_truncate(all, 0, 0.95, &kept));
  check(scree_pca_get(kept, SCREE_PCA_VARIANCE, &variance));
  printf("\nk = %d explains 95%% of the variance. The first scores:\n", (int)variance.rows);
  double scores[3 * IRIS_COLS];
  const scree_array first = scree_rows_f64(iris, 3, IRIS_COLS), z = scree_rows_f64(scores, 3, variance.rows);
  check(scree_pca_scores(kept, &first, &z));
  for (int i = 0; i < z.rows; i++) {
    for (int j = 0; j < z.cols; j++) printf("%9.4f", scree_at(&z, i, j));
    putchar('\n');
  }
  scree_pca_free(kept);
  scree_pca_free(all);
}

static void show_ridge(void) {
  const scree_array x = scree_rows_f64(diabetes, DIABETES_ROWS, DIABETES_COLS);
  const scree_array y = scree_vector_f64(diabetes_progress, DIABETES_ROWS);
  const double grid[] = {0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100};
  const scree_array lambdas = scree_vector_f64(grid, 10);
  scree_options *options;
  scree_ridge *ridge;
  scree_array lambda, df, intercept, coef, d, shrinkage;
  check(scree_options_create(&options));
  check(scree_options_set_int(options, SCREE_OPT_SCALE, 1));
  check(scree_ridge_cv(&x, &y, &lambdas, options, &ridge));
  check(scree_ridge_get(ridge, SCREE_RIDGE_LAMBDA, &lambda));
  check(scree_ridge_get(ridge, SCREE_RIDGE_DF, &df));
  check(scree_ridge_get(ridge, SCREE_RIDGE_INTERCEPT, &intercept));
  check(scree_ridge_get(ridge, SCREE_RIDGE_COEF, &coef));
  check(scree_ridge_get(ridge, SCREE_RIDGE_SINGULAR_VALUES, &d));
  check(scree_ridge_get(ridge, SCREE_RIDGE_SHRINKAGE, &shrinkage));

  puts("\nRidge regression on the diabetes data of Efron et al. (442 patients, 10 measurements)\n");
  printf("Leave-one-out chooses lambda = %g, for %.1f degrees of freedom.\n", scree_at(&lambda, 0, 0),
         scree_at(&df, 0, 0));
  printf("\n   column  coefficient\nintercept %12.3f\n", scree_at(&intercept, 0, 0));
  for (int j = 0; j < coef.rows; j++) printf("%9s %12.3f\n", diabetes_name(j), scree_at(&coef, j, 0));
  puts("\ndirection        d  shrinkage");
  for (int j = 0; j < d.rows; j++) {
    printf("%9d %8.2f %10.3f", j + 1, scree_at(&d, j, 0), scree_at(&shrinkage, j, 0));
    print_bar(scree_at(&shrinkage, j, 0));
  }
  scree_ridge_free(ridge);
  scree_options_free(options);
}

int main(void) {
  printf("Scree %s on %s %s (%s)\n\n", scree_version(), scree_backend_name(), scree_backend_version(),
         scree_backend_kernel());
  show_pca();
  show_ridge();
  return 0;
}

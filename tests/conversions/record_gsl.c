/* Prints GSL's answers for the data on standard input. GSL ends the program at any error. */
#include <gsl/gsl_matrix.h>
#include <gsl/gsl_multifit.h>
#include <gsl/gsl_version.h>
#include <stdio.h>

enum { ROWS = 24, COLS = 4 };

/* The name, an intercept of 0, and the coefficients. */
static void record(const char *name, const gsl_vector *coef) {
  printf("%s 0", name);
  for (size_t j = 0; j < COLS; ++j) printf(" %.15g", gsl_vector_get(coef, j));
  printf("\n");
}

int main(void) {
  double table[ROWS][COLS + 2];
  double diagonal[COLS] = {0.5, 1, 2, 5};
  double solution[COLS];
  double residual_norm = 0;
  double solution_norm = 0;
  gsl_matrix_view data = gsl_matrix_view_array(&table[0][0], ROWS, COLS + 2);
  gsl_matrix_view x = gsl_matrix_submatrix(&data.matrix, 0, 0, ROWS, COLS);
  gsl_vector_view y = gsl_matrix_column(&data.matrix, COLS);
  gsl_vector_view w = gsl_matrix_column(&data.matrix, COLS + 1);
  gsl_vector_view l = gsl_vector_view_array(diagonal, COLS);
  gsl_vector_view coef = gsl_vector_view_array(solution, COLS);
  gsl_multifit_linear_workspace *work = gsl_multifit_linear_alloc(ROWS, COLS);
  gsl_matrix_fscanf(stdin, &data.matrix);
  printf("# GSL %s\n", gsl_version);

  gsl_multifit_linear_svd(&x.matrix, work);
  gsl_multifit_linear_solve(3, &x.matrix, &y.vector, &coef.vector, &residual_norm, &solution_norm, work);
  record("gsl.solve", &coef.vector);

  double projection[COLS];
  double grid[2];
  double outside_span = 0;
  gsl_vector_view uty = gsl_vector_view_array(projection, COLS);
  gsl_vector_view lambdas = gsl_vector_view_array(grid, 2);
  gsl_multifit_linear_gcv_init(&y.vector, &lambdas.vector, &uty.vector, &outside_span, work);
  printf("gsl.gcv %.15g\n", gsl_multifit_linear_gcv_calc(3, &uty.vector, outside_span, work));

  gsl_multifit_linear_wstdform1(&l.vector, &x.matrix, &w.vector, &y.vector, &x.matrix, &y.vector, work);
  gsl_multifit_linear_svd(&x.matrix, work);
  gsl_multifit_linear_solve(3, &x.matrix, &y.vector, &coef.vector, &residual_norm, &solution_norm, work);
  gsl_multifit_linear_genform1(&l.vector, &coef.vector, &coef.vector, work);
  record("gsl.general", &coef.vector);
  gsl_multifit_linear_free(work);
  return 0;
}

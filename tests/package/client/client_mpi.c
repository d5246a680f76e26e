/* The fit of client.c, on one rank. */
#include <scree/scree_mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  const double xs[] = {1, 2, 3}, ys[] = {2, 4, 6};
  const scree_array x = scree_vector_f64(xs, 3), y = scree_vector_f64(ys, 3);
  scree_ridge *ridge;
  scree_array coef;
  MPI_Init(&argc, &argv);
  scree_status status = scree_mpi_ridge_fit(MPI_COMM_WORLD, &x, &y, 2, NULL, &ridge);
  if (status == SCREE_OK) status = scree_ridge_get(ridge, SCREE_RIDGE_COEF, &coef);
  if (status == SCREE_OK) printf("slope %.6f\n", scree_at(&coef, 0, 0));
  scree_ridge_free(ridge);
  MPI_Finalize();
  return status;
}

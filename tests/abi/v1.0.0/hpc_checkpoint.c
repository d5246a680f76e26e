/* Usage: hpc_checkpoint FOLDER STEPS. Started again on the same number of ranks, it goes on where it stopped. */
#include <math.h>
#include <scree/scree_mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BATCH = 1000, SENSORS = 20 };

static void check(scree_status status) {
  if (status == SCREE_OK) return;
  fprintf(stderr, "%s\n", scree_last_error());
  MPI_Abort(MPI_COMM_WORLD, 1);
}

/* Stands for a time step of a simulation: a travelling wave, seen by a line of sensors. */
static void simulate(int64_t first_row, double *rows) {
  for (int i = 0; i < BATCH; ++i) {
    for (int j = 0; j < SENSORS; ++j) rows[i * SENSORS + j] = 300 + sin(0.01 * (double)(first_row + i) - 0.3 * j);
  }
}

int main(int argc, char **argv) {
  int provided, rank, ranks;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (argc != 3) MPI_Abort(MPI_COMM_WORLD, 2);
  const int64_t steps = strtoll(argv[2], NULL, 10);

  /* Resume. The stream's row count says how far this rank got. */
  char path[4096];
  snprintf(path, sizeof path, "%s/rank-%d-of-%d.scree", argv[1], rank, ranks);
  scree_stream *mine;
  int64_t rows;
  check(access(path, F_OK) == 0 ? scree_stream_load(path, &mine) : scree_stream_create(SENSORS, 0, &mine));
  check(scree_stream_shape(mine, &rows, NULL, NULL));
  const int64_t first_step = rows / BATCH;

  /* Stream and checkpoint. A kill during a save leaves the earlier file whole. */
  static double batch[BATCH * SENSORS];
  const scree_array x = scree_rows_f64(batch, BATCH, SENSORS);
  for (int64_t step = first_step; step < steps; ++step) {
    simulate((step * ranks + rank) * BATCH, batch);
    check(scree_stream_add(mine, &x, NULL, NULL));
    check(scree_stream_save(mine, path));
  }

  /* Reduce, and fit the components that explain 99% of the variance. */
  scree_stream *all;
  check(scree_mpi_stream_reduce(MPI_COMM_WORLD, mine, &all));
  if (rank == 0) {
    scree_pca *pca;
    scree_array share;
    check(scree_stream_shape(all, &rows, NULL, NULL));
    check(scree_stream_pca(all, 0, 0.99, NULL, &pca));
    check(scree_pca_get(pca, SCREE_PCA_VARIANCE_RATIO, &share));
    printf("from step %lld: %lld rows, %lld components, the first with %.1f%%\n", (long long)first_step,
           (long long)rows, (long long)share.rows, 100 * scree_at(&share, 0, 0));
    scree_pca_free(pca);
  }
  scree_stream_free(all);
  scree_stream_free(mine);
  return MPI_Finalize();
}

/* Times every public call of scree.h on a small and a large input, or on one of ROWS x COLS.
 * Saved files go to the current folder, and are removed. */
#define _POSIX_C_SOURCE 200809L /* for clock_gettime and mkstemp */
#include <stdint.h>
#include <time.h>
#include <unistd.h>

#include "check.h"

enum { K = 2, LAMBDAS = 20 };

/* Repeats a call for a tenth of a second, in batches long enough to hide the clock, and prints its best time. */
typedef struct Timer {
  const char *label;
  double began, lap, best;
  int64_t batch, left;
} Timer;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (1e-9 * (double)time.tv_nsec);
}

static Timer start(const char *label) {
  const double time = now();
  return (Timer){label, time, time, 1e300, 1, 1};
}

static int again(Timer *timer) {
  if (timer->left-- > 0) return 1;
  const double time = now(), each = (time - timer->lap) / (double)timer->batch;
  if (each < timer->best) timer->best = each;
  if (time - timer->began > 0.1) {
    printf("| %-44s | %12.3f |\n", timer->label, 1e6 * timer->best);
    return 0;
  }
  timer->batch = (int64_t)(1e-3 / timer->best) + 1;
  timer->left = timer->batch - 1;
  timer->lap = now();
  return 1;
}

#define TIME(label, call) \
  for (Timer timer = start(label); again(&timer);) check(call)

/* For a call that makes `made`, a new handle of the given kind. Freeing it is part of the time. */
#define TIME_NEW(kind, label, call)                  \
  for (Timer timer = start(label); again(&timer);) { \
    scree_##kind *made = NULL;                       \
    check(call);                                     \
    scree_##kind##_free(made);                       \
  }

#define TIME_SAVING(kind, handle, path)                                                \
  {                                                                                    \
    int64_t size = 0;                                                                  \
    check(scree_##kind##_to_bytes(handle, NULL, 0, &size));                            \
    void *bytes = allocate(size);                                                      \
    TIME(#kind "_to_bytes", scree_##kind##_to_bytes(handle, bytes, size, &size));      \
    TIME_NEW(kind, #kind "_from_bytes", scree_##kind##_from_bytes(bytes, size, &made)) \
    TIME(#kind "_save", scree_##kind##_save(handle, path));                            \
    TIME_NEW(kind, #kind "_load", scree_##kind##_load(path, &made))                    \
    TIME_NEW(kind, #kind "_copy", scree_##kind##_copy(handle, &made))                  \
    free(bytes);                                                                       \
  }

static void *allocate(int64_t bytes) {
  void *memory = malloc((size_t)bytes);
  if (memory != NULL) return memory;
  fprintf(stderr, "cannot allocate %lld bytes\n", (long long)bytes);
  exit(EXIT_FAILURE);
}

/* Positive pseudo-random entries, whose spread falls from column to column. */
static scree_array matrix(int64_t rows, int64_t cols) {
  static uint64_t state = 1;
  double *data = allocate(rows * cols * (int64_t)sizeof(double));
  for (int64_t i = 0; i < rows * cols; i++) {
    state = (state * 6364136223846793005U) + 1442695040888963407U;
    data[i] = (double)(state >> 11U) * 0x1p-53 / (double)(1 + (i % cols));
  }
  return scree_rows_f64(data, rows, cols);
}

static scree_array corner(scree_array array, int64_t rows, int64_t cols) {
  return scree_strided(array.data, array.type, rows, cols, cols, 1);
}

/* Options with one key set, valid until the next call of this function. Key 0 only frees them. */
static scree_options *with(int32_t key, int64_t value) {
  static scree_options *options = NULL;
  scree_options_free(options);
  options = NULL;
  if (key == 0) return NULL;
  check(scree_options_create(&options));
  check(scree_options_set_int(options, key, value));
  return options;
}

typedef struct Data {
  int64_t n, p, m;
  scree_array x, y, z, lambdas;
  scree_array out[3]; /* room for any result */
  const char *path;
} Data;

static void time_svd_and_selection(const Data *d) {
  const scree_array s = corner(d->out[0], d->m, 1), leading = corner(s, K, 1);
  const scree_array u = corner(d->out[1], d->n, K), vt = corner(d->out[2], K, d->p);
  const scree_array keep = scree_vector_i64(d->out[1].data, d->p);
  int64_t rank;
  TIME("svd, 2 triplets", scree_svd(&d->x, NULL, &u, &leading, &vt));
  TIME("svd, values", scree_svd(&d->x, NULL, NULL, &s, NULL));
  TIME("select_rank, variance", scree_select_rank(&s, d->n, d->p, SCREE_RULE_VARIANCE, 0.9, &rank));
  TIME("select_rank, elbow", scree_select_rank(&s, d->n, d->p, SCREE_RULE_ELBOW, 0, &rank));
  TIME("select_rank, Gavish-Donoho", scree_select_rank(&s, d->n, d->p, SCREE_RULE_GAVISH_DONOHO, 0, &rank));
  if (d->n >= d->p) TIME("select_rank, Minka", scree_select_rank(&s, d->n, d->p, SCREE_RULE_MLE, 0, &rank));
  TIME("select_columns", scree_select_columns(&d->x, 0.01, NULL, &keep));
}

static void time_options(const Data *d) {
  scree_options *options = with(SCREE_OPT_SCALE, 1);
  TIME_NEW(options, "options_create", scree_options_create(&made))
  TIME("options_set_int", scree_options_set_int(options, SCREE_OPT_SCALE, 1));
  TIME("options_set_real", scree_options_set_real(options, SCREE_OPT_DF, 1));
  TIME("options_set_array", scree_options_set_array(options, SCREE_OPT_WEIGHTS, &d->y));
  TIME("options_set_progress", scree_options_set_progress(options, NULL, NULL));
}

static void time_pca(const Data *d) {
  const scree_array z = corner(d->out[0], d->n, K), back = corner(d->out[0], d->n, d->p);
  const scree_array t2 = corner(d->out[0], d->n, 1), q = corner(d->out[1], d->n, 1);
  const scree_array row = corner(d->x, 1, d->p), one = corner(z, 1, K);
  scree_array view;
  scree_pca *pca;
  check(scree_pca_fit(&d->x, K, 0, NULL, &pca));
  TIME_NEW(pca, "pca_fit, k = 2", scree_pca_fit(&d->x, K, 0, NULL, &made))
  TIME_NEW(pca, "pca_fit, all", scree_pca_fit(&d->x, 0, 0, NULL, &made))
  TIME_NEW(pca, "pca_fit, whole curve", scree_pca_fit(&d->x, K, 0, with(SCREE_OPT_CURVE, 1), &made))
  TIME_NEW(pca, "pca_fit, elbow", scree_pca_fit(&d->x, 0, 0, with(SCREE_OPT_RULE, SCREE_RULE_ELBOW), &made))
  TIME("pca_scores", scree_pca_scores(pca, &d->x, &z));
  TIME("pca_scores, one row", scree_pca_scores(pca, &row, &one));
  TIME("pca_reconstruct", scree_pca_reconstruct(pca, &d->z, &back));
  TIME("pca_distances", scree_pca_distances(pca, &d->x, &t2, &q));
  TIME_NEW(pca, "pca_truncate", scree_pca_truncate(pca, 1, 0, &made))
  TIME("pca_get", scree_pca_get(pca, SCREE_PCA_COMPONENTS, &view));
  TIME_SAVING(pca, pca, d->path)
  scree_pca_free(pca);
}

static void time_fit(const char *label, const Data *d, double lambda, const scree_options *options) {
  TIME_NEW(ridge, label, scree_ridge_fit(&d->x, &d->y, lambda, options, &made))
}

static void time_cv(const char *label, const Data *d, const scree_array *lambdas, const scree_options *options) {
  TIME_NEW(ridge, label, scree_ridge_cv(&d->x, &d->y, lambdas, options, &made))
}

static scree_status fit_and_explain(const Data *d, scree_ridge **out) {
  scree_array view;
  check(scree_ridge_fit(&d->x, &d->y, 1, NULL, out));
  return scree_ridge_get(*out, SCREE_RIDGE_DF, &view);
}

static void time_ridge_fits(const Data *d) {
  const scree_array coef = corner(d->out[0], d->p, LAMBDAS), factors = corner(d->x, d->p, 1);
  time_fit("ridge_fit", d, 1, NULL);
  time_fit("ridge_fit, lambda = 0", d, 0, NULL);
  time_fit("ridge_fit, statistics", d, 1, with(SCREE_OPT_STATISTICS, 1));
  time_fit("ridge_fit, leverage", d, 1, with(SCREE_OPT_LEVERAGE, 1));
  time_fit("ridge_fit, 2 components", d, 1, with(SCREE_OPT_COMPONENTS, K));
  scree_options *options = with(SCREE_OPT_CENTER, 1);
  check(scree_options_set_real(options, SCREE_OPT_DF, 1.5));
  time_fit("ridge_fit, given df", d, 0, options);
  options = with(SCREE_OPT_CENTER, 1);
  check(scree_options_set_array(options, SCREE_OPT_PENALTY, &factors));
  time_fit("ridge_fit, penalty factors", d, 1, options);
  TIME_NEW(ridge, "ridge_fit and the first ridge_get of df", fit_and_explain(d, &made))
  time_cv("ridge_cv, leave-one-out, 20 lambdas", d, &d->lambdas, NULL);
  time_cv("ridge_cv, leave-one-out, search", d, NULL, NULL);
  time_cv("ridge_cv, GCV, search", d, NULL, with(SCREE_OPT_CV, SCREE_CV_GCV));
  time_cv("ridge_cv, 5 folds, search", d, NULL, with(SCREE_OPT_FOLD_COUNT, 5));
  TIME("ridge_path, 20 lambdas", scree_ridge_path(&d->x, &d->y, &d->lambdas, NULL, &coef, NULL, NULL));
}

static void time_ridge_model(const Data *d) {
  const scree_array y = corner(d->out[0], d->n, 1), row = corner(d->x, 1, d->p), one = corner(y, 1, 1);
  scree_array view;
  scree_ridge *ridge;
  check(scree_ridge_fit(&d->x, &d->y, 1, with(SCREE_OPT_STATISTICS, 1), &ridge));
  TIME("ridge_predict", scree_ridge_predict(ridge, &d->x, &y));
  TIME("ridge_predict, one row", scree_ridge_predict(ridge, &row, &one));
  TIME("ridge_predict_se", scree_ridge_predict_se(ridge, &d->x, &y));
  TIME("ridge_get", scree_ridge_get(ridge, SCREE_RIDGE_COEF, &view));
  TIME_SAVING(ridge, ridge, d->path)
  scree_ridge_free(ridge);
}

static scree_status add_rows(scree_stream *stream, const Data *d) {
  for (int64_t i = 0; i < d->n; i++) {
    const scree_array x = scree_rows_f64((double *)d->x.data + (i * d->p), 1, d->p);
    const scree_array y = scree_vector_f64((double *)d->y.data + i, 1);
    check(scree_stream_add(stream, &x, &y, NULL));
  }
  return SCREE_OK;
}

static void time_streams(const Data *d) {
  scree_stream *stream, *sum;
  int64_t rows;
  check(scree_stream_create(d->p, 1, &stream));
  check(scree_stream_create(d->p, 1, &sum));
  TIME_NEW(stream, "stream_create", scree_stream_create(d->p, 1, &made))
  TIME("stream_add", scree_stream_add(stream, &d->x, &d->y, NULL));
  TIME("stream_add, all rows one by one", add_rows(stream, d));
  TIME("stream_add_with, one thread", scree_stream_add_with(stream, &d->x, &d->y, NULL, with(SCREE_OPT_THREADS, 1)));
  TIME("stream_merge", scree_stream_merge(sum, stream));
  TIME("stream_shape", scree_stream_shape(stream, &rows, NULL, NULL));
  TIME_NEW(pca, "stream_pca", scree_stream_pca(stream, K, 0, NULL, &made))
  TIME_NEW(ridge, "stream_ridge", scree_stream_ridge(stream, 1, NULL, &made))
  TIME_NEW(ridge, "stream_ridge_cv", scree_stream_ridge_cv(stream, NULL, NULL, &made))
  TIME_SAVING(stream, stream, d->path)
  scree_stream_free(sum);
  scree_stream_free(stream);
}

static void time_all(int64_t n, int64_t p, const char *path) {
  Data d = {.n = n, .p = p, .m = n < p ? n : p, .path = path};
  d.x = matrix(n, p);
  d.y = matrix(n, 1);
  d.z = matrix(n, K);
  d.lambdas = matrix(LAMBDAS, 1);
  for (int i = 0; i < 3; i++) d.out[i] = matrix(n + p + LAMBDAS, i == 0 ? p : K);
  printf("\n%lld x %lld\n\n| %-44s | microseconds |\n|---|---:|\n", (long long)n, (long long)p, "scree_");
  time_options(&d);
  time_svd_and_selection(&d);
  time_pca(&d);
  time_ridge_fits(&d);
  time_ridge_model(&d);
  time_streams(&d);
  with(0, 0);
  const scree_array arrays[] = {d.x, d.y, d.z, d.lambdas, d.out[0], d.out[1], d.out[2]};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i].data);
}

int main(int argc, char **argv) {
  const int64_t rows = argc == 3 ? strtoll(argv[1], NULL, 10) : 0, cols = argc == 3 ? strtoll(argv[2], NULL, 10) : 0;
  if (argc != 1 && (rows < 10 || cols < K || rows > INT32_MAX / cols)) {
    fprintf(stderr, "usage: %s [ROWS COLS], with at least 10 rows, 2 columns and under 2^31 entries\n", argv[0]);
    return EXIT_FAILURE;
  }
  char path[] = "scree-calls-XXXXXX";
  const int file = mkstemp(path);
  if (file < 0 || close(file) != 0) {
    perror("cannot make a file in the current folder");
    return EXIT_FAILURE;
  }
  if (argc == 3) {
    time_all(rows, cols, path);
  } else {
    time_all(150, 4, path);
    time_all(200000, 100, path);
  }
  return remove(path);
}

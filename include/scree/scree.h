/* Scree: SVD, PCA, variance-threshold selection and ridge regression. SPDX-License-Identifier: BSD-3-Clause
 *
 *   scree_array x = scree_rows_f64(data, n, p), z = scree_rows_f64(scores, n, 2);
 *   scree_pca *pca;
 *   if (scree_pca_fit(&x, 2, 0, NULL, &pca) || scree_pca_scores(pca, &x, &z)) puts(scree_last_error());
 *   scree_pca_free(pca);
 *
 * Rows are observations. Shapes are written with n rows, p columns, t targets, k components, L values of lambda and
 * m = min(n, p), less the rows and columns of zero weight. A vector is n x 1; 1 x n is accepted too, except for x and
 * y.
 *
 * Inputs may have any element type and are never written. Outputs are SCREE_F64 or SCREE_F32 unless stated, are
 * allocated by the caller, and must not overlap an input or each other. After a failure their contents are undefined
 * and `*out` is NULL. Options may always be NULL. Models are immutable, hold doubles, keep no pointer of the caller's,
 * and may be shared between threads. Every `_free` accepts NULL.
 */
#ifndef SCREE_SCREE_H
#define SCREE_SCREE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define SCREE_VERSION_MAJOR 1
#define SCREE_VERSION_MINOR 1
#define SCREE_VERSION_PATCH 0

/* ---- Statuses ---- */

typedef int32_t scree_status;

enum {
  SCREE_OK = 0,
  SCREE_ERROR_NULL = 1,         /* a required pointer is NULL */
  SCREE_ERROR_SHAPE = 2,        /* an array is empty, or its shape does not match another's */
  SCREE_ERROR_TYPE = 3,         /* an element type is unknown, or not allowed for this argument */
  SCREE_ERROR_VALUE = 4,        /* a number, weight, rule or field is outside its range */
  SCREE_ERROR_OPTION = 5,       /* an option's key or value is unknown, or the call would ignore the option */
  SCREE_ERROR_NOT_FINITE = 6,   /* an input holds NaN or Inf */
  SCREE_ERROR_OVERLAP = 7,      /* an output shares memory with an input, another output or itself */
  SCREE_ERROR_TOO_LARGE = 8,    /* a size overflows, or is past a documented limit */
  SCREE_ERROR_MEMORY = 9,       /* an allocation failed */
  SCREE_ERROR_CONVERGENCE = 10, /* an iteration, or LAPACK and every fallback, did not converge */
  SCREE_ERROR_RANGE = 11,       /* the input is finite but the result overflows */
  SCREE_ERROR_IO = 12,          /* a file could not be read or written */
  SCREE_ERROR_FORMAT = 13,      /* saved bytes are truncated, altered, foreign, newer or of another kind */
  SCREE_ERROR_CANCELLED = 14,   /* the progress callback asked to stop */
  SCREE_ERROR_RANKS = 15,       /* ranks disagree on their arguments, or could not communicate */
  SCREE_ERROR_INTERNAL = 16,    /* a fault in Scree; please report it */
  SCREE_ERROR_BACKEND = 17      /* the BLAS that the process has loaded is not one that this build can call */
};

/* The name of a status, such as "SCREE_ERROR_SHAPE". Never NULL. */
const char *scree_status_name(scree_status status);

/* The message of this thread's last failure, valid until its next one. Positions in it count from 0. Never NULL. */
const char *scree_last_error(void);

/* The same message with its rows, columns and entries counted from `origin`: 1 for Fortran and Julia. The text is
 * valid until this thread's next call of this function. */
const char *scree_last_error_from(int32_t origin);

/* ---- The library ---- */

/* The version of the loaded library, such as "1.1.0". */
const char *scree_version(void);

/* The BLAS in use: its name ("OpenBLAS", "FlexiBLAS", "MKL", "BLIS" or "generic"), its version and its processor kernel
 * ("unknown" where it does not say). */
const char *scree_backend_name(void);
const char *scree_backend_version(void);
const char *scree_backend_kernel(void);

/* The host's BLAS thread setting. Scree sets its own for each BLAS call and puts this one back. */
int32_t scree_backend_threads(void);

/* The most threads that a call from this thread uses without SCREE_OPT_THREADS. */
int32_t scree_default_threads(void);

/* ---- Arrays ---- */

enum {
  SCREE_F64 = 1,
  SCREE_F32 = 2,
  SCREE_I32 = 3,
  SCREE_I64 = 4,
  /* The rest are for inputs alone. */
  SCREE_I8 = 5,
  SCREE_U8 = 6,
  SCREE_I16 = 7,
  SCREE_U16 = 8,
  SCREE_CSR = 9, /* `data` points to a scree_sparse whose lines are rows, and the strides are 0 */
  SCREE_CSC = 10 /* the same, with lines that are columns */
};

/* Entry (i, j) is data[i * row_stride + j * col_stride]. Strides count elements and may be negative; an input's may
 * be 0. `data` is aligned for its type. This layout is frozen. */
typedef struct scree_array {
  void *data;
  int64_t rows;
  int64_t cols;
  int64_t row_stride;
  int64_t col_stride;
  int32_t type;
  int32_t reserved; /* 0 */
} scree_array;

/* Any layout. The constructors take const data so that inputs need no cast; only outputs are written. */
static inline scree_array scree_strided(const void *data, int32_t type, int64_t rows, int64_t cols, int64_t row_stride,
                                        int64_t col_stride) {
  scree_array array;
  array.data = (void *)(uintptr_t)data; /* NOLINT(performance-no-int-to-ptr): drops const without a warning */
  array.rows = rows;
  array.cols = cols;
  array.row_stride = row_stride;
  array.col_stride = col_stride;
  array.type = type;
  array.reserved = 0;
  return array;
}

/* Row after row, as C stores a matrix. */
static inline scree_array scree_rows_f64(const double *data, int64_t rows, int64_t cols) {
  return scree_strided(data, SCREE_F64, rows, cols, cols, 1);
}
static inline scree_array scree_rows_f32(const float *data, int64_t rows, int64_t cols) {
  return scree_strided(data, SCREE_F32, rows, cols, cols, 1);
}

/* Column after column, as Fortran and Julia store a matrix. */
static inline scree_array scree_columns_f64(const double *data, int64_t rows, int64_t cols) {
  return scree_strided(data, SCREE_F64, rows, cols, 1, rows);
}
static inline scree_array scree_columns_f32(const float *data, int64_t rows, int64_t cols) {
  return scree_strided(data, SCREE_F32, rows, cols, 1, rows);
}

/* Vectors, size x 1. */
static inline scree_array scree_vector_f64(const double *data, int64_t size) { return scree_rows_f64(data, size, 1); }
static inline scree_array scree_vector_f32(const float *data, int64_t size) { return scree_rows_f32(data, size, 1); }
static inline scree_array scree_vector_i32(const int32_t *data, int64_t size) {
  return scree_strided(data, SCREE_I32, size, 1, 1, 1);
}
static inline scree_array scree_vector_i64(const int64_t *data, int64_t size) {
  return scree_strided(data, SCREE_I64, size, 1, 1, 1);
}

/* A sparse matrix, for any argument x or a. Line i holds entries offsets[i] to offsets[i + 1] - 1 of `indices` and
 * `values`. Offsets and indices are vectors of SCREE_I32 or SCREE_I64 that count from `origin`, 0 or 1. The values may
 * have any element type. Indices may be unsorted, and repeats add up. This layout is frozen. */
typedef struct scree_sparse {
  scree_array offsets;
  scree_array indices;
  scree_array values;
  int64_t origin;
} scree_sparse;

/* `parts` must outlive the array. */
static inline scree_array scree_csr(const scree_sparse *parts, int64_t rows, int64_t cols) {
  return scree_strided(parts, SCREE_CSR, rows, cols, 0, 0);
}
static inline scree_array scree_csc(const scree_sparse *parts, int64_t rows, int64_t cols) {
  return scree_strided(parts, SCREE_CSC, rows, cols, 0, 0);
}

/* Entry (row, col) of a dense array of any type, counted from 0. The position is not checked. */
static inline double scree_at(const scree_array *array, int64_t row, int64_t col) {
  const int64_t at = row * array->row_stride + col * array->col_stride;
  switch (array->type) {
    case SCREE_F32: return (double)((const float *)array->data)[at];
    case SCREE_I32: return (double)((const int32_t *)array->data)[at];
    case SCREE_I64: return (double)((const int64_t *)array->data)[at];
    case SCREE_I8: return (double)((const int8_t *)array->data)[at];
    case SCREE_U8: return (double)((const uint8_t *)array->data)[at];
    case SCREE_I16: return (double)((const int16_t *)array->data)[at];
    case SCREE_U16: return (double)((const uint16_t *)array->data)[at];
    default: return ((const double *)array->data)[at];
  }
}

/* For newly allocated memory that is to be an output: asks the system for huge pages, in which first writing it can
 * take a fifth of the time. It changes no contents, and does nothing for NULL or under 4 MiB. */
void scree_prefer_huge_pages(void *memory, int64_t bytes);

/* ---- Options ---- */

typedef struct scree_options scree_options;

/* Each key's comment reads "kind, default: meaning", and every language's table of options is generated from it. A flag
 * (0 or 1) and a choice among constants are set as ints. Where no default is given, leaving the option out differs from
 * every value. A call refuses an option that it would ignore; the comment on each call lists those that it takes. */
enum {
  SCREE_OPT_CENTER = 1,      /* flag, 1: subtract column means; in ridge, fit an intercept */
  SCREE_OPT_SCALE = 2,       /* flag, 0: divide columns by their standard deviations */
  SCREE_OPT_WHITEN = 3,      /* flag, 0: give scores unit variance */
  SCREE_OPT_WEIGHTS = 4,     /* array n x 1: row weights >= 0. A row of weight 0 is never read */
  SCREE_OPT_SOLVER = 5,      /* SCREE_SOLVER_*, SCREE_SOLVER_AUTO: how the data is factored */
  SCREE_OPT_THREADS = 6,     /* int 0 to 2147483647, 0: the most threads, also in the model's calls; 0 is the default */
  SCREE_OPT_CV = 7,          /* SCREE_CV_*: the method; without it LOO, or FOLDS when folds or their count are given */
  SCREE_OPT_FOLDS = 8,       /* integer array n x 1: rows with equal ids are held out together */
  SCREE_OPT_PER_TARGET = 9,  /* flag, 0: choose a lambda for each target */
  SCREE_OPT_COMPONENTS = 10, /* int >= 1: ridge on the leading components alone (principal component regression) */
  SCREE_OPT_FOLD_COUNT = 11, /* int >= 2: deal the rows at random into this many folds of equal size; 5 without it */
  SCREE_OPT_SEED = 12,       /* int, 0: the seed of that deal */
  SCREE_OPT_PENALTY = 13,    /* array p x 1: factors f >= 0 in the penalty lambda * sum(f * beta^2) */
  SCREE_OPT_LAMBDAS = 14,    /* array t x 1: a lambda for each target; pass 0 as the lambda argument */
  SCREE_OPT_DF = 15,         /* real > 0: use the lambda with these degrees of freedom; pass 0 as the argument */
  SCREE_OPT_RULE = 16,       /* SCREE_RULE_*, SCREE_RULE_VARIANCE: the rule by which PCA chooses k */
  SCREE_OPT_CURVE = 17,      /* flag, 0: extend SCREE_PCA_CUMULATIVE from the k kept components to all m */
  SCREE_OPT_STATISTICS = 18, /* flag, 0: add residual variance, R^2 and standard errors to a ridge model */
  SCREE_OPT_LEVERAGE = 19,   /* flag, 0: add each row's leverage and leave-one-out residual to a ridge model */
  SCREE_OPT_COLUMN_WEIGHTS = 20,    /* array p x 1: quadrature weights >= 0. A column of weight 0 is never read */
  SCREE_OPT_SPLIT = 21,             /* SCREE_SPLIT_*, SCREE_SPLIT_ROWS: the side of x that is spread over the ranks */
  SCREE_OPT_ONE_SE = 22,            /* flag, 0: choose the simplest fit within one standard error of the best */
  SCREE_OPT_CV_PREDICTIONS = 23,    /* flag, 0: add each row's held-out prediction to a cross-validated model */
  SCREE_OPT_CHOOSE_COMPONENTS = 24, /* flag, 0: cross-validate each number of components up to SCREE_OPT_COMPONENTS */
  SCREE_OPT_SPECTRUM = 25 /* flag, 1: let a plain ridge model keep the m x m matrix that its spectrum comes from */
};

enum {
  SCREE_SOLVER_AUTO = 0, /* the fastest route whose error test passes */
  SCREE_SOLVER_GESDD = 1 /* gesdd on a copy of the data */
};

enum {
  SCREE_CV_LOO = 0,    /* exact leave-one-out */
  SCREE_CV_GCV = 1,    /* generalised cross-validation, n RSS / (n - df - 1)^2 */
  SCREE_CV_FOLDS = 2,  /* k-fold */
  SCREE_CV_FORWARD = 3 /* each fold but the first is predicted from those with lower ids; by count, runs of rows */
};

enum {
  SCREE_SPLIT_ROWS = 0,   /* each rank passes its own rows, with their y, weights and fold ids */
  SCREE_SPLIT_COLUMNS = 1 /* each rank passes its own columns, with their column weights and penalty factors */
};

scree_status scree_options_create(scree_options **out);
scree_status scree_options_set_int(scree_options *options, int32_t key, int64_t value);
scree_status scree_options_set_real(scree_options *options, int32_t key, double value);
/* Copies the array. */
scree_status scree_options_set_array(scree_options *options, int32_t key, const scree_array *value);
/* Returns the option to its default. */
scree_status scree_options_unset(scree_options *options, int32_t key);
void scree_options_free(scree_options *options);

/* Called on the caller's thread between blocks of rows. `fraction` never falls, and is 1 in a job's last call. A
 * result other than 0 cancels the job, which returns SCREE_ERROR_CANCELLED. It may call Scree. */
typedef int32_t (*scree_progress)(double fraction, void *user);

/* Every call that takes options takes a callback and SCREE_OPT_THREADS, and a communicator (scree_mpi.h) with
 * SCREE_OPT_SPLIT. NULL removes the callback. */
scree_status scree_options_set_progress(scree_options *options, scree_progress callback, void *user);

/* ---- SVD and selection ---- */

/* The leading k singular triplets of a (n x p), as it is: no centring. s is k x 1 with 1 <= k <= m, u is n x k and vt
 * is k x p; u and vt may be NULL. The largest entry of each row of vt is positive. Options: SOLVER; CENTER may be 0. */
scree_status scree_svd(const scree_array *a, const scree_options *options, const scree_array *u, const scree_array *s,
                       const scree_array *vt);

enum {
  SCREE_RULE_VARIANCE = 0,      /* the fewest values whose share of sum(s^2) reaches the threshold */
  SCREE_RULE_SINGULAR_SUM = 1,  /* the fewest values whose share of sum(s) reaches the threshold */
  SCREE_RULE_ELBOW = 2,         /* where the cumulative variance curve is farthest above its chord */
  SCREE_RULE_GAVISH_DONOHO = 3, /* the values above the optimal hard threshold for noise of unknown level */
  SCREE_RULE_MLE = 4            /* Minka's evidence for probabilistic PCA; needs rows >= cols */
};

/* How many of the singular values s (m x 1, largest first) of a rows x cols matrix a rule keeps; never more than the
 * numerical rank. The first two rules take 0 < threshold <= 1, and accept fewer than m values, whose sum is then the
 * whole. The others take 0. */
scree_status scree_select_rank(const scree_array *s, int64_t rows, int64_t cols, int32_t rule, double threshold,
                               int64_t *rank);

/* keep[j] = 1 where the variance of column j of x (n x p) is above min_variance, else 0. keep is p x 1, SCREE_I32 or
 * SCREE_I64. A column that varies by rounding alone is constant. Options: WEIGHTS, COLUMN_WEIGHTS (as a mask). */
scree_status scree_select_columns(const scree_array *x, double min_variance, const scree_options *options,
                                  const scree_array *keep);

/* ---- Routes ---- */

enum {
  SCREE_ROUTE_GESDD = 1, /* gesdd on a copy of the data, or gesvd where it does not converge */
  SCREE_ROUTE_GRAM = 2,  /* the Gram matrix of the short side */
  SCREE_ROUTE_QR = 3,    /* a triangular factor built block by block */
  SCREE_ROUTE_KRYLOV = 4 /* block Lanczos, or conjugate gradients */
};

/* "gesdd", "gram", "qr", "krylov" or "unknown". */
const char *scree_route_name(int32_t route);

/* ---- PCA ---- */

typedef struct scree_pca scree_pca;

enum {
  SCREE_PCA_COMPONENTS = 1,      /* k x p, rows that are orthonormal under the column weights */
  SCREE_PCA_SINGULAR_VALUES = 2, /* k x 1 */
  SCREE_PCA_VARIANCE = 3,        /* k x 1 */
  SCREE_PCA_VARIANCE_RATIO = 4,  /* k x 1, shares of the total variance */
  SCREE_PCA_MEAN = 5,            /* p x 1; zeros without centring */
  SCREE_PCA_SCALE = 6,           /* p x 1; ones without scaling */
  SCREE_PCA_TOTAL_VARIANCE = 7,  /* 1 x 1 */
  SCREE_PCA_CUMULATIVE = 8,      /* k x 1, the running sum of the shares; m x 1 with SCREE_OPT_CURVE */
  SCREE_PCA_DISCARDED = 9,       /* 1 x 1, the sum of squares that a limited stream dropped; else 0 */
  SCREE_PCA_ROWS = 10            /* 1 x 1, n */
};

/* Fits x (n x p). components > 0 keeps that many; 0 < variance <= 1 keeps the fewest that reach that share; both keep
 * the smaller number; neither keeps m. With SCREE_OPT_RULE, `variance` is the rule's threshold, as in
 * scree_select_rank. k is 0 where a rule keeps nothing. Options: CENTER, SCALE, WHITEN, WEIGHTS,
 * COLUMN_WEIGHTS, SOLVER, RULE, CURVE. */
scree_status scree_pca_fit(const scree_array *x, int64_t components, double variance, const scree_options *options,
                           scree_pca **out);

/* The scores (rows x k) of any rows x (rows x p). One row of up to 1024 columns allocates nothing. */
scree_status scree_pca_scores(const scree_pca *pca, const scree_array *x, const scree_array *scores);

/* The same with a thread count, a callback or a communicator. A model of split columns needs its communicator: each
 * rank passes its own columns of x, and gets all the scores. */
scree_status scree_pca_scores_with(const scree_pca *pca, const scree_array *x, const scree_array *scores,
                                   const scree_options *options);

/* The rows x (rows x p), in the caller's units, that scores (rows x k) stand for. */
scree_status scree_pca_reconstruct(const scree_pca *pca, const scree_array *scores, const scree_array *x);

/* For each row of x (rows x p): Hotelling's T^2 = sum(score^2 / variance), and Q, the squared distance from the kept
 * components' span in centred and scaled units. Each is rows x 1; either may be NULL. */
scree_status scree_pca_distances(const scree_pca *pca, const scree_array *x, const scree_array *t2,
                                 const scree_array *q);

scree_status scree_pca_distances_with(const scree_pca *pca, const scree_array *x, const scree_array *t2,
                                      const scree_array *q, const scree_options *options);

/* A model of the leading components of `pca`, without refitting. The arguments are those of scree_pca_fit, and must
 * not ask for more than `pca` holds. */
scree_status scree_pca_truncate(const scree_pca *pca, int64_t components, double variance, scree_pca **out);

/* Fills a read-only SCREE_F64 view, which lives as long as the model. Follow its strides, or use scree_at. */
scree_status scree_pca_get(const scree_pca *pca, int32_t field, scree_array *view);

/* The SCREE_ROUTE_* that the fit took; 0 for NULL. */
int32_t scree_pca_route(const scree_pca *pca);

/* Another handle to the same model, in constant time. Each is freed on its own. */
scree_status scree_pca_copy(const scree_pca *pca, scree_pca **out);

/* The bytes of memory that the model holds; 0 for NULL. */
int64_t scree_pca_memory(const scree_pca *pca);

void scree_pca_free(scree_pca *pca);

/* ---- Ridge regression ---- */

typedef struct scree_ridge scree_ridge;

enum {
  SCREE_RIDGE_COEF = 1,      /* p x t, in the caller's units */
  SCREE_RIDGE_INTERCEPT = 2, /* t x 1 */
  SCREE_RIDGE_LAMBDA = 3,    /* t x 1 */
  /* After a plain fit these three are computed when first asked for, or by scree_ridge_with_spectrum. */
  SCREE_RIDGE_DF = 4,        /* t x 1, the sum of the shrinkage factors; the intercept is not counted */
  SCREE_RIDGE_SHRINKAGE = 5, /* m x t, d^2 / (d^2 + lambda); 1 in unpenalised directions, which come first */
  SCREE_RIDGE_SINGULAR_VALUES =
      6, /* m x 1, d; 0 for rounding; without STATISTICS, NaN where it has under three digits */
  /* After cross-validation. */
  SCREE_RIDGE_AT_EDGE = 7,    /* t x 1, 1 where lambda is the least or the greatest that was tried, else 0 */
  SCREE_RIDGE_CV_LAMBDAS = 8, /* L x 1, in the caller's order; ascending after a search */
  SCREE_RIDGE_CV_ERROR = 9,   /* L x t, sum(w e^2) / sum(w); +Inf where it is undefined */
  /* With SCREE_OPT_STATISTICS. The covariance is the sampling one, s^2 V diag(d^2 / (d^2 + lambda)^2) V^T. */
  SCREE_RIDGE_RESIDUAL_VARIANCE = 10, /* t x 1, s^2; NaN where no residual degree of freedom is left */
  SCREE_RIDGE_R2 = 11,                /* t x 1; without an intercept, 1 - RSS / sum(w y^2) */
  SCREE_RIDGE_COEF_SE = 12,           /* p x t */
  SCREE_RIDGE_INTERCEPT_SE = 13,      /* t x 1 */
  /* With SCREE_OPT_LEVERAGE; one row for each row of x, 0 where its weight is 0. */
  SCREE_RIDGE_LEVERAGE = 14, /* rows x t, the intercept's share included */
  SCREE_RIDGE_LOO_RESIDUALS =
      15, /* rows x t, y minus its prediction by the fit without that row; not with COMPONENTS */
  /* Each with its condition. */
  SCREE_RIDGE_CV_SE = 16, /* L x t, the standard error of SCREE_RIDGE_CV_ERROR; after any cross-validation but GCV */
  SCREE_RIDGE_CV_PREDICTIONS = 17, /* rows x t, with SCREE_OPT_CV_PREDICTIONS; NaN for a row that is never held out */
  SCREE_RIDGE_RESIDUAL_DF = 18,    /* t x 1, the divisor of s^2, n - trace(2 H - H^2); with SCREE_OPT_STATISTICS */
  SCREE_RIDGE_COMPONENTS = 19,     /* t x 1, the chosen number; with SCREE_OPT_CHOOSE_COMPONENTS */
  SCREE_RIDGE_CV_COMPONENTS = 20,  /* L x 1, the number in each row of SCREE_RIDGE_CV_ERROR; with the same */
  SCREE_RIDGE_ROWS = 21,           /* 1 x 1, n; not in a file of format 1 */
  SCREE_RIDGE_CENTERED = 22        /* 1 x 1, 1 if an intercept was fitted, else 0; the same */
};

/* Minimises sum(w (y - b - x beta)^2) + lambda |beta|^2 for x (n x p) and each column of y (n x t). lambda = 0 gives
 * the least-squares solution of least norm. Options: CENTER, SCALE, WEIGHTS, COLUMN_WEIGHTS, SOLVER, COMPONENTS,
 * PENALTY, LAMBDAS, DF, STATISTICS, LEVERAGE, SPECTRUM. */
scree_status scree_ridge_fit(const scree_array *x, const scree_array *y, double lambda, const scree_options *options,
                             scree_ridge **out);

/* Fits with the best of `lambdas` (L x 1), or, for NULL, the best in a search of the range that the spectrum gives.
 * Options: those of scree_ridge_fit but LAMBDAS, DF and SPECTRUM; CV, FOLDS, FOLD_COUNT, SEED, PER_TARGET, ONE_SE,
 * CV_PREDICTIONS, CHOOSE_COMPONENTS. COMPONENTS needs GCV or folds. CHOOSE_COMPONENTS tries each number of components
 * with each of `lambdas`, or with lambda = 0 for NULL, and its method is 5 folds unless another is given. */
scree_status scree_ridge_cv(const scree_array *x, const scree_array *y, const scree_array *lambdas,
                            const scree_options *options, scree_ridge **out);

/* The fits for all `lambdas` (L x 1) from one factorisation. coef is p x (t L), with target i of lambda l in column
 * l t + i. intercept is t x L and df is L x 1; either may be NULL. Options: CENTER, SCALE, WEIGHTS, SOLVER, COMPONENTS,
 * PENALTY, COLUMN_WEIGHTS. */
scree_status scree_ridge_path(const scree_array *x, const scree_array *y, const scree_array *lambdas,
                              const scree_options *options, const scree_array *coef, const scree_array *intercept,
                              const scree_array *df);

/* The predictions y (rows x t) for any rows x (rows x p). One row of up to 1024 columns allocates nothing. */
scree_status scree_ridge_predict(const scree_ridge *ridge, const scree_array *x, const scree_array *y);

/* As scree_pca_scores_with. */
scree_status scree_ridge_predict_with(const scree_ridge *ridge, const scree_array *x, const scree_array *y,
                                      const scree_options *options);

/* The standard errors se (rows x t) of those predictions, for a model with SCREE_OPT_STATISTICS. For a new observation
 * of weight w, add the residual variance over w to se^2. */
scree_status scree_ridge_predict_se(const scree_ridge *ridge, const scree_array *x, const scree_array *se);

scree_status scree_ridge_predict_se_with(const scree_ridge *ridge, const scree_array *x, const scree_array *se,
                                         const scree_options *options);

/* The same model with its degrees of freedom, shrinkage factors and singular values computed, and without the m x m
 * matrix that a plain fit keeps for them. Options: a thread count and a callback. */
scree_status scree_ridge_with_spectrum(const scree_ridge *ridge, const scree_options *options, scree_ridge **out);

/* As scree_pca_get. A field that the fit did not ask for gives SCREE_ERROR_VALUE. */
scree_status scree_ridge_get(const scree_ridge *ridge, int32_t field, scree_array *view);

/* The SCREE_ROUTE_* that the fit took; 0 for NULL. */
int32_t scree_ridge_route(const scree_ridge *ridge);

/* As scree_pca_copy. */
scree_status scree_ridge_copy(const scree_ridge *ridge, scree_ridge **out);

/* As scree_pca_memory. */
int64_t scree_ridge_memory(const scree_ridge *ridge);

void scree_ridge_free(scree_ridge *ridge);

/* ---- Streams ---- */

/* An exact summary of all rows added so far: the rows themselves while they are few, and then a p x p factor. Any
 * number of threads may read a stream, but none while one adds to it or merges into it. A call that fails leaves it as
 * it was. */
typedef struct scree_stream scree_stream;

/* A stream of p = features columns and t = targets, which is 0 for PCA alone. */
scree_status scree_stream_create(int64_t features, int64_t targets, scree_stream **out);

/* The same with options. COLUMN_WEIGHTS hold for all that follows. COMPONENTS = r makes a limited stream, for centred
 * and unscaled PCA alone, which keeps an exact mean and total variance and about r directions. With a communicator and
 * SCREE_SPLIT_COLUMNS, `features` counts this rank's columns, and adding, merging and fitting need both again. With
 * split rows each rank's stream is its own, and a fit with the communicator is of all of them. */
scree_status scree_stream_create_with(int64_t features, int64_t targets, const scree_options *options,
                                      scree_stream **out);

/* Adds x (rows x p) with y (rows x t; NULL if t is 0) and weights (rows x 1, or NULL). rows may be 0. */
scree_status scree_stream_add(scree_stream *stream, const scree_array *x, const scree_array *y,
                              const scree_array *weights);

/* The same, with a thread count, a callback or a communicator. */
scree_status scree_stream_add_with(scree_stream *stream, const scree_array *x, const scree_array *y,
                                   const scree_array *weights, const scree_options *options);

/* Adds the rows of `from`, which is unchanged. */
scree_status scree_stream_merge(scree_stream *into, const scree_stream *from);

scree_status scree_stream_merge_with(scree_stream *into, const scree_stream *from, const scree_options *options);

/* A copy that goes on independently. */
scree_status scree_stream_copy(const scree_stream *stream, scree_stream **out);

/* The rows of positive weight so far, p and t. Any of the three may be NULL. */
scree_status scree_stream_shape(const scree_stream *stream, int64_t *rows, int64_t *features, int64_t *targets);

/* scree_pca_fit and scree_ridge_fit of the rows so far. They take the same options but WEIGHTS, SOLVER and LEVERAGE. */
scree_status scree_stream_pca(const scree_stream *stream, int64_t components, double variance,
                              const scree_options *options, scree_pca **out);
scree_status scree_stream_ridge(const scree_stream *stream, double lambda, const scree_options *options,
                                scree_ridge **out);

/* scree_ridge_cv of the rows so far, by GCV, the one method that needs no second look at them. */
scree_status scree_stream_ridge_cv(const scree_stream *stream, const scree_array *lambdas, const scree_options *options,
                                   scree_ridge **out);

/* The scores (n x k) of the rows that went into a limited stream, in their order, under a model that was fitted to it
 * as it is now. */
scree_status scree_stream_scores(const scree_stream *stream, const scree_pca *pca, const scree_array *scores);

/* As scree_pca_memory. */
int64_t scree_stream_memory(const scree_stream *stream);

void scree_stream_free(scree_stream *stream);

/* ---- Saving ---- */

/* Saving replaces the file atomically: after a failure or a kill, the earlier file is whole. */
scree_status scree_pca_save(const scree_pca *pca, const char *path);
scree_status scree_ridge_save(const scree_ridge *ridge, const char *path);
scree_status scree_stream_save(const scree_stream *stream, const char *path);

scree_status scree_pca_load(const char *path, scree_pca **out);
scree_status scree_ridge_load(const char *path, scree_ridge **out);
scree_status scree_stream_load(const char *path, scree_stream **out);

/* The bytes of that file, into a buffer of `capacity` bytes. *size becomes their number; a NULL buffer only asks for
 * it, and one that is too small gives SCREE_ERROR_SHAPE. */
scree_status scree_pca_to_bytes(const scree_pca *pca, void *buffer, int64_t capacity, int64_t *size);
scree_status scree_ridge_to_bytes(const scree_ridge *ridge, void *buffer, int64_t capacity, int64_t *size);
scree_status scree_stream_to_bytes(const scree_stream *stream, void *buffer, int64_t capacity, int64_t *size);

scree_status scree_pca_from_bytes(const void *buffer, int64_t size, scree_pca **out);
scree_status scree_ridge_from_bytes(const void *buffer, int64_t size, scree_ridge **out);
scree_status scree_stream_from_bytes(const void *buffer, int64_t size, scree_stream **out);

/* ---- Images ---- */

/* An image is a model or stream as one array of doubles without pointers, for languages that copy values themselves.
 * The address of an image, or of any copy of it, serves as a const handle, in constant time, and is never freed. It
 * holds for the library that made it; files and bytes are the forms that last. `capacity` and *size count doubles, and
 * are otherwise as for scree_pca_to_bytes. An image cannot compute a field on demand: use scree_ridge_with_spectrum. */
scree_status scree_pca_to_image(const scree_pca *pca, double *image, int64_t capacity, int64_t *size);
scree_status scree_ridge_to_image(const scree_ridge *ridge, double *image, int64_t capacity, int64_t *size);
scree_status scree_stream_to_image(const scree_stream *stream, double *image, int64_t capacity, int64_t *size);

/* scree_stream_add_with and scree_stream_merge_with for an image. While it has room they change it in place and set
 * *grown to NULL. Otherwise they leave it as it was, and *grown is the result, from which to take the next image. */
scree_status scree_stream_image_add(double *image, const scree_array *x, const scree_array *y,
                                    const scree_array *weights, const scree_options *options, scree_stream **grown);
scree_status scree_stream_image_merge(double *image, const scree_stream *from, const scree_options *options,
                                      scree_stream **grown);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

! Generated from the C headers by capi/generate_bindings.py. Do not edit.
module scree_raw
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_funptr, c_int, c_int32_t, c_int64_t, c_ptr
  implicit none

  integer(c_int32_t), parameter :: SCREE_VERSION_MAJOR = 1
  integer(c_int32_t), parameter :: SCREE_VERSION_MINOR = 1
  integer(c_int32_t), parameter :: SCREE_VERSION_PATCH = 0
  integer(c_int32_t), parameter :: SCREE_OK = 0
  integer(c_int32_t), parameter :: SCREE_ERROR_NULL = 1
  integer(c_int32_t), parameter :: SCREE_ERROR_SHAPE = 2
  integer(c_int32_t), parameter :: SCREE_ERROR_TYPE = 3
  integer(c_int32_t), parameter :: SCREE_ERROR_VALUE = 4
  integer(c_int32_t), parameter :: SCREE_ERROR_OPTION = 5
  integer(c_int32_t), parameter :: SCREE_ERROR_NOT_FINITE = 6
  integer(c_int32_t), parameter :: SCREE_ERROR_OVERLAP = 7
  integer(c_int32_t), parameter :: SCREE_ERROR_TOO_LARGE = 8
  integer(c_int32_t), parameter :: SCREE_ERROR_MEMORY = 9
  integer(c_int32_t), parameter :: SCREE_ERROR_CONVERGENCE = 10
  integer(c_int32_t), parameter :: SCREE_ERROR_RANGE = 11
  integer(c_int32_t), parameter :: SCREE_ERROR_IO = 12
  integer(c_int32_t), parameter :: SCREE_ERROR_FORMAT = 13
  integer(c_int32_t), parameter :: SCREE_ERROR_CANCELLED = 14
  integer(c_int32_t), parameter :: SCREE_ERROR_RANKS = 15
  integer(c_int32_t), parameter :: SCREE_ERROR_INTERNAL = 16
  integer(c_int32_t), parameter :: SCREE_ERROR_BACKEND = 17
  integer(c_int32_t), parameter :: SCREE_F64 = 1
  integer(c_int32_t), parameter :: SCREE_F32 = 2
  integer(c_int32_t), parameter :: SCREE_I32 = 3
  integer(c_int32_t), parameter :: SCREE_I64 = 4
  integer(c_int32_t), parameter :: SCREE_I8 = 5
  integer(c_int32_t), parameter :: SCREE_U8 = 6
  integer(c_int32_t), parameter :: SCREE_I16 = 7
  integer(c_int32_t), parameter :: SCREE_U16 = 8
  integer(c_int32_t), parameter :: SCREE_CSR = 9
  integer(c_int32_t), parameter :: SCREE_CSC = 10
  integer(c_int32_t), parameter :: SCREE_OPT_CENTER = 1
  integer(c_int32_t), parameter :: SCREE_OPT_SCALE = 2
  integer(c_int32_t), parameter :: SCREE_OPT_WHITEN = 3
  integer(c_int32_t), parameter :: SCREE_OPT_WEIGHTS = 4
  integer(c_int32_t), parameter :: SCREE_OPT_SOLVER = 5
  integer(c_int32_t), parameter :: SCREE_OPT_THREADS = 6
  integer(c_int32_t), parameter :: SCREE_OPT_CV = 7
  integer(c_int32_t), parameter :: SCREE_OPT_FOLDS = 8
  integer(c_int32_t), parameter :: SCREE_OPT_PER_TARGET = 9
  integer(c_int32_t), parameter :: SCREE_OPT_COMPONENTS = 10
  integer(c_int32_t), parameter :: SCREE_OPT_FOLD_COUNT = 11
  integer(c_int32_t), parameter :: SCREE_OPT_SEED = 12
  integer(c_int32_t), parameter :: SCREE_OPT_PENALTY = 13
  integer(c_int32_t), parameter :: SCREE_OPT_LAMBDAS = 14
  integer(c_int32_t), parameter :: SCREE_OPT_DF = 15
  integer(c_int32_t), parameter :: SCREE_OPT_RULE = 16
  integer(c_int32_t), parameter :: SCREE_OPT_CURVE = 17
  integer(c_int32_t), parameter :: SCREE_OPT_STATISTICS = 18
  integer(c_int32_t), parameter :: SCREE_OPT_LEVERAGE = 19
  integer(c_int32_t), parameter :: SCREE_OPT_COLUMN_WEIGHTS = 20
  integer(c_int32_t), parameter :: SCREE_OPT_SPLIT = 21
  integer(c_int32_t), parameter :: SCREE_OPT_ONE_SE = 22
  integer(c_int32_t), parameter :: SCREE_OPT_CV_PREDICTIONS = 23
  integer(c_int32_t), parameter :: SCREE_OPT_CHOOSE_COMPONENTS = 24
  integer(c_int32_t), parameter :: SCREE_OPT_SPECTRUM = 25
  integer(c_int32_t), parameter :: SCREE_SOLVER_AUTO = 0
  integer(c_int32_t), parameter :: SCREE_SOLVER_GESDD = 1
  integer(c_int32_t), parameter :: SCREE_CV_LOO = 0
  integer(c_int32_t), parameter :: SCREE_CV_GCV = 1
  integer(c_int32_t), parameter :: SCREE_CV_FOLDS = 2
  integer(c_int32_t), parameter :: SCREE_CV_FORWARD = 3
  integer(c_int32_t), parameter :: SCREE_SPLIT_ROWS = 0
  integer(c_int32_t), parameter :: SCREE_SPLIT_COLUMNS = 1
  integer(c_int32_t), parameter :: SCREE_RULE_VARIANCE = 0
  integer(c_int32_t), parameter :: SCREE_RULE_SINGULAR_SUM = 1
  integer(c_int32_t), parameter :: SCREE_RULE_ELBOW = 2
  integer(c_int32_t), parameter :: SCREE_RULE_GAVISH_DONOHO = 3
  integer(c_int32_t), parameter :: SCREE_RULE_MLE = 4
  integer(c_int32_t), parameter :: SCREE_ROUTE_GESDD = 1
  integer(c_int32_t), parameter :: SCREE_ROUTE_GRAM = 2
  integer(c_int32_t), parameter :: SCREE_ROUTE_QR = 3
  integer(c_int32_t), parameter :: SCREE_ROUTE_KRYLOV = 4
  integer(c_int32_t), parameter :: SCREE_PCA_COMPONENTS = 1
  integer(c_int32_t), parameter :: SCREE_PCA_SINGULAR_VALUES = 2
  integer(c_int32_t), parameter :: SCREE_PCA_VARIANCE = 3
  integer(c_int32_t), parameter :: SCREE_PCA_VARIANCE_RATIO = 4
  integer(c_int32_t), parameter :: SCREE_PCA_MEAN = 5
  integer(c_int32_t), parameter :: SCREE_PCA_SCALE = 6
  integer(c_int32_t), parameter :: SCREE_PCA_TOTAL_VARIANCE = 7
  integer(c_int32_t), parameter :: SCREE_PCA_CUMULATIVE = 8
  integer(c_int32_t), parameter :: SCREE_PCA_DISCARDED = 9
  integer(c_int32_t), parameter :: SCREE_PCA_ROWS = 10
  integer(c_int32_t), parameter :: SCREE_RIDGE_COEF = 1
  integer(c_int32_t), parameter :: SCREE_RIDGE_INTERCEPT = 2
  integer(c_int32_t), parameter :: SCREE_RIDGE_LAMBDA = 3
  integer(c_int32_t), parameter :: SCREE_RIDGE_DF = 4
  integer(c_int32_t), parameter :: SCREE_RIDGE_SHRINKAGE = 5
  integer(c_int32_t), parameter :: SCREE_RIDGE_SINGULAR_VALUES = 6
  integer(c_int32_t), parameter :: SCREE_RIDGE_AT_EDGE = 7
  integer(c_int32_t), parameter :: SCREE_RIDGE_CV_LAMBDAS = 8
  integer(c_int32_t), parameter :: SCREE_RIDGE_CV_ERROR = 9
  integer(c_int32_t), parameter :: SCREE_RIDGE_RESIDUAL_VARIANCE = 10
  integer(c_int32_t), parameter :: SCREE_RIDGE_R2 = 11
  integer(c_int32_t), parameter :: SCREE_RIDGE_COEF_SE = 12
  integer(c_int32_t), parameter :: SCREE_RIDGE_INTERCEPT_SE = 13
  integer(c_int32_t), parameter :: SCREE_RIDGE_LEVERAGE = 14
  integer(c_int32_t), parameter :: SCREE_RIDGE_LOO_RESIDUALS = 15
  integer(c_int32_t), parameter :: SCREE_RIDGE_CV_SE = 16
  integer(c_int32_t), parameter :: SCREE_RIDGE_CV_PREDICTIONS = 17
  integer(c_int32_t), parameter :: SCREE_RIDGE_RESIDUAL_DF = 18
  integer(c_int32_t), parameter :: SCREE_RIDGE_COMPONENTS = 19
  integer(c_int32_t), parameter :: SCREE_RIDGE_CV_COMPONENTS = 20
  integer(c_int32_t), parameter :: SCREE_RIDGE_ROWS = 21
  integer(c_int32_t), parameter :: SCREE_RIDGE_CENTERED = 22

  type, bind(c) :: scree_array
    type(c_ptr) :: data
    integer(c_int64_t) :: rows
    integer(c_int64_t) :: cols
    integer(c_int64_t) :: row_stride
    integer(c_int64_t) :: col_stride
    integer(c_int32_t) :: type
    integer(c_int32_t) :: reserved
  end type

  type, bind(c) :: scree_sparse
    type(scree_array) :: offsets
    type(scree_array) :: indices
    type(scree_array) :: values
    integer(c_int64_t) :: origin
  end type

  interface
    type(c_ptr) function scree_status_name(status) bind(c)
      import
      integer(c_int32_t), value :: status
    end function
    type(c_ptr) function scree_last_error() bind(c)
      import
    end function
    type(c_ptr) function scree_last_error_from(origin) bind(c)
      import
      integer(c_int32_t), value :: origin
    end function
    type(c_ptr) function scree_version() bind(c)
      import
    end function
    type(c_ptr) function scree_backend_name() bind(c)
      import
    end function
    type(c_ptr) function scree_backend_version() bind(c)
      import
    end function
    type(c_ptr) function scree_backend_kernel() bind(c)
      import
    end function
    integer(c_int32_t) function scree_backend_threads() bind(c)
      import
    end function
    integer(c_int32_t) function scree_default_threads() bind(c)
      import
    end function
    subroutine scree_prefer_huge_pages(memory, bytes) bind(c)
      import
      type(c_ptr), value :: memory
      integer(c_int64_t), value :: bytes
    end subroutine
    integer(c_int32_t) function scree_options_create(out) bind(c)
      import
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_options_set_int(options, key, value) bind(c)
      import
      type(c_ptr), value :: options
      integer(c_int32_t), value :: key
      integer(c_int64_t), value :: value
    end function
    integer(c_int32_t) function scree_options_set_real(options, key, value) bind(c)
      import
      type(c_ptr), value :: options
      integer(c_int32_t), value :: key
      real(c_double), value :: value
    end function
    integer(c_int32_t) function scree_options_set_array(options, key, value) bind(c)
      import
      type(c_ptr), value :: options
      integer(c_int32_t), value :: key
      type(scree_array), intent(in), optional :: value
    end function
    integer(c_int32_t) function scree_options_unset(options, key) bind(c)
      import
      type(c_ptr), value :: options
      integer(c_int32_t), value :: key
    end function
    subroutine scree_options_free(options) bind(c)
      import
      type(c_ptr), value :: options
    end subroutine
    integer(c_int32_t) function scree_options_set_progress(options, callback, user) bind(c)
      import
      type(c_ptr), value :: options
      type(c_funptr), value :: callback
      type(c_ptr), value :: user
    end function
    integer(c_int32_t) function scree_svd(a, options, u, s, vt) bind(c)
      import
      type(scree_array), intent(in), optional :: a
      type(c_ptr), value :: options
      type(scree_array), intent(in), optional :: u
      type(scree_array), intent(in), optional :: s
      type(scree_array), intent(in), optional :: vt
    end function
    integer(c_int32_t) function scree_select_rank(s, rows, cols, rule, threshold, rank) bind(c)
      import
      type(scree_array), intent(in), optional :: s
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: cols
      integer(c_int32_t), value :: rule
      real(c_double), value :: threshold
      integer(c_int64_t), intent(out), optional :: rank
    end function
    integer(c_int32_t) function scree_select_columns(x, min_variance, options, keep) bind(c)
      import
      type(scree_array), intent(in), optional :: x
      real(c_double), value :: min_variance
      type(c_ptr), value :: options
      type(scree_array), intent(in), optional :: keep
    end function
    type(c_ptr) function scree_route_name(route) bind(c)
      import
      integer(c_int32_t), value :: route
    end function
    integer(c_int32_t) function scree_pca_fit(x, components, variance, options, out) bind(c)
      import
      type(scree_array), intent(in), optional :: x
      integer(c_int64_t), value :: components
      real(c_double), value :: variance
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_pca_scores(pca, x, scores) bind(c)
      import
      type(c_ptr), value :: pca
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: scores
    end function
    integer(c_int32_t) function scree_pca_scores_with(pca, x, scores, options) bind(c)
      import
      type(c_ptr), value :: pca
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: scores
      type(c_ptr), value :: options
    end function
    integer(c_int32_t) function scree_pca_reconstruct(pca, scores, x) bind(c)
      import
      type(c_ptr), value :: pca
      type(scree_array), intent(in), optional :: scores
      type(scree_array), intent(in), optional :: x
    end function
    integer(c_int32_t) function scree_pca_distances(pca, x, t2, q) bind(c)
      import
      type(c_ptr), value :: pca
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: t2
      type(scree_array), intent(in), optional :: q
    end function
    integer(c_int32_t) function scree_pca_distances_with(pca, x, t2, q, options) bind(c)
      import
      type(c_ptr), value :: pca
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: t2
      type(scree_array), intent(in), optional :: q
      type(c_ptr), value :: options
    end function
    integer(c_int32_t) function scree_pca_truncate(pca, components, variance, out) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int64_t), value :: components
      real(c_double), value :: variance
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_pca_get(pca, field, view) bind(c)
      import
      type(c_ptr), value :: pca
      integer(c_int32_t), value :: field
      type(scree_array), intent(out) :: view
    end function
    integer(c_int32_t) function scree_pca_route(pca) bind(c)
      import
      type(c_ptr), value :: pca
    end function
    integer(c_int32_t) function scree_pca_copy(pca, out) bind(c)
      import
      type(c_ptr), value :: pca
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int64_t) function scree_pca_memory(pca) bind(c)
      import
      type(c_ptr), value :: pca
    end function
    subroutine scree_pca_free(pca) bind(c)
      import
      type(c_ptr), value :: pca
    end subroutine
    integer(c_int32_t) function scree_ridge_fit(x, y, lambda, options, out) bind(c)
      import
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      real(c_double), value :: lambda
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_ridge_cv(x, y, lambdas, options, out) bind(c)
      import
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      type(scree_array), intent(in), optional :: lambdas
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_ridge_path(x, y, lambdas, options, coef, intercept, df) bind(c)
      import
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      type(scree_array), intent(in), optional :: lambdas
      type(c_ptr), value :: options
      type(scree_array), intent(in), optional :: coef
      type(scree_array), intent(in), optional :: intercept
      type(scree_array), intent(in), optional :: df
    end function
    integer(c_int32_t) function scree_ridge_predict(ridge, x, y) bind(c)
      import
      type(c_ptr), value :: ridge
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
    end function
    integer(c_int32_t) function scree_ridge_predict_with(ridge, x, y, options) bind(c)
      import
      type(c_ptr), value :: ridge
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      type(c_ptr), value :: options
    end function
    integer(c_int32_t) function scree_ridge_predict_se(ridge, x, se) bind(c)
      import
      type(c_ptr), value :: ridge
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: se
    end function
    integer(c_int32_t) function scree_ridge_predict_se_with(ridge, x, se, options) bind(c)
      import
      type(c_ptr), value :: ridge
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: se
      type(c_ptr), value :: options
    end function
    integer(c_int32_t) function scree_ridge_with_spectrum(ridge, options, out) bind(c)
      import
      type(c_ptr), value :: ridge
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_ridge_get(ridge, field, view) bind(c)
      import
      type(c_ptr), value :: ridge
      integer(c_int32_t), value :: field
      type(scree_array), intent(out) :: view
    end function
    integer(c_int32_t) function scree_ridge_route(ridge) bind(c)
      import
      type(c_ptr), value :: ridge
    end function
    integer(c_int32_t) function scree_ridge_copy(ridge, out) bind(c)
      import
      type(c_ptr), value :: ridge
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int64_t) function scree_ridge_memory(ridge) bind(c)
      import
      type(c_ptr), value :: ridge
    end function
    subroutine scree_ridge_free(ridge) bind(c)
      import
      type(c_ptr), value :: ridge
    end subroutine
    integer(c_int32_t) function scree_stream_create(features, targets, out) bind(c)
      import
      integer(c_int64_t), value :: features
      integer(c_int64_t), value :: targets
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_create_with(features, targets, options, out) bind(c)
      import
      integer(c_int64_t), value :: features
      integer(c_int64_t), value :: targets
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_add(stream, x, y, weights) bind(c)
      import
      type(c_ptr), value :: stream
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      type(scree_array), intent(in), optional :: weights
    end function
    integer(c_int32_t) function scree_stream_add_with(stream, x, y, weights, options) bind(c)
      import
      type(c_ptr), value :: stream
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      type(scree_array), intent(in), optional :: weights
      type(c_ptr), value :: options
    end function
    integer(c_int32_t) function scree_stream_merge(into, from) bind(c)
      import
      type(c_ptr), value :: into
      type(c_ptr), value :: from
    end function
    integer(c_int32_t) function scree_stream_merge_with(into, from, options) bind(c)
      import
      type(c_ptr), value :: into
      type(c_ptr), value :: from
      type(c_ptr), value :: options
    end function
    integer(c_int32_t) function scree_stream_copy(stream, out) bind(c)
      import
      type(c_ptr), value :: stream
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_shape(stream, rows, features, targets) bind(c)
      import
      type(c_ptr), value :: stream
      integer(c_int64_t), intent(out), optional :: rows
      integer(c_int64_t), intent(out), optional :: features
      integer(c_int64_t), intent(out), optional :: targets
    end function
    integer(c_int32_t) function scree_stream_pca(stream, components, variance, options, out) bind(c)
      import
      type(c_ptr), value :: stream
      integer(c_int64_t), value :: components
      real(c_double), value :: variance
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_ridge(stream, lambda, options, out) bind(c)
      import
      type(c_ptr), value :: stream
      real(c_double), value :: lambda
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_ridge_cv(stream, lambdas, options, out) bind(c)
      import
      type(c_ptr), value :: stream
      type(scree_array), intent(in), optional :: lambdas
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_scores(stream, pca, scores) bind(c)
      import
      type(c_ptr), value :: stream
      type(c_ptr), value :: pca
      type(scree_array), intent(in), optional :: scores
    end function
    integer(c_int64_t) function scree_stream_memory(stream) bind(c)
      import
      type(c_ptr), value :: stream
    end function
    subroutine scree_stream_free(stream) bind(c)
      import
      type(c_ptr), value :: stream
    end subroutine
    integer(c_int32_t) function scree_pca_save(pca, path) bind(c)
      import
      type(c_ptr), value :: pca
      character(kind=c_char), dimension(*), intent(in) :: path
    end function
    integer(c_int32_t) function scree_ridge_save(ridge, path) bind(c)
      import
      type(c_ptr), value :: ridge
      character(kind=c_char), dimension(*), intent(in) :: path
    end function
    integer(c_int32_t) function scree_stream_save(stream, path) bind(c)
      import
      type(c_ptr), value :: stream
      character(kind=c_char), dimension(*), intent(in) :: path
    end function
    integer(c_int32_t) function scree_pca_load(path, out) bind(c)
      import
      character(kind=c_char), dimension(*), intent(in) :: path
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_ridge_load(path, out) bind(c)
      import
      character(kind=c_char), dimension(*), intent(in) :: path
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_load(path, out) bind(c)
      import
      character(kind=c_char), dimension(*), intent(in) :: path
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_pca_to_bytes(pca, buffer, capacity, size) bind(c)
      import
      type(c_ptr), value :: pca
      type(c_ptr), value :: buffer
      integer(c_int64_t), value :: capacity
      integer(c_int64_t), intent(out), optional :: size
    end function
    integer(c_int32_t) function scree_ridge_to_bytes(ridge, buffer, capacity, size) bind(c)
      import
      type(c_ptr), value :: ridge
      type(c_ptr), value :: buffer
      integer(c_int64_t), value :: capacity
      integer(c_int64_t), intent(out), optional :: size
    end function
    integer(c_int32_t) function scree_stream_to_bytes(stream, buffer, capacity, size) bind(c)
      import
      type(c_ptr), value :: stream
      type(c_ptr), value :: buffer
      integer(c_int64_t), value :: capacity
      integer(c_int64_t), intent(out), optional :: size
    end function
    integer(c_int32_t) function scree_pca_from_bytes(buffer, size, out) bind(c)
      import
      type(c_ptr), value :: buffer
      integer(c_int64_t), value :: size
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_ridge_from_bytes(buffer, size, out) bind(c)
      import
      type(c_ptr), value :: buffer
      integer(c_int64_t), value :: size
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_stream_from_bytes(buffer, size, out) bind(c)
      import
      type(c_ptr), value :: buffer
      integer(c_int64_t), value :: size
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_pca_to_image(pca, image, capacity, size) bind(c)
      import
      type(c_ptr), value :: pca
      real(c_double), dimension(*), intent(inout), optional :: image
      integer(c_int64_t), value :: capacity
      integer(c_int64_t), intent(out), optional :: size
    end function
    integer(c_int32_t) function scree_ridge_to_image(ridge, image, capacity, size) bind(c)
      import
      type(c_ptr), value :: ridge
      real(c_double), dimension(*), intent(inout), optional :: image
      integer(c_int64_t), value :: capacity
      integer(c_int64_t), intent(out), optional :: size
    end function
    integer(c_int32_t) function scree_stream_to_image(stream, image, capacity, size) bind(c)
      import
      type(c_ptr), value :: stream
      real(c_double), dimension(*), intent(inout), optional :: image
      integer(c_int64_t), value :: capacity
      integer(c_int64_t), intent(out), optional :: size
    end function
    integer(c_int32_t) function scree_stream_image_add(image, x, y, weights, options, grown) bind(c)
      import
      real(c_double), dimension(*), intent(inout), optional :: image
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      type(scree_array), intent(in), optional :: weights
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: grown
    end function
    integer(c_int32_t) function scree_stream_image_merge(image, from, options, grown) bind(c)
      import
      real(c_double), dimension(*), intent(inout), optional :: image
      type(c_ptr), value :: from
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: grown
    end function
  end interface
end module

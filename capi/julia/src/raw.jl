# Generated from the C headers by capi/generate_bindings.py. Do not edit.
# The including module defines `libscree` and `libscree_mpi`.

const SCREE_VERSION_MAJOR = Int32(1)
const SCREE_VERSION_MINOR = Int32(0)
const SCREE_VERSION_PATCH = Int32(0)
const SCREE_OK = Int32(0)
const SCREE_ERROR_NULL = Int32(1)
const SCREE_ERROR_SHAPE = Int32(2)
const SCREE_ERROR_TYPE = Int32(3)
const SCREE_ERROR_VALUE = Int32(4)
const SCREE_ERROR_OPTION = Int32(5)
const SCREE_ERROR_NOT_FINITE = Int32(6)
const SCREE_ERROR_OVERLAP = Int32(7)
const SCREE_ERROR_TOO_LARGE = Int32(8)
const SCREE_ERROR_MEMORY = Int32(9)
const SCREE_ERROR_CONVERGENCE = Int32(10)
const SCREE_ERROR_RANGE = Int32(11)
const SCREE_ERROR_IO = Int32(12)
const SCREE_ERROR_FORMAT = Int32(13)
const SCREE_ERROR_CANCELLED = Int32(14)
const SCREE_ERROR_RANKS = Int32(15)
const SCREE_ERROR_INTERNAL = Int32(16)
const SCREE_F64 = Int32(1)
const SCREE_F32 = Int32(2)
const SCREE_I32 = Int32(3)
const SCREE_I64 = Int32(4)
const SCREE_OPT_CENTER = Int32(1)
const SCREE_OPT_SCALE = Int32(2)
const SCREE_OPT_WHITEN = Int32(3)
const SCREE_OPT_WEIGHTS = Int32(4)
const SCREE_OPT_SOLVER = Int32(5)
const SCREE_OPT_THREADS = Int32(6)
const SCREE_OPT_CV = Int32(7)
const SCREE_OPT_FOLDS = Int32(8)
const SCREE_OPT_PER_TARGET = Int32(9)
const SCREE_OPT_COMPONENTS = Int32(10)
const SCREE_OPT_FOLD_COUNT = Int32(11)
const SCREE_OPT_SEED = Int32(12)
const SCREE_OPT_PENALTY = Int32(13)
const SCREE_OPT_LAMBDAS = Int32(14)
const SCREE_OPT_DF = Int32(15)
const SCREE_OPT_RULE = Int32(16)
const SCREE_OPT_CURVE = Int32(17)
const SCREE_OPT_STATISTICS = Int32(18)
const SCREE_OPT_LEVERAGE = Int32(19)
const SCREE_SOLVER_AUTO = Int32(0)
const SCREE_SOLVER_GESDD = Int32(1)
const SCREE_CV_LOO = Int32(0)
const SCREE_CV_GCV = Int32(1)
const SCREE_CV_FOLDS = Int32(2)
const SCREE_RULE_VARIANCE = Int32(0)
const SCREE_RULE_SINGULAR_SUM = Int32(1)
const SCREE_RULE_ELBOW = Int32(2)
const SCREE_RULE_GAVISH_DONOHO = Int32(3)
const SCREE_RULE_MLE = Int32(4)
const SCREE_ROUTE_GESDD = Int32(1)
const SCREE_ROUTE_GRAM = Int32(2)
const SCREE_ROUTE_QR = Int32(3)
const SCREE_ROUTE_KRYLOV = Int32(4)
const SCREE_PCA_COMPONENTS = Int32(1)
const SCREE_PCA_SINGULAR_VALUES = Int32(2)
const SCREE_PCA_VARIANCE = Int32(3)
const SCREE_PCA_VARIANCE_RATIO = Int32(4)
const SCREE_PCA_MEAN = Int32(5)
const SCREE_PCA_SCALE = Int32(6)
const SCREE_PCA_TOTAL_VARIANCE = Int32(7)
const SCREE_PCA_CUMULATIVE = Int32(8)
const SCREE_RIDGE_COEF = Int32(1)
const SCREE_RIDGE_INTERCEPT = Int32(2)
const SCREE_RIDGE_LAMBDA = Int32(3)
const SCREE_RIDGE_DF = Int32(4)
const SCREE_RIDGE_SHRINKAGE = Int32(5)
const SCREE_RIDGE_SINGULAR_VALUES = Int32(6)
const SCREE_RIDGE_AT_EDGE = Int32(7)
const SCREE_RIDGE_CV_LAMBDAS = Int32(8)
const SCREE_RIDGE_CV_ERROR = Int32(9)
const SCREE_RIDGE_RESIDUAL_VARIANCE = Int32(10)
const SCREE_RIDGE_R2 = Int32(11)
const SCREE_RIDGE_COEF_SE = Int32(12)
const SCREE_RIDGE_INTERCEPT_SE = Int32(13)
const SCREE_RIDGE_LEVERAGE = Int32(14)
const SCREE_RIDGE_LOO_RESIDUALS = Int32(15)

struct scree_array
    data::Ptr{Cvoid}
    rows::Int64
    cols::Int64
    row_stride::Int64
    col_stride::Int64
    type::Int32
    reserved::Int32
end

scree_status_name(status) =
    ccall((:scree_status_name, libscree), Cstring, (Int32,), status)
scree_last_error() =
    ccall((:scree_last_error, libscree), Cstring, ())
scree_last_error_from(origin) =
    ccall((:scree_last_error_from, libscree), Cstring, (Int32,), origin)
scree_version() =
    ccall((:scree_version, libscree), Cstring, ())
scree_backend_name() =
    ccall((:scree_backend_name, libscree), Cstring, ())
scree_backend_version() =
    ccall((:scree_backend_version, libscree), Cstring, ())
scree_backend_kernel() =
    ccall((:scree_backend_kernel, libscree), Cstring, ())
scree_backend_threads() =
    ccall((:scree_backend_threads, libscree), Int32, ())
scree_default_threads() =
    ccall((:scree_default_threads, libscree), Int32, ())
scree_options_create(out) =
    ccall((:scree_options_create, libscree), Int32, (Ptr{Ptr{Cvoid}},), out)
scree_options_set_int(options, key, value) =
    ccall((:scree_options_set_int, libscree), Int32, (Ptr{Cvoid}, Int32, Int64), options, key, value)
scree_options_set_real(options, key, value) =
    ccall((:scree_options_set_real, libscree), Int32, (Ptr{Cvoid}, Int32, Float64), options, key, value)
scree_options_set_array(options, key, value) =
    ccall((:scree_options_set_array, libscree), Int32, (Ptr{Cvoid}, Int32, Ptr{scree_array}), options, key, value)
scree_options_free(options) =
    ccall((:scree_options_free, libscree), Cvoid, (Ptr{Cvoid},), options)
scree_options_set_progress(options, callback, user) =
    ccall((:scree_options_set_progress, libscree), Int32, (Ptr{Cvoid}, Ptr{Cvoid}, Ptr{Cvoid}), options, callback, user)
scree_svd(a, options, u, s, vt) =
    ccall((:scree_svd, libscree), Int32, (Ptr{scree_array}, Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array},
          Ptr{scree_array}), a, options, u, s, vt)
scree_select_rank(s, rows, cols, rule, threshold, rank) =
    ccall((:scree_select_rank, libscree), Int32, (Ptr{scree_array}, Int64, Int64, Int32, Float64, Ptr{Int64}), s, rows,
          cols, rule, threshold, rank)
scree_select_columns(x, min_variance, options, keep) =
    ccall((:scree_select_columns, libscree), Int32, (Ptr{scree_array}, Float64, Ptr{Cvoid}, Ptr{scree_array}), x,
          min_variance, options, keep)
scree_route_name(route) =
    ccall((:scree_route_name, libscree), Cstring, (Int32,), route)
scree_pca_fit(x, components, variance, options, out) =
    ccall((:scree_pca_fit, libscree), Int32, (Ptr{scree_array}, Int64, Float64, Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), x,
          components, variance, options, out)
scree_pca_scores(pca, x, scores) =
    ccall((:scree_pca_scores, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array}), pca, x, scores)
scree_pca_reconstruct(pca, scores, x) =
    ccall((:scree_pca_reconstruct, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array}), pca, scores, x)
scree_pca_distances(pca, x, t2, q) =
    ccall((:scree_pca_distances, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array}, Ptr{scree_array}),
          pca, x, t2, q)
scree_pca_truncate(pca, components, variance, out) =
    ccall((:scree_pca_truncate, libscree), Int32, (Ptr{Cvoid}, Int64, Float64, Ptr{Ptr{Cvoid}}), pca, components,
          variance, out)
scree_pca_get(pca, field, view) =
    ccall((:scree_pca_get, libscree), Int32, (Ptr{Cvoid}, Int32, Ptr{scree_array}), pca, field, view)
scree_pca_route(pca) =
    ccall((:scree_pca_route, libscree), Int32, (Ptr{Cvoid},), pca)
scree_pca_copy(pca, out) =
    ccall((:scree_pca_copy, libscree), Int32, (Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), pca, out)
scree_pca_free(pca) =
    ccall((:scree_pca_free, libscree), Cvoid, (Ptr{Cvoid},), pca)
scree_ridge_fit(x, y, lambda, options, out) =
    ccall((:scree_ridge_fit, libscree), Int32, (Ptr{scree_array}, Ptr{scree_array}, Float64, Ptr{Cvoid},
          Ptr{Ptr{Cvoid}}), x, y, lambda, options, out)
scree_ridge_cv(x, y, lambdas, options, out) =
    ccall((:scree_ridge_cv, libscree), Int32, (Ptr{scree_array}, Ptr{scree_array}, Ptr{scree_array}, Ptr{Cvoid},
          Ptr{Ptr{Cvoid}}), x, y, lambdas, options, out)
scree_ridge_path(x, y, lambdas, options, coef, intercept, df) =
    ccall((:scree_ridge_path, libscree), Int32, (Ptr{scree_array}, Ptr{scree_array}, Ptr{scree_array}, Ptr{Cvoid},
          Ptr{scree_array}, Ptr{scree_array}, Ptr{scree_array}), x, y, lambdas, options, coef, intercept, df)
scree_ridge_predict(ridge, x, y) =
    ccall((:scree_ridge_predict, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array}), ridge, x, y)
scree_ridge_predict_se(ridge, x, se) =
    ccall((:scree_ridge_predict_se, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array}), ridge, x, se)
scree_ridge_get(ridge, field, view) =
    ccall((:scree_ridge_get, libscree), Int32, (Ptr{Cvoid}, Int32, Ptr{scree_array}), ridge, field, view)
scree_ridge_route(ridge) =
    ccall((:scree_ridge_route, libscree), Int32, (Ptr{Cvoid},), ridge)
scree_ridge_copy(ridge, out) =
    ccall((:scree_ridge_copy, libscree), Int32, (Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), ridge, out)
scree_ridge_free(ridge) =
    ccall((:scree_ridge_free, libscree), Cvoid, (Ptr{Cvoid},), ridge)
scree_stream_create(features, targets, out) =
    ccall((:scree_stream_create, libscree), Int32, (Int64, Int64, Ptr{Ptr{Cvoid}}), features, targets, out)
scree_stream_add(stream, x, y, weights) =
    ccall((:scree_stream_add, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array}, Ptr{scree_array}),
          stream, x, y, weights)
scree_stream_add_with(stream, x, y, weights, options) =
    ccall((:scree_stream_add_with, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{scree_array}, Ptr{scree_array},
          Ptr{Cvoid}), stream, x, y, weights, options)
scree_stream_merge(into, from) =
    ccall((:scree_stream_merge, libscree), Int32, (Ptr{Cvoid}, Ptr{Cvoid}), into, from)
scree_stream_copy(stream, out) =
    ccall((:scree_stream_copy, libscree), Int32, (Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), stream, out)
scree_stream_shape(stream, rows, features, targets) =
    ccall((:scree_stream_shape, libscree), Int32, (Ptr{Cvoid}, Ptr{Int64}, Ptr{Int64}, Ptr{Int64}), stream, rows,
          features, targets)
scree_stream_pca(stream, components, variance, options, out) =
    ccall((:scree_stream_pca, libscree), Int32, (Ptr{Cvoid}, Int64, Float64, Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), stream,
          components, variance, options, out)
scree_stream_ridge(stream, lambda, options, out) =
    ccall((:scree_stream_ridge, libscree), Int32, (Ptr{Cvoid}, Float64, Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), stream, lambda,
          options, out)
scree_stream_ridge_cv(stream, lambdas, options, out) =
    ccall((:scree_stream_ridge_cv, libscree), Int32, (Ptr{Cvoid}, Ptr{scree_array}, Ptr{Cvoid}, Ptr{Ptr{Cvoid}}),
          stream, lambdas, options, out)
scree_stream_free(stream) =
    ccall((:scree_stream_free, libscree), Cvoid, (Ptr{Cvoid},), stream)
scree_pca_save(pca, path) =
    ccall((:scree_pca_save, libscree), Int32, (Ptr{Cvoid}, Cstring), pca, path)
scree_ridge_save(ridge, path) =
    ccall((:scree_ridge_save, libscree), Int32, (Ptr{Cvoid}, Cstring), ridge, path)
scree_stream_save(stream, path) =
    ccall((:scree_stream_save, libscree), Int32, (Ptr{Cvoid}, Cstring), stream, path)
scree_pca_load(path, out) =
    ccall((:scree_pca_load, libscree), Int32, (Cstring, Ptr{Ptr{Cvoid}}), path, out)
scree_ridge_load(path, out) =
    ccall((:scree_ridge_load, libscree), Int32, (Cstring, Ptr{Ptr{Cvoid}}), path, out)
scree_stream_load(path, out) =
    ccall((:scree_stream_load, libscree), Int32, (Cstring, Ptr{Ptr{Cvoid}}), path, out)
scree_pca_to_bytes(pca, buffer, capacity, size) =
    ccall((:scree_pca_to_bytes, libscree), Int32, (Ptr{Cvoid}, Ptr{Cvoid}, Int64, Ptr{Int64}), pca, buffer, capacity,
          size)
scree_ridge_to_bytes(ridge, buffer, capacity, size) =
    ccall((:scree_ridge_to_bytes, libscree), Int32, (Ptr{Cvoid}, Ptr{Cvoid}, Int64, Ptr{Int64}), ridge, buffer,
          capacity, size)
scree_stream_to_bytes(stream, buffer, capacity, size) =
    ccall((:scree_stream_to_bytes, libscree), Int32, (Ptr{Cvoid}, Ptr{Cvoid}, Int64, Ptr{Int64}), stream, buffer,
          capacity, size)
scree_pca_from_bytes(buffer, size, out) =
    ccall((:scree_pca_from_bytes, libscree), Int32, (Ptr{Cvoid}, Int64, Ptr{Ptr{Cvoid}}), buffer, size, out)
scree_ridge_from_bytes(buffer, size, out) =
    ccall((:scree_ridge_from_bytes, libscree), Int32, (Ptr{Cvoid}, Int64, Ptr{Ptr{Cvoid}}), buffer, size, out)
scree_stream_from_bytes(buffer, size, out) =
    ccall((:scree_stream_from_bytes, libscree), Int32, (Ptr{Cvoid}, Int64, Ptr{Ptr{Cvoid}}), buffer, size, out)

scree_mpi_pca_fit_f(comm, x, components, variance, options, out) =
    ccall((:scree_mpi_pca_fit_f, libscree_mpi), Int32, (Cint, Ptr{scree_array}, Int64, Float64, Ptr{Cvoid},
          Ptr{Ptr{Cvoid}}), comm, x, components, variance, options, out)
scree_mpi_ridge_fit_f(comm, x, y, lambda, options, out) =
    ccall((:scree_mpi_ridge_fit_f, libscree_mpi), Int32, (Cint, Ptr{scree_array}, Ptr{scree_array}, Float64, Ptr{Cvoid},
          Ptr{Ptr{Cvoid}}), comm, x, y, lambda, options, out)
scree_mpi_ridge_cv_f(comm, x, y, lambdas, options, out) =
    ccall((:scree_mpi_ridge_cv_f, libscree_mpi), Int32, (Cint, Ptr{scree_array}, Ptr{scree_array}, Ptr{scree_array},
          Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), comm, x, y, lambdas, options, out)
scree_mpi_stream_reduce_f(comm, stream, out) =
    ccall((:scree_mpi_stream_reduce_f, libscree_mpi), Int32, (Cint, Ptr{Cvoid}, Ptr{Ptr{Cvoid}}), comm, stream, out)
scree_mpi_handle(comm) =
    ccall((:scree_mpi_handle, libscree_mpi), Cint, (Ptr{Cvoid},), comm)

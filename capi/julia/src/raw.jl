# Generated from the C headers by capi/generate_bindings.py. Do not edit.
# The including module defines `libscree`, `libscree_mpi` and `@native`, its form of `@ccall`.

const SCREE_VERSION_MAJOR = Int32(1)
const SCREE_VERSION_MINOR = Int32(1)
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
const SCREE_ERROR_BACKEND = Int32(17)
const SCREE_F64 = Int32(1)
const SCREE_F32 = Int32(2)
const SCREE_I32 = Int32(3)
const SCREE_I64 = Int32(4)
const SCREE_I8 = Int32(5)
const SCREE_U8 = Int32(6)
const SCREE_I16 = Int32(7)
const SCREE_U16 = Int32(8)
const SCREE_CSR = Int32(9)
const SCREE_CSC = Int32(10)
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
const SCREE_OPT_COLUMN_WEIGHTS = Int32(20)
const SCREE_OPT_SPLIT = Int32(21)
const SCREE_OPT_ONE_SE = Int32(22)
const SCREE_OPT_CV_PREDICTIONS = Int32(23)
const SCREE_OPT_CHOOSE_COMPONENTS = Int32(24)
const SCREE_OPT_SPECTRUM = Int32(25)
const SCREE_SOLVER_AUTO = Int32(0)
const SCREE_SOLVER_GESDD = Int32(1)
const SCREE_CV_LOO = Int32(0)
const SCREE_CV_GCV = Int32(1)
const SCREE_CV_FOLDS = Int32(2)
const SCREE_CV_FORWARD = Int32(3)
const SCREE_SPLIT_ROWS = Int32(0)
const SCREE_SPLIT_COLUMNS = Int32(1)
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
const SCREE_PCA_DISCARDED = Int32(9)
const SCREE_PCA_ROWS = Int32(10)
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
const SCREE_RIDGE_CV_SE = Int32(16)
const SCREE_RIDGE_CV_PREDICTIONS = Int32(17)
const SCREE_RIDGE_RESIDUAL_DF = Int32(18)
const SCREE_RIDGE_COMPONENTS = Int32(19)
const SCREE_RIDGE_CV_COMPONENTS = Int32(20)
const SCREE_RIDGE_ROWS = Int32(21)
const SCREE_RIDGE_CENTERED = Int32(22)

struct scree_array
    data::Ptr{Cvoid}
    rows::Int64
    cols::Int64
    row_stride::Int64
    col_stride::Int64
    type::Int32
    reserved::Int32
end

struct scree_sparse
    offsets::scree_array
    indices::scree_array
    values::scree_array
    origin::Int64
end

scree_status_name(status) =
    @native libscree.scree_status_name(status::Int32)::Cstring
scree_last_error() =
    @native libscree.scree_last_error()::Cstring
scree_last_error_from(origin) =
    @native libscree.scree_last_error_from(origin::Int32)::Cstring
scree_version() =
    @native libscree.scree_version()::Cstring
scree_backend_name() =
    @native libscree.scree_backend_name()::Cstring
scree_backend_version() =
    @native libscree.scree_backend_version()::Cstring
scree_backend_kernel() =
    @native libscree.scree_backend_kernel()::Cstring
scree_backend_threads() =
    @native libscree.scree_backend_threads()::Int32
scree_default_threads() =
    @native libscree.scree_default_threads()::Int32
scree_prefer_huge_pages(memory, bytes) =
    @native libscree.scree_prefer_huge_pages(memory::Ptr{Cvoid}, bytes::Int64)::Cvoid
scree_options_create(out) =
    @native libscree.scree_options_create(out::Ptr{Ptr{Cvoid}})::Int32
scree_options_set_int(options, key, value) =
    @native libscree.scree_options_set_int(options::Ptr{Cvoid}, key::Int32, value::Int64)::Int32
scree_options_set_real(options, key, value) =
    @native libscree.scree_options_set_real(options::Ptr{Cvoid}, key::Int32, value::Float64)::Int32
scree_options_set_array(options, key, value) =
    @native libscree.scree_options_set_array(options::Ptr{Cvoid}, key::Int32, value::Ptr{scree_array})::Int32
scree_options_unset(options, key) =
    @native libscree.scree_options_unset(options::Ptr{Cvoid}, key::Int32)::Int32
scree_options_free(options) =
    @native libscree.scree_options_free(options::Ptr{Cvoid})::Cvoid
scree_options_set_progress(options, callback, user) =
    @native libscree.scree_options_set_progress(options::Ptr{Cvoid}, callback::Ptr{Cvoid}, user::Ptr{Cvoid})::Int32
scree_svd(a, options, u, s, vt) =
    @native libscree.scree_svd(a::Ptr{scree_array}, options::Ptr{Cvoid}, u::Ptr{scree_array}, s::Ptr{scree_array},
        vt::Ptr{scree_array})::Int32
scree_select_rank(s, rows, cols, rule, threshold, rank) =
    @native libscree.scree_select_rank(s::Ptr{scree_array}, rows::Int64, cols::Int64, rule::Int32, threshold::Float64,
        rank::Ptr{Int64})::Int32
scree_select_columns(x, min_variance, options, keep) =
    @native libscree.scree_select_columns(x::Ptr{scree_array}, min_variance::Float64, options::Ptr{Cvoid},
        keep::Ptr{scree_array})::Int32
scree_route_name(route) =
    @native libscree.scree_route_name(route::Int32)::Cstring
scree_pca_fit(x, components, variance, options, out) =
    @native libscree.scree_pca_fit(x::Ptr{scree_array}, components::Int64, variance::Float64, options::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}})::Int32
scree_pca_scores(pca, x, scores) =
    @native libscree.scree_pca_scores(pca::Ptr{Cvoid}, x::Ptr{scree_array}, scores::Ptr{scree_array})::Int32
scree_pca_scores_with(pca, x, scores, options) =
    @native libscree.scree_pca_scores_with(pca::Ptr{Cvoid}, x::Ptr{scree_array}, scores::Ptr{scree_array},
        options::Ptr{Cvoid})::Int32
scree_pca_reconstruct(pca, scores, x) =
    @native libscree.scree_pca_reconstruct(pca::Ptr{Cvoid}, scores::Ptr{scree_array}, x::Ptr{scree_array})::Int32
scree_pca_distances(pca, x, t2, q) =
    @native libscree.scree_pca_distances(pca::Ptr{Cvoid}, x::Ptr{scree_array}, t2::Ptr{scree_array},
        q::Ptr{scree_array})::Int32
scree_pca_distances_with(pca, x, t2, q, options) =
    @native libscree.scree_pca_distances_with(pca::Ptr{Cvoid}, x::Ptr{scree_array}, t2::Ptr{scree_array},
        q::Ptr{scree_array}, options::Ptr{Cvoid})::Int32
scree_pca_truncate(pca, components, variance, out) =
    @native libscree.scree_pca_truncate(pca::Ptr{Cvoid}, components::Int64, variance::Float64,
        out::Ptr{Ptr{Cvoid}})::Int32
scree_pca_get(pca, field, view) =
    @native libscree.scree_pca_get(pca::Ptr{Cvoid}, field::Int32, view::Ptr{scree_array})::Int32
scree_pca_route(pca) =
    @native libscree.scree_pca_route(pca::Ptr{Cvoid})::Int32
scree_pca_copy(pca, out) =
    @native libscree.scree_pca_copy(pca::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_pca_memory(pca) =
    @native libscree.scree_pca_memory(pca::Ptr{Cvoid})::Int64
scree_pca_free(pca) =
    @native libscree.scree_pca_free(pca::Ptr{Cvoid})::Cvoid
scree_ridge_fit(x, y, lambda, options, out) =
    @native libscree.scree_ridge_fit(x::Ptr{scree_array}, y::Ptr{scree_array}, lambda::Float64, options::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}})::Int32
scree_ridge_cv(x, y, lambdas, options, out) =
    @native libscree.scree_ridge_cv(x::Ptr{scree_array}, y::Ptr{scree_array}, lambdas::Ptr{scree_array},
        options::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_ridge_path(x, y, lambdas, options, coef, intercept, df) =
    @native libscree.scree_ridge_path(x::Ptr{scree_array}, y::Ptr{scree_array}, lambdas::Ptr{scree_array},
        options::Ptr{Cvoid}, coef::Ptr{scree_array}, intercept::Ptr{scree_array}, df::Ptr{scree_array})::Int32
scree_ridge_predict(ridge, x, y) =
    @native libscree.scree_ridge_predict(ridge::Ptr{Cvoid}, x::Ptr{scree_array}, y::Ptr{scree_array})::Int32
scree_ridge_predict_with(ridge, x, y, options) =
    @native libscree.scree_ridge_predict_with(ridge::Ptr{Cvoid}, x::Ptr{scree_array}, y::Ptr{scree_array},
        options::Ptr{Cvoid})::Int32
scree_ridge_predict_se(ridge, x, se) =
    @native libscree.scree_ridge_predict_se(ridge::Ptr{Cvoid}, x::Ptr{scree_array}, se::Ptr{scree_array})::Int32
scree_ridge_predict_se_with(ridge, x, se, options) =
    @native libscree.scree_ridge_predict_se_with(ridge::Ptr{Cvoid}, x::Ptr{scree_array}, se::Ptr{scree_array},
        options::Ptr{Cvoid})::Int32
scree_ridge_with_spectrum(ridge, options, out) =
    @native libscree.scree_ridge_with_spectrum(ridge::Ptr{Cvoid}, options::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_ridge_get(ridge, field, view) =
    @native libscree.scree_ridge_get(ridge::Ptr{Cvoid}, field::Int32, view::Ptr{scree_array})::Int32
scree_ridge_route(ridge) =
    @native libscree.scree_ridge_route(ridge::Ptr{Cvoid})::Int32
scree_ridge_copy(ridge, out) =
    @native libscree.scree_ridge_copy(ridge::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_ridge_memory(ridge) =
    @native libscree.scree_ridge_memory(ridge::Ptr{Cvoid})::Int64
scree_ridge_free(ridge) =
    @native libscree.scree_ridge_free(ridge::Ptr{Cvoid})::Cvoid
scree_stream_create(features, targets, out) =
    @native libscree.scree_stream_create(features::Int64, targets::Int64, out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_create_with(features, targets, options, out) =
    @native libscree.scree_stream_create_with(features::Int64, targets::Int64, options::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_add(stream, x, y, weights) =
    @native libscree.scree_stream_add(stream::Ptr{Cvoid}, x::Ptr{scree_array}, y::Ptr{scree_array},
        weights::Ptr{scree_array})::Int32
scree_stream_add_with(stream, x, y, weights, options) =
    @native libscree.scree_stream_add_with(stream::Ptr{Cvoid}, x::Ptr{scree_array}, y::Ptr{scree_array},
        weights::Ptr{scree_array}, options::Ptr{Cvoid})::Int32
scree_stream_merge(into, from) =
    @native libscree.scree_stream_merge(into::Ptr{Cvoid}, from::Ptr{Cvoid})::Int32
scree_stream_merge_with(into, from, options) =
    @native libscree.scree_stream_merge_with(into::Ptr{Cvoid}, from::Ptr{Cvoid}, options::Ptr{Cvoid})::Int32
scree_stream_copy(stream, out) =
    @native libscree.scree_stream_copy(stream::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_shape(stream, rows, features, targets) =
    @native libscree.scree_stream_shape(stream::Ptr{Cvoid}, rows::Ptr{Int64}, features::Ptr{Int64},
        targets::Ptr{Int64})::Int32
scree_stream_pca(stream, components, variance, options, out) =
    @native libscree.scree_stream_pca(stream::Ptr{Cvoid}, components::Int64, variance::Float64, options::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_ridge(stream, lambda, options, out) =
    @native libscree.scree_stream_ridge(stream::Ptr{Cvoid}, lambda::Float64, options::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_ridge_cv(stream, lambdas, options, out) =
    @native libscree.scree_stream_ridge_cv(stream::Ptr{Cvoid}, lambdas::Ptr{scree_array}, options::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_scores(stream, pca, scores) =
    @native libscree.scree_stream_scores(stream::Ptr{Cvoid}, pca::Ptr{Cvoid}, scores::Ptr{scree_array})::Int32
scree_stream_memory(stream) =
    @native libscree.scree_stream_memory(stream::Ptr{Cvoid})::Int64
scree_stream_free(stream) =
    @native libscree.scree_stream_free(stream::Ptr{Cvoid})::Cvoid
scree_pca_save(pca, path) =
    @native libscree.scree_pca_save(pca::Ptr{Cvoid}, path::Cstring)::Int32
scree_ridge_save(ridge, path) =
    @native libscree.scree_ridge_save(ridge::Ptr{Cvoid}, path::Cstring)::Int32
scree_stream_save(stream, path) =
    @native libscree.scree_stream_save(stream::Ptr{Cvoid}, path::Cstring)::Int32
scree_pca_load(path, out) =
    @native libscree.scree_pca_load(path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
scree_ridge_load(path, out) =
    @native libscree.scree_ridge_load(path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_load(path, out) =
    @native libscree.scree_stream_load(path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
scree_pca_to_bytes(pca, buffer, capacity, size) =
    @native libscree.scree_pca_to_bytes(pca::Ptr{Cvoid}, buffer::Ptr{Cvoid}, capacity::Int64, size::Ptr{Int64})::Int32
scree_ridge_to_bytes(ridge, buffer, capacity, size) =
    @native libscree.scree_ridge_to_bytes(ridge::Ptr{Cvoid}, buffer::Ptr{Cvoid}, capacity::Int64,
        size::Ptr{Int64})::Int32
scree_stream_to_bytes(stream, buffer, capacity, size) =
    @native libscree.scree_stream_to_bytes(stream::Ptr{Cvoid}, buffer::Ptr{Cvoid}, capacity::Int64,
        size::Ptr{Int64})::Int32
scree_pca_from_bytes(buffer, size, out) =
    @native libscree.scree_pca_from_bytes(buffer::Ptr{Cvoid}, size::Int64, out::Ptr{Ptr{Cvoid}})::Int32
scree_ridge_from_bytes(buffer, size, out) =
    @native libscree.scree_ridge_from_bytes(buffer::Ptr{Cvoid}, size::Int64, out::Ptr{Ptr{Cvoid}})::Int32
scree_stream_from_bytes(buffer, size, out) =
    @native libscree.scree_stream_from_bytes(buffer::Ptr{Cvoid}, size::Int64, out::Ptr{Ptr{Cvoid}})::Int32
scree_pca_to_image(pca, image, capacity, size) =
    @native libscree.scree_pca_to_image(pca::Ptr{Cvoid}, image::Ptr{Float64}, capacity::Int64, size::Ptr{Int64})::Int32
scree_ridge_to_image(ridge, image, capacity, size) =
    @native libscree.scree_ridge_to_image(ridge::Ptr{Cvoid}, image::Ptr{Float64}, capacity::Int64,
        size::Ptr{Int64})::Int32
scree_stream_to_image(stream, image, capacity, size) =
    @native libscree.scree_stream_to_image(stream::Ptr{Cvoid}, image::Ptr{Float64}, capacity::Int64,
        size::Ptr{Int64})::Int32
scree_stream_image_add(image, x, y, weights, options, grown) =
    @native libscree.scree_stream_image_add(image::Ptr{Float64}, x::Ptr{scree_array}, y::Ptr{scree_array},
        weights::Ptr{scree_array}, options::Ptr{Cvoid}, grown::Ptr{Ptr{Cvoid}})::Int32
scree_stream_image_merge(image, from, options, grown) =
    @native libscree.scree_stream_image_merge(image::Ptr{Float64}, from::Ptr{Cvoid}, options::Ptr{Cvoid},
        grown::Ptr{Ptr{Cvoid}})::Int32

scree_mpi_options_set_comm_f(options, comm) =
    @native libscree_mpi.scree_mpi_options_set_comm_f(options::Ptr{Cvoid}, comm::Cint)::Int32
scree_mpi_pca_fit_f(comm, x, components, variance, options, out) =
    @native libscree_mpi.scree_mpi_pca_fit_f(comm::Cint, x::Ptr{scree_array}, components::Int64, variance::Float64,
        options::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_mpi_ridge_fit_f(comm, x, y, lambda, options, out) =
    @native libscree_mpi.scree_mpi_ridge_fit_f(comm::Cint, x::Ptr{scree_array}, y::Ptr{scree_array}, lambda::Float64,
        options::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_mpi_ridge_cv_f(comm, x, y, lambdas, options, out) =
    @native libscree_mpi.scree_mpi_ridge_cv_f(comm::Cint, x::Ptr{scree_array}, y::Ptr{scree_array},
        lambdas::Ptr{scree_array}, options::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_mpi_stream_reduce_f(comm, stream, out) =
    @native libscree_mpi.scree_mpi_stream_reduce_f(comm::Cint, stream::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
scree_mpi_handle(comm) =
    @native libscree_mpi.scree_mpi_handle(comm::Ptr{Cvoid})::Cint

"""
    Ridge{N}

A ridge regression, made by [`fit`](@ref) or [`ridge_cv`](@ref). A model never changes, and any number of threads may
share it. Each property is a fresh `Float64` copy. `N` is `ndims(y)`: the shapes below are those for a vector `y`, and
a matrix adds a last dimension with an entry for each target.

| property | |
|:--|:--|
| `coef` | one for each column, in the data's units |
| `intercept`, `lambda` | numbers |
| `df` | the degrees of freedom, without the intercept |
| `shrinkage` | d² / (d² + λ) for each direction |
| `singular_values` | d; always a vector |
| `route` | `:gram`, `:krylov`, `:qr` or `:gesdd` |
| `cv_lambdas`, `cv_error` | after `ridge_cv`: the values tried (always a vector) and their mean squared errors |
| `at_edge` | after `ridge_cv`: whether `lambda` is the least or the greatest that was tried |
| `residual_variance`, `r2`, `coef_se`, `intercept_se` | after `statistics = true` |
| `leverage`, `loo_residuals` | after `leverage = true`: one for each row |
"""
struct Ridge{N} <: Object
    handle::Handle
    features::Int
    targets::Int

    function Ridge{N}(owner::Handle) where {N}
        coef = unsafe_field(scree_ridge_get, owner, SCREE_RIDGE_COEF)
        N == 2 || N == 1 == coef.cols || refuse(:shape, "a model of ", coef.cols, " targets is not a Ridge{", N, "}")
        return new{N}(owner, coef.rows, coef.cols)
    end
end

# Where there is no `y` to go by, as in a file or a stream, one target makes a vector.
Ridge(owner::Handle) =
    unsafe_field(scree_ridge_get, owner, SCREE_RIDGE_COEF).cols == 1 ? Ridge{1}(owner) : Ridge{2}(owner)

c_functions(::Type{<:Ridge}) = (
    get = scree_ridge_get, route = scree_ridge_route, copy = scree_ridge_copy, free = scree_ridge_free,
    save = scree_ridge_save, load = scree_ridge_load, to_bytes = scree_ridge_to_bytes,
    from_bytes = scree_ridge_from_bytes,
)

targets(object::Object) = getfield(object, :targets)
target_shape(model::Ridge{N}) where {N} = N == 1 ? () : (targets(model),)

# A model may keep a factor of the data, from which it computes the spectrum when asked.
ridge_bytes(n, p, t, leverage::Bool) = sizeof(Float64) * (p * (min(n, p) + t) + leverage * 2 * n * t)

const RIDGE_NUMBERS = (
    intercept = SCREE_RIDGE_INTERCEPT, lambda = SCREE_RIDGE_LAMBDA, df = SCREE_RIDGE_DF,
    residual_variance = SCREE_RIDGE_RESIDUAL_VARIANCE, r2 = SCREE_RIDGE_R2, intercept_se = SCREE_RIDGE_INTERCEPT_SE,
)
const RIDGE_VECTORS = (
    coef = SCREE_RIDGE_COEF, shrinkage = SCREE_RIDGE_SHRINKAGE, cv_error = SCREE_RIDGE_CV_ERROR,
    coef_se = SCREE_RIDGE_COEF_SE, leverage = SCREE_RIDGE_LEVERAGE, loo_residuals = SCREE_RIDGE_LOO_RESIDUALS,
)
const RIDGE_SHARED = (singular_values = SCREE_RIDGE_SINGULAR_VALUES, cv_lambdas = SCREE_RIDGE_CV_LAMBDAS)

Base.propertynames(::Ridge) = (keys(RIDGE_VECTORS)..., keys(RIDGE_NUMBERS)..., keys(RIDGE_SHARED)..., :at_edge, :route)

@inline function Base.getproperty(model::Ridge{N}, name::Symbol) where {N}
    haskey(RIDGE_VECTORS, name) && return field_copy(model, RIDGE_VECTORS[name], Val(N))
    haskey(RIDGE_NUMBERS, name) && return field_copy(model, RIDGE_NUMBERS[name], Val(N - 1))
    haskey(RIDGE_SHARED, name) && return field_copy(model, RIDGE_SHARED[name], Val(1))
    name === :at_edge && return map(!iszero, field_copy(model, SCREE_RIDGE_AT_EDGE, Val(N - 1)))
    return name === :route ? route(model) : unknown_property(model, name)
end

# The library takes one lambda as an argument. Several, or degrees of freedom, are options beside an argument of 0.
several_lambdas(lambda) = lambda isa AbstractArray ? (; lambda) : (;)

function one_lambda(lambda, df)
    (lambda === nothing) == (df === nothing) &&
        refuse(:option, "give either lambda or df; ridge_cv chooses lambda by cross-validation")
    lambda isa Union{Nothing,Real,AbstractArray} ||
        refuse(:option, "lambda must be a number or a vector, not a ", typeof(lambda))
    return lambda isa Real ? Float64(lambda) : 0.0
end

function candidates(lambdas, lambda)
    lambda === nothing || refuse(:option, "ridge_cv chooses lambda; give the values to try as lambdas")
    return input(:lambdas, lambdas)
end

const RIDGE_FIT = Fit(scree_ridge_fit, scree_mpi_ridge_fit_f, (C_NULL, C_NULL, 0.0))
const RIDGE_CV = Fit(scree_ridge_cv, scree_mpi_ridge_cv_f, (C_NULL, C_NULL, C_NULL))

function fit_ridge(call::Fit, last_argument, x::AbstractMatrix, y::AbstractVecOrMat; comm = nothing, options...)
    bytes = ridge_bytes(size(x)..., size(y, 2), get(options, :leverage, false) === true)
    return create(Ridge{ndims(y)}; bytes) do out
        run_fit(() -> (input(:x, x), input(:y, y), last_argument()), call, out, comm, length(x); options...)
    end
end

"""
    fit(Ridge, x, y; lambda, keywords...) -> Ridge

Minimises `sum(w .* (y .- b .- x * β) .^ 2) + lambda * sum(β .^ 2)` for a vector `y`, or for each column of a matrix.
`lambda = 0` gives the least-squares solution of least norm.

- `lambda`: a number, or a vector with one for each target. Or `df`: the degrees of freedom that choose it.
- `center = true`: fit the intercept `b`, which is not penalised.
- `scale = false`: penalise the coefficients of standardised columns. They are still given in the data's units.
- `weights`: one for each row. A weight of 0 deletes the row.
- `penalty`: a factor of `lambda` for each column; 0 leaves it unpenalised.
- `components`: use the leading components alone, which is principal component regression.
- `statistics = false`, `leverage = false`: add the properties that [`Ridge`](@ref) lists.
- `solver`, `threads`, `progress`, `comm`: as for `PCA`.
"""
function fit(::Type{Ridge}, x::AbstractMatrix, y::AbstractVecOrMat; lambda = nothing, options...)
    df = get(options, :df, nothing)
    return fit_ridge(RIDGE_FIT, () -> one_lambda(lambda, df), x, y; several_lambdas(lambda)..., options...)
end

"""
    ridge_cv(x, y; lambdas, keywords...) -> Ridge

The fit with the best of `lambdas`, or, without them, the best in a search of the range that the spectrum gives. It
takes the keywords of `fit(Ridge, x, y)` but `lambda` and `df`, and these:

- `cv = :loo`: exact leave-one-out, `:gcv` for generalised cross-validation, or `:folds`.
- `folds`: a number of folds, dealt at random by `seed`; or an integer for each row, where equal ones form a fold.
- `per_target = false`: choose a lambda for each column of `y`.
"""
ridge_cv(x::AbstractMatrix, y::AbstractVecOrMat; lambdas = nothing, lambda = nothing, options...) =
    fit_ridge(RIDGE_CV, () -> candidates(lambdas, lambda), x, y; options...)

"""
    ridge_path(x, y, lambdas; keywords...) -> (; coef, intercept, df)

The fits for all `lambdas` from one factorisation. The last dimension of each result follows `lambdas`: `coef` is p × L
for a vector `y`, and p × t × L for a matrix. The keywords are `center`, `scale`, `weights`, `penalty`, `components`,
`solver`, `threads` and `progress`.
"""
function ridge_path(x::AbstractMatrix, y::AbstractVecOrMat, lambdas::AbstractVector; options...)
    p, t, count = size(x, 2), size(y, 2), length(lambdas)
    coef, intercept, df = Matrix{Float64}(undef, p, t * count), Matrix{Float64}(undef, t, count), zeros(count)
    inputs = (input(:x, x), input(:y, y), input(:lambdas, lambdas))
    outputs = (output(:coef, coef), output(:intercept, intercept), output(:df, df))
    with_options(settings -> scree_ridge_path(inputs..., settings, outputs...), length(x); options...)
    shape = (Base.tail(size(y))..., count)
    return (; coef = reshape(coef, p, shape...), intercept = reshape(intercept, shape), df)
end

"""
    coef(ridge)

The coefficients, with a row for each column of `x`. The intercept is not among them: it is `ridge.intercept`.
"""
coef(model::Ridge) = model.coef

"""
    predict(ridge::Ridge, x)

The predictions for the rows of `x`: a vector if `y` was one, else a matrix. A vector `x` is one observation, and gives
a number or a vector.
"""
predict(model::Ridge, x::AbstractVecOrMat) = unwrap(predict!(results_for(x, target_shape(model)...), model, x))

predict!(out::AbstractArray, model::Ridge, x::AbstractVecOrMat) = map_rows!(scree_ridge_predict, out, model, :x, x)

"""
    predict_se(ridge, x)

The standard errors of `predict(ridge, x)`, for a model fitted with `statistics = true`. For a new observation of
weight `w`, add `ridge.residual_variance / w` to their squares.
"""
predict_se(model::Ridge, x::AbstractVecOrMat) =
    unwrap(map_rows!(scree_ridge_predict_se, results_for(x, target_shape(model)...), model, :x, x))

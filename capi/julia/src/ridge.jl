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
| `rows` | the number of rows of positive weight |
| `centered` | whether the intercept was fitted |
| `memory` | the bytes that the library holds for it; see [`with_spectrum`](@ref) |
| `route` | `:gram`, `:krylov`, `:qr` or `:gesdd` |
| `cv_lambdas`, `cv_error` | after `ridge_cv`: the values tried (always a vector) and their mean squared errors |
| `cv_se` | after `ridge_cv`, unless by GCV: the standard errors of `cv_error` |
| `cv_predictions` | after `cv_predictions = true`: each row's prediction when it was held out |
| `components`, `cv_components` | after `choose_components = true`: the number chosen, and that for each `cv_error` |
| `at_edge` | after `ridge_cv`: whether `lambda` is the least or the greatest that was tried |
| `residual_variance`, `residual_df`, `r2`, `coef_se`, `intercept_se` | after `statistics = true` |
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
    from_bytes = scree_ridge_from_bytes, memory = scree_ridge_memory,
)

targets(object::Object) = getfield(object, :targets)
target_shape(model::Ridge{N}) where {N} = N == 1 ? () : (targets(model),)

const RIDGE_NUMBERS = (
    intercept = SCREE_RIDGE_INTERCEPT, lambda = SCREE_RIDGE_LAMBDA, df = SCREE_RIDGE_DF,
    residual_variance = SCREE_RIDGE_RESIDUAL_VARIANCE, r2 = SCREE_RIDGE_R2, intercept_se = SCREE_RIDGE_INTERCEPT_SE,
    residual_df = SCREE_RIDGE_RESIDUAL_DF,
)
const RIDGE_VECTORS = (
    coef = SCREE_RIDGE_COEF, shrinkage = SCREE_RIDGE_SHRINKAGE, cv_error = SCREE_RIDGE_CV_ERROR,
    coef_se = SCREE_RIDGE_COEF_SE, leverage = SCREE_RIDGE_LEVERAGE, loo_residuals = SCREE_RIDGE_LOO_RESIDUALS,
    cv_se = SCREE_RIDGE_CV_SE, cv_predictions = SCREE_RIDGE_CV_PREDICTIONS,
)
const RIDGE_SHARED = (singular_values = SCREE_RIDGE_SINGULAR_VALUES, cv_lambdas = SCREE_RIDGE_CV_LAMBDAS)

Base.propertynames(::Ridge) = (
    keys(RIDGE_VECTORS)..., keys(RIDGE_NUMBERS)..., keys(RIDGE_SHARED)..., :at_edge, :components, :cv_components, :rows,
    :centered, :memory, :route,
)

@inline function Base.getproperty(model::Ridge{N}, name::Symbol) where {N}
    haskey(RIDGE_VECTORS, name) && return field_copy(model, RIDGE_VECTORS[name], Val(N))
    haskey(RIDGE_NUMBERS, name) && return field_copy(model, RIDGE_NUMBERS[name], Val(N - 1))
    haskey(RIDGE_SHARED, name) && return field_copy(model, RIDGE_SHARED[name], Val(1))
    name === :at_edge && return map(!iszero, field_copy(model, SCREE_RIDGE_AT_EDGE, Val(N - 1)))
    name === :components && return map(Int, field_copy(model, SCREE_RIDGE_COMPONENTS, Val(N - 1)))
    name === :cv_components && return map(Int, field_copy(model, SCREE_RIDGE_CV_COMPONENTS, Val(1)))
    name === :rows && return Int(field_copy(model, SCREE_RIDGE_ROWS, Val(0)))
    name === :centered && return !iszero(field_copy(model, SCREE_RIDGE_CENTERED, Val(0)))
    name === :memory && return memory(model)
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

"""
    fit(Ridge, x, y; lambda, keywords...) -> Ridge

Minimises `sum(w .* (y .- b .- x * β) .^ 2) + lambda * sum(β .^ 2)` for a vector `y`, or for each column of a matrix.
`lambda = 0` gives the least-squares solution of least norm.

- `lambda`: a number, or a vector with one for each target. Or `df`: the degrees of freedom that choose it.
- `center = true`: fit the intercept `b`, which is not penalised.
- `scale = false`: penalise the coefficients of standardised columns. They are still given in the data's units.
- `weights`: one for each row. A weight of 0 deletes the row.
- `column_weights`: one for each column, which divides its penalty. A column of weight 0 is never read.
- `penalty`: a factor of `lambda` for each column; 0 leaves it unpenalised.
- `components`: use the leading components alone, which is principal component regression.
- `statistics = false`, `leverage = false`: add the properties that [`Ridge`](@ref) lists.
- `spectrum = true`: `false` does without `df`, `shrinkage` and `singular_values`, and the memory that they need.
- `solver`, `threads`, `progress`, `comm`, `split`: as for `PCA`.
"""
function fit(::Type{Ridge}, x::AbstractMatrix, y::AbstractVecOrMat; lambda = nothing, options...)
    return create_with(scree_ridge_fit, Ridge{ndims(y)}; several_lambdas(lambda)..., options...) do
        (observations(:x, x), input(:y, y), one_lambda(lambda, get(options, :df, nothing)))
    end
end

"""
    ridge_cv(x, y; lambdas, keywords...) -> Ridge

The fit with the best of `lambdas`, or, without them, the best in a search of the range that the spectrum gives. It
takes the keywords of `fit(Ridge, x, y)` but `lambda`, `df` and `spectrum`, and these:

- `cv = :loo`: exact leave-one-out, `:gcv` for generalised cross-validation, `:folds`, or `:forward`, which
  predicts each fold from the earlier ones.
- `folds`: a number of folds, dealt at random by `seed`; or an integer for each row, where equal ones form a fold.
- `per_target = false`: choose a lambda for each column of `y`.
- `one_se = false`: choose the simplest fit whose error is within one standard error of the least.
- `cv_predictions = false`: add the property of that name.
- `choose_components = false`: try each number of leading components up to `components`, with each of `lambdas` or
  with a lambda of 0. The default method is then 5 folds.
"""
function ridge_cv(x::AbstractMatrix, y::AbstractVecOrMat; lambdas = nothing, lambda = nothing, options...)
    return create_with(scree_ridge_cv, Ridge{ndims(y)}; options...) do
        (observations(:x, x), input(:y, y), candidates(lambdas, lambda))
    end
end

"""
    with_spectrum(ridge; threads, progress) -> Ridge

The same model with `df`, `shrinkage` and `singular_values` computed. A plain fit keeps a matrix of min(n, p)² numbers
until one of these is first read, which cannot be interrupted. This call can be, and its result is without the matrix.
"""
with_spectrum(model::Ridge; options...) =
    create_with(() -> (model,), scree_ridge_with_spectrum, typeof(model); options...)

"""
    ridge_path(x, y, lambdas; keywords...) -> (; coef, intercept, df)

The fits for all `lambdas` from one factorisation. The last dimension of each result follows `lambdas`: `coef` is p × L
for a vector `y`, and p × t × L for a matrix. The keywords are `center`, `scale`, `weights`, `column_weights`,
`penalty`, `components`, `solver`, and those that every call takes.
"""
function ridge_path(x::AbstractMatrix, y::AbstractVecOrMat, lambdas::AbstractVector; options...)
    p, t, count = size(x, 2), size(y, 2), length(lambdas)
    coef, intercept, df = Matrix{Float64}(undef, p, t * count), Matrix{Float64}(undef, t, count), zeros(count)
    with_options(scree_ridge_path; options...) do settings
        outputs = output(:coef, coef), output(:intercept, intercept), output(:df, df)
        (observations(:x, x), input(:y, y), input(:lambdas, lambdas), settings, outputs...)
    end
    shape = (Base.tail(size(y))..., count)
    return (; coef = reshape(coef, p, shape...), intercept = reshape(intercept, shape), df)
end

"""
    coef(ridge)

The coefficients, with a row for each column of `x`. The intercept is not among them: it is `ridge.intercept`.
"""
coef(model::Ridge) = model.coef

"""
    predict(ridge::Ridge, x; threads, progress, comm, split)

The predictions for the rows of `x`: a vector if `y` was one, else a matrix. A vector `x` is one observation, and gives
a number or a vector.
"""
predict(model::Ridge, x::AbstractVecOrMat; options...) =
    unwrap(predict!(results_for(x, target_shape(model)...), model, x; options...))

function predict!(out::AbstractArray, model::Ridge, x::AbstractVecOrMat; options...)
    apply_to_rows(scree_ridge_predict, scree_ridge_predict_with, model, x; options...) do
        (output_rows(:out, out, x),)
    end
    return out
end

"""
    predict_se(ridge, x; keywords...)

The standard errors of `predict(ridge, x)`, for a model fitted with `statistics = true`. For a new observation of
weight `w`, add `ridge.residual_variance / w` to their squares.
"""
function predict_se(model::Ridge, x::AbstractVecOrMat; options...)
    se = results_for(x, target_shape(model)...)
    apply_to_rows(scree_ridge_predict_se, scree_ridge_predict_se_with, model, x; options...) do
        (output_rows(:se, se, x),)
    end
    return unwrap(se)
end

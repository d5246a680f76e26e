"""
    PCA

Principal components, made by [`fit`](@ref). A model never changes, and any number of threads may share it. Each
property is a fresh `Float64` copy.

| property | |
|:--|:--|
| `components` | k × p, with rows that are orthonormal under the column weights |
| `singular_values`, `variance`, `variance_ratio` | one for each component |
| `cumulative` | the running sum of the ratios; over all min(n, p) components after `curve = true` |
| `mean`, `scale` | one for each column |
| `total_variance` | of all components, kept or not |
| `discarded` | the sum of squares that a limited stream dropped; otherwise 0 |
| `rows` | the number of rows of positive weight |
| `memory` | the bytes that the library holds for it |
| `route` | `:gram`, `:krylov`, `:qr` or `:gesdd` |
"""
struct PCA <: Object
    handle::Handle
    kept::Int
    features::Int

    function PCA(owner::Handle)
        components = unsafe_field(scree_pca_get, owner, SCREE_PCA_COMPONENTS)
        return new(owner, components.rows, components.cols)
    end
end

c_functions(::Type{PCA}) = (
    get = scree_pca_get, route = scree_pca_route, copy = scree_pca_copy, free = scree_pca_free, save = scree_pca_save,
    load = scree_pca_load, to_bytes = scree_pca_to_bytes, from_bytes = scree_pca_from_bytes, memory = scree_pca_memory,
)

kept(model::PCA) = getfield(model, :kept)
features(model::Object) = getfield(model, :features)

const PCA_VECTORS = (
    singular_values = SCREE_PCA_SINGULAR_VALUES, variance = SCREE_PCA_VARIANCE,
    variance_ratio = SCREE_PCA_VARIANCE_RATIO, cumulative = SCREE_PCA_CUMULATIVE, mean = SCREE_PCA_MEAN,
    scale = SCREE_PCA_SCALE,
)
const PCA_NUMBERS = (total_variance = SCREE_PCA_TOTAL_VARIANCE, discarded = SCREE_PCA_DISCARDED)

Base.propertynames(::PCA) = (:components, keys(PCA_VECTORS)..., keys(PCA_NUMBERS)..., :rows, :memory, :route)

@inline function Base.getproperty(model::PCA, name::Symbol)
    name === :components && return field_copy(model, SCREE_PCA_COMPONENTS, Val(2))
    haskey(PCA_VECTORS, name) && return field_copy(model, PCA_VECTORS[name], Val(1))
    haskey(PCA_NUMBERS, name) && return field_copy(model, PCA_NUMBERS[name], Val(0))
    name === :rows && return Int(field_copy(model, SCREE_PCA_ROWS, Val(0)))
    name === :memory && return memory(model)
    return name === :route ? route(model) : unknown_property(model, name)
end

# To the library 0 means no limit, so a count of 0 that the caller has computed would silently keep everything.
function component_limits(components, variance)
    components === nothing || components isa Integer && components > 0 ||
        refuse(:value, "components is ", repr(components), "; it must be a positive integer")
    variance === nothing || variance isa Real && 0 < variance <= 1 ||
        refuse(:value, "variance is ", repr(variance), "; it must be above 0 and at most 1")
    return Int64(something(components, 0)), Float64(something(variance, 0))
end

"""
    fit(PCA, x; components, variance, keywords...) -> PCA

The principal components of the rows of `x`. `components` keeps that many, and `variance` the fewest that reach that
share. With both it keeps the smaller number, and with neither min(n, p).

- `center = true`, `scale = false`: subtract the columns' means; divide by their standard deviations.
- `whiten = false`: give the scores unit variance.
- `weights`: one for each row. A weight of 0 deletes the row.
- `column_weights`: one for each column, such as cell volumes or a mask. A column of weight 0 is never read.
- `rule = :variance`: a rule of [`select_rank`](@ref), whose threshold is `variance`.
- `curve = false`: extend the property `cumulative` to all components.
- `solver = :auto`: `:gesdd` forces LAPACK's plain route.
- `threads`, `progress`, `comm`, `split`: see [`Scree`](@ref).
"""
fit(::Type{PCA}, x::AbstractMatrix; components = nothing, variance = nothing, options...) =
    create_with(() -> (observations(:x, x), component_limits(components, variance)...), scree_pca_fit, PCA; options...)

"""
    predict(pca::PCA, x; threads, progress, comm, split)

The scores of the rows of `x`, a row for each. A vector is one observation, and gives a vector. The result is `Float32`
if `x` is, and otherwise `Float64`. A model of split columns needs `comm` and `split` again.
"""
predict(model::PCA, x::AbstractVecOrMat; options...) = predict!(results_for(x, kept(model)), model, x; options...)

"""
    predict!(out, model, x; keywords...) -> out

[`predict`](@ref) into a strided array of `Float64` or `Float32`, which must not overlap `x`.
"""
function predict!(out::AbstractArray, model::PCA, x::AbstractVecOrMat; options...)
    apply_to_rows(() -> (output_rows(:out, out, x),), scree_pca_scores, scree_pca_scores_with, model, x; options...)
    return out
end

"""
    reconstruct(pca, scores)

The rows, in the data's units, that `scores` stand for. A vector is one observation.
"""
reconstruct(model::PCA, scores::AbstractVecOrMat) = reconstruct!(results_for(scores, features(model)), model, scores)

"""
    reconstruct!(out, pca, scores) -> out

[`reconstruct`](@ref) into a strided array of `Float64` or `Float32`.
"""
function reconstruct!(out::AbstractArray, model::PCA, scores::AbstractVecOrMat)
    rows = input(:scores, scores; as_row = scores isa AbstractVector)
    check(scree_pca_reconstruct(model, rows, output_rows(:out, out, scores)))
    return out
end

"""
    distances(pca, x; keywords...) -> (; t2, q)

For each row of `x`: Hotelling's T², which is `sum(score^2 / variance)`, and Q, the squared distance from the span of
the components in centred and scaled units. A vector is one observation, and gives two numbers. The keywords are
those of [`predict`](@ref).
"""
function distances(model::PCA, x::AbstractVecOrMat; options...)
    t2, q = results_for(x), results_for(x)
    apply_to_rows(scree_pca_distances, scree_pca_distances_with, model, x; options...) do
        (output_rows(:t2, t2, x), output_rows(:q, q, x))
    end
    return (t2 = unwrap(t2), q = unwrap(q))
end

"""
    truncate(pca; components, variance) -> PCA

A model of the leading components of `pca`, without refitting. The keywords are those of [`fit`](@ref), and must not
ask for more than `pca` holds.
"""
function truncate(model::PCA; components = nothing, variance = nothing)
    return create(out -> check(scree_pca_truncate(model, component_limits(components, variance)..., out)), PCA)
end

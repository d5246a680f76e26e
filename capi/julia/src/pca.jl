"""
    PCA

Principal components, made by [`fit`](@ref). A model never changes, and any number of threads may share it. Each
property is a fresh `Float64` copy.

| property | |
|:--|:--|
| `components` | k × p, with orthonormal rows |
| `singular_values`, `variance`, `variance_ratio` | one for each component |
| `cumulative` | the running sum of the ratios; over all min(n, p) components after `curve = true` |
| `mean`, `scale` | one for each column |
| `total_variance` | of all components, kept or not |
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
    load = scree_pca_load, to_bytes = scree_pca_to_bytes, from_bytes = scree_pca_from_bytes,
)

kept(model::PCA) = getfield(model, :kept)
features(model::Object) = getfield(model, :features)
held_bytes(model::PCA) = sizeof(Float64) * features(model) * (kept(model) + 2)

const PCA_VECTORS = (
    singular_values = SCREE_PCA_SINGULAR_VALUES, variance = SCREE_PCA_VARIANCE,
    variance_ratio = SCREE_PCA_VARIANCE_RATIO, cumulative = SCREE_PCA_CUMULATIVE, mean = SCREE_PCA_MEAN,
    scale = SCREE_PCA_SCALE,
)

Base.propertynames(::PCA) = (:components, keys(PCA_VECTORS)..., :total_variance, :route)

@inline function Base.getproperty(model::PCA, name::Symbol)
    name === :components && return field_copy(model, SCREE_PCA_COMPONENTS, Val(2))
    haskey(PCA_VECTORS, name) && return field_copy(model, PCA_VECTORS[name], Val(1))
    name === :total_variance && return field_copy(model, SCREE_PCA_TOTAL_VARIANCE, Val(0))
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

const PCA_FIT = Fit(scree_pca_fit, scree_mpi_pca_fit_f, (C_NULL, 0, 0.0))

"""
    fit(PCA, x; components, variance, keywords...) -> PCA

The principal components of the rows of `x`. `components` keeps that many, and `variance` the fewest that reach that
share. With both it keeps the smaller number, and with neither min(n, p).

- `center = true`, `scale = false`: subtract the columns' means; divide by their standard deviations.
- `whiten = false`: give the scores unit variance.
- `weights`: one for each row. A weight of 0 deletes the row.
- `rule = :variance`: a rule of [`select_rank`](@ref), whose threshold is `variance`.
- `curve = false`: extend the property `cumulative` to all components.
- `solver = :auto`: `:gesdd` forces LAPACK's plain route.
- `threads`, `progress`: the most threads to use; see [`ProgressBar`](@ref).
- `comm`: an MPI communicator, whose ranks each pass their own rows and each get the model of all.
"""
function fit(::Type{PCA}, x::AbstractMatrix; components = nothing, variance = nothing, comm = nothing, options...)
    return create(PCA) do out
        run_fit(PCA_FIT, out, comm, length(x); options...) do
            (input(:x, x), component_limits(components, variance)...)
        end
    end
end

"""
    predict(pca::PCA, x)

The scores of the rows of `x`, a row for each. A vector is one observation, and gives a vector. The result is `Float32`
if `x` is, and otherwise `Float64`.
"""
predict(model::PCA, x::AbstractVecOrMat) = predict!(results_for(x, kept(model)), model, x)

"""
    predict!(out, model, x) -> out

[`predict`](@ref) into a strided array of `Float64` or `Float32`, which must not overlap `x`.
"""
predict!(out::AbstractArray, model::PCA, x::AbstractVecOrMat) = map_rows!(scree_pca_scores, out, model, :x, x)

"""
    reconstruct(pca, scores)

The rows, in the data's units, that `scores` stand for. A vector is one observation.
"""
reconstruct(model::PCA, scores::AbstractVecOrMat) = reconstruct!(results_for(scores, features(model)), model, scores)

"""
    reconstruct!(out, pca, scores) -> out

[`reconstruct`](@ref) into a strided array of `Float64` or `Float32`.
"""
reconstruct!(out::AbstractArray, model::PCA, scores::AbstractVecOrMat) =
    map_rows!(scree_pca_reconstruct, out, model, :scores, scores)

"""
    distances(pca, x) -> (; t2, q)

For each row of `x`: Hotelling's T², which is `sum(score^2 / variance)`, and Q, the squared distance from the span of
the components in centred and scaled units. A vector is one observation, and gives two numbers.
"""
function distances(model::PCA, x::AbstractVecOrMat)
    t2, q = results_for(x), results_for(x)
    rows = input(:x, x; as_row = x isa AbstractVector)
    check(scree_pca_distances(model, rows, output(:t2, vec(t2)), output(:q, vec(q))))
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

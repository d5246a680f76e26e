"""
    Stream(features, targets = 0; components, column_weights, comm, split)

An exact summary of all the rows added by [`fit!`](@ref). `fit(PCA, stream)`, `fit(Ridge, stream; lambda)` and
`ridge_cv(stream)` give the models of the rows so far. `merge!`, `merge` and `copy` combine and fork streams. Tasks may
share one: their calls take turns.

- `components`: makes a limited stream, for centred and unscaled PCA alone. It keeps the exact mean and total variance,
  and about that many directions. `predict(pca, stream)` gives the scores of its rows.
- `column_weights`: one for each column, for all that follows.
- `comm`, `split = :columns`: `features` counts this rank's columns. Adding, merging and fitting need both again.

Its properties are `rows` (those of positive weight), `features`, `targets` and `memory`, in bytes.
"""
struct Stream <: Object
    handle::Handle
    features::Int
    targets::Int
    turn::ReentrantLock

    function Stream(owner::Handle)
        features, targets = Ref{Int64}(), Ref{Int64}()
        check(scree_stream_shape(owner, C_NULL, features, targets))
        return new(owner, features[], targets[], ReentrantLock())
    end
end

Stream(features::Integer, targets::Integer = 0; options...) =
    create_with(() -> (features, targets), scree_stream_create_with, Stream; options...)

c_functions(::Type{Stream}) = (
    copy = scree_stream_copy, free = scree_stream_free, save = scree_stream_save, load = scree_stream_load,
    to_bytes = scree_stream_to_bytes, from_bytes = scree_stream_from_bytes, memory = scree_stream_memory,
)

exclusively(f, stream::Stream) = lock(f, getfield(stream, :turn))

Base.propertynames(::Stream) = (:rows, :features, :targets, :memory)

function Base.getproperty(stream::Stream, name::Symbol)
    name in (:features, :targets) && return getfield(stream, name)::Int
    name === :memory && return memory(stream)
    name === :rows || unknown_property(stream, name)
    rows = Ref{Int64}()
    exclusively(() -> check(scree_stream_shape(stream, rows, C_NULL, C_NULL)), stream)
    return Int(rows[])
end

"""
    fit!(stream, x, y = nothing; weights, keywords...) -> stream

Adds the rows of `x`, with those of `y` if the stream has targets. A vector `x` is one row, whose `y` and `weights` may
be numbers. A call that fails leaves the stream as it was.
"""
function fit!(stream::Stream, x::AbstractVecOrMat, y = nothing; weights = nothing, options...)
    beside(name, values) = x isa AbstractVector ? input_for_one_row(name, values) : input(name, values)
    exclusively(stream) do
        with_options(scree_stream_add_with; options...) do settings
            (stream, observations(:x, x), beside(:y, y), beside(:weights, weights), settings)
        end
    end
    return recount(stream)
end

input_for_one_row(name::Symbol, value::Real) = input(name, [value])
input_for_one_row(name::Symbol, values::AbstractVector) = input(name, values; as_row = true)
input_for_one_row(name::Symbol, other) = input(name, other)

"""
    merge!(into::Stream, others::Stream...; keywords...) -> into

Adds the rows of the other streams, which are unchanged. `merge` returns a new stream instead.
"""
function Base.merge!(into::Stream, others::Stream...; options...)
    for from in others
        add() = with_options(settings -> (into, from, settings), scree_stream_merge_with; options...)
        # One order for every pair of locks, so that opposite merges cannot wait for each other.
        first, second = handle(into).pointer < handle(from).pointer ? (into, from) : (from, into)
        exclusively(() -> exclusively(add, second), first)
        recount(into)
    end
    return into
end

Base.merge(stream::Stream, others::Stream...; options...) = merge!(copy(stream), others...; options...)

"""
    allreduce(stream, comm) -> Stream

A new stream of the rows of every rank of an MPI communicator, on every rank. The ranks' own streams can go on.
"""
function allreduce(stream::Stream, comm)
    require_running_mpi()
    return create(Stream) do out
        exclusively(() -> check(scree_mpi_stream_reduce_f(fortran_handle(comm), stream, out)), stream)
    end
end

fit_stream(arguments::A, native::F, ::Type{T}, stream::Stream; options...) where {A,F,T} =
    exclusively(() -> create_with(() -> (stream, arguments()...), native, T; options...), stream)

"""
    fit(PCA, stream; keywords...)
    fit(Ridge, stream; keywords...)

The model of the rows so far. The keywords are those for a matrix but `weights`, `solver` and `leverage`. With `comm`,
it is the model of every rank's stream. A stream of one target gives a `Ridge{1}`.
"""
fit(::Type{PCA}, stream::Stream; components = nothing, variance = nothing, options...) =
    fit_stream(() -> component_limits(components, variance), scree_stream_pca, PCA, stream; options...)

function fit(::Type{Ridge}, stream::Stream; lambda = nothing, options...)
    return fit_stream(scree_stream_ridge, Ridge, stream; several_lambdas(lambda)..., options...) do
        (one_lambda(lambda, get(options, :df, nothing)),)
    end
end

"""
    ridge_cv(stream; lambdas, keywords...)

Chooses lambda by generalised cross-validation, the one method that needs no second look at the rows.
"""
ridge_cv(stream::Stream; lambdas = nothing, lambda = nothing, options...) =
    fit_stream(() -> (candidates(lambdas, lambda),), scree_stream_ridge_cv, Ridge, stream; options...)

"""
    predict(pca::PCA, stream::Stream)

The scores of the rows that went into a limited stream, in their order. `pca` must have been fitted to the stream as it
is now.
"""
function predict(model::PCA, stream::Stream)
    return exclusively(stream) do
        scores = Matrix{Float64}(undef, stream.rows, kept(model))
        check(scree_stream_scores(stream, model, output(:scores, scores)))
        scores
    end
end

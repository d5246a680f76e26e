"""
    Stream(features, targets = 0)

An exact summary of all the rows added by [`fit!`](@ref), whose size depends on the columns alone. `fit(PCA, stream)`,
`fit(Ridge, stream; lambda)` and `ridge_cv(stream)` give the models of the rows so far. `merge!`, `merge` and `copy`
combine and fork streams. Tasks may share one: their calls take turns.

Its properties are `rows` (those of positive weight), `features` and `targets`.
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

Stream(features::Integer, targets::Integer = 0) =
    create(out -> check(scree_stream_create(features, targets, out)), Stream)

c_functions(::Type{Stream}) = (
    copy = scree_stream_copy, free = scree_stream_free, save = scree_stream_save, load = scree_stream_load,
    to_bytes = scree_stream_to_bytes, from_bytes = scree_stream_from_bytes,
)

summary_entries(stream::Stream) = features(stream) * (features(stream) + targets(stream))

# A stream gathers small batches in a buffer of up to this many rows.
const BUFFERED_ROWS = 1024

held_bytes(stream::Stream) =
    sizeof(Float64) * (summary_entries(stream) + BUFFERED_ROWS * (features(stream) + targets(stream) + 1))

exclusively(f, stream::Stream) = lock(f, getfield(stream, :turn))

Base.propertynames(::Stream) = (:rows, :features, :targets)

function Base.getproperty(stream::Stream, name::Symbol)
    name in (:features, :targets) && return getfield(stream, name)::Int
    name === :rows || unknown_property(stream, name)
    rows = Ref{Int64}()
    exclusively(() -> check(scree_stream_shape(stream, rows, C_NULL, C_NULL)), stream)
    return Int(rows[])
end

"""
    fit!(stream, x, y = nothing; weights, threads, progress) -> stream

Adds the rows of `x`, with those of `y` if the stream has targets. A call that fails leaves the stream as it was.
"""
function fit!(stream::Stream, x::AbstractMatrix, y = nothing; weights = nothing, options...)
    batch = (input(:x, x), input(:y, y), input(:weights, weights))
    exclusively(stream) do
        with_options(settings -> scree_stream_add_with(stream, batch..., settings), length(x); options...)
    end
    return stream
end

"""
    merge!(into::Stream, others::Stream...) -> into

Adds the rows of the other streams, which are unchanged. `merge` returns a new stream instead.
"""
function Base.merge!(into::Stream, others::Stream...)
    for from in others
        # One order for every pair of locks, so that opposite merges cannot wait for each other.
        first, second = handle(into).pointer < handle(from).pointer ? (into, from) : (from, into)
        exclusively(() -> exclusively(() -> check(scree_stream_merge(into, from)), second), first)
    end
    return into
end

Base.merge(stream::Stream, others::Stream...) = merge!(copy(stream), others...)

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

function fit_stream(call, ::Type{T}, stream::Stream, arguments::Tuple; options...) where {T}
    return create(T; bytes = sizeof(Float64) * summary_entries(stream)) do out
        exclusively(stream) do
            with_options(settings -> call(stream, arguments..., settings, out), summary_entries(stream); options...)
        end
    end
end

"""
    fit(PCA, stream; keywords...)
    fit(Ridge, stream; keywords...)

The model of the rows so far. The keywords are those for a matrix but `weights`, `solver`, `leverage` and `comm`. A
stream of one target gives a `Ridge{1}`.
"""
fit(::Type{PCA}, stream::Stream; components = nothing, variance = nothing, options...) =
    fit_stream(scree_stream_pca, PCA, stream, component_limits(components, variance); options...)

function fit(::Type{Ridge}, stream::Stream; lambda = nothing, options...)
    arguments = (one_lambda(lambda, get(options, :df, nothing)),)
    return fit_stream(scree_stream_ridge, Ridge, stream, arguments; several_lambdas(lambda)..., options...)
end

"""
    ridge_cv(stream; lambdas, keywords...)

Chooses lambda by generalised cross-validation, the one method that needs no second look at the rows.
"""
ridge_cv(stream::Stream; lambdas = nothing, lambda = nothing, options...) =
    fit_stream(scree_stream_ridge_cv, Ridge, stream, (candidates(lambdas, lambda),); options...)

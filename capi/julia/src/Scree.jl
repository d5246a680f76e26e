"""
SVD, PCA, variance-threshold selection and ridge regression. Rows are observations.

    using Scree: PCA, Ridge, fit, predict, coef

    scores = predict(fit(PCA, x; variance = 0.95), x)
    beta = coef(fit(Ridge, x, y; lambda = 1))

Only [`ScreeError`](@ref) is exported, so no name clashes with another package's. Every call that computes from data
takes these keywords:

- `threads`: the most threads to use.
- `progress`: see [`ProgressBar`](@ref).
- `comm`: an MPI communicator, all of whose ranks must make the call.
- `split = :rows`: the side of the data of which each rank passes its own part; or `:columns`.
"""
module Scree

using Libdl: Libdl
using LinearAlgebra: Adjoint, SVD, Transpose
using Printf: @sprintf
using Serialization: Serialization, AbstractSerializer

export ScreeError

const PUBLIC_NAMES = (
    :PCA, :Ridge, :Stream, :ProgressBar, :fit, :fit!, :predict, :predict!, :reconstruct, :reconstruct!, :distances,
    :truncate, :coef, :predict_se, :ridge_cv, :ridge_path, :svd, :svd!, :svdvals, :select_rank, :select_columns,
    :with_spectrum, :allreduce, :save, :load, :to_bytes, :from_bytes, :backend,
)
VERSION >= v"1.11" && eval(Expr(:public, PUBLIC_NAMES...))

# A `@ccall` that Ctrl-C cannot tear, during which other threads may collect garbage where Julia allows it.
macro native(call)
    foreign = VERSION >= v"1.12" ? :(@ccall gc_safe = true $call) : :(@ccall $call)
    return esc(:($limiting_interrupts(() -> $foreign, 1)))
end

global libscree::String = ""
global libscree_mpi::String = ""

include("interrupts.jl")
include("raw.jl")
include("option_table.jl")
include("errors.jl")
include("arrays.jl")
include("handles.jl")
include("progress.jl")
include("options.jl")
include("mpi.jl")
include("svd.jl")
include("pca.jl")
include("ridge.jl")
include("stream.jl")
include("storage.jl")
include("show.jl")
include("library.jl")

function __init__()
    count_interrupts()
    load_library()
end

end

"""
SVD, PCA, variance-threshold selection and ridge regression. Rows are observations.

    using Scree: PCA, Ridge, fit, predict, coef

    scores = predict(fit(PCA, x; variance = 0.95), x)
    beta = coef(fit(Ridge, x, y; lambda = 1))

Only [`ScreeError`](@ref) is exported, so no name clashes with another package's. Every call that computes from data
takes the keywords `threads` (the most to use) and `progress` (see [`ProgressBar`](@ref)).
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
    :allreduce, :save, :load, :to_bytes, :from_bytes, :backend,
)
VERSION >= v"1.11" && eval(Expr(:public, PUBLIC_NAMES...))

# A `@ccall` during which other threads may collect garbage, on the versions of Julia that allow it.
macro native(call)
    return esc(VERSION >= v"1.12" ? :(@ccall gc_safe = true $call) : :(@ccall $call))
end

global libscree::String = ""
global libscree_mpi::String = ""

include("raw.jl")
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

__init__() = load_library()

end

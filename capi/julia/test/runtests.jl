# Every function, keyword and property, against Julia's own linear algebra.

using Serialization, SparseArrays
include("support.jl")

@testset "Scree" begin
    @testset "$name" for name in (
        "svd", "pca", "ridge", "cross_validation", "stream", "fields", "arrays", "sparse", "storage", "package",
    )
        include("$name.jl")
    end
end

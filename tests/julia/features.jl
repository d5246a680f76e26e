# Every function, keyword and property, against Julia's own linear algebra.

using Serialization
include("support.jl")

@testset "Scree" begin
    @testset "$file" for file in ("svd.jl", "pca.jl", "ridge.jl", "stream.jl", "arrays.jl", "storage.jl", "package.jl")
        include(joinpath("features", file))
    end
end

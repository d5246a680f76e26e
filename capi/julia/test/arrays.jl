padded = fill(NaN, 121, 11)
padded[2:2:end, 2:2:end] = X
by_rows = permutedims(X)
expected = fit(PCA, X)

@testset "in place: $name" for (name, a) in (
    "section" => view(padded, 2:2:120, 2:2:10),
    "adjoint" => by_rows',
    "transposed section" => transpose(view(permutedims(padded), 2:2:10, 2:2:120)),
    "section of an adjoint" => view(permutedims(padded)', 2:2:120, 2:2:10),
    "reversed" => view(reverse(X), 60:-1:1, 5:-1:1),
    "permuted" => PermutedDimsArray(by_rows, (2, 1)),
    "slice" => view(stack([X, X]; dims = 1), 2, :, :),
)
    @test Scree.input(:x, a).array === a
    @test predict(expected, a) ≃ predict(expected, X)
end

@testset "converted: $name" for (name, a) in (
    "gathered rows" => view(X, [3, 1, 2, 9, 8, 7], :),
    "bits" => X .> 0,
    "wide unsigned" => round.(UInt32, abs.(X)),
    "rationals" => round.(Int, X) .// 3,
    "diagonal" => Diagonal(1:5),
    "may be missing" => Matrix{Union{Missing,Float64}}(X),
    "mixed" => Union{Int64,Float64}[1 2.5 3 4 5],
)
    @test predict(expected, a) ≃ predict(expected, Matrix{Float64}(a))
end

@testset "in place: $T" for T in (Int8, UInt8, Int16, UInt16, Bool)
    a = rand(RNG, T, 60, 5)
    @test Scree.input(:x, a).array === a
    @test fit(PCA, a).variance ≃ fit(PCA, Float64.(a)).variance
end

@testset "element types" begin
    single, whole = Float32.(X), round.(Int32, X)
    @test Scree.input(:x, single).array === single && Scree.input(:x, whole).array === whole
    @test fit(PCA, whole).variance ≃ fit(PCA, Float64.(whole)).variance
    @test isapprox(fit(PCA, single).singular_values, expected.singular_values; rtol = 1e-4)
    @test predict(expected, single) isa Matrix{Float32} && Scree.svdvals(single) isa Vector{Float32}
    @test predict(expected, view(X, 4, :)') ≃ predict(expected, X[4:4, :])
    test_refusal(() -> fit(PCA, [1 2; 3 4; missing 6]), :type, "x[3, 1] is missing")
    test_refusal(() -> fit(PCA, [1im 2; 3 4]), :type, "x[1, 1]")
end

@testset "outputs" begin
    room = zeros(10, 60)
    predict!(view(room, 1:2:9, :)', expected, X)
    @test room[1:2:9, :]' ≃ predict(expected, X) && iszero(room[2:2:10, :])
    test_refusal(() -> predict!(view(room', collect(1:60), 1:5), expected, X), :type, "out must be a strided array")
    shared = copy(X)
    test_refusal(() -> predict!(shared, expected, shared), :overlap)
end

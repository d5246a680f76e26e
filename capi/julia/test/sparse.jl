counts = sparse(rand(RNG, 1:9, 60, 12) .* (rand(RNG, 60, 12) .< 0.3))
dense = Matrix{Float64}(counts)
expected = fit(PCA, dense; components = 3)

format(a) = Scree.observations(:x, a).descriptor.type

function addresses(a)
    borrowed = Scree.observations(:x, a)
    parts = GC.@preserve borrowed unsafe_load(Ptr{Scree.scree_sparse}(borrowed.descriptor.data))
    return parts.offsets.data, parts.indices.data, parts.values.data
end

@testset "in place: $Tv, $Ti" for (Tv, Ti) in ((Float64, Int64), (Int64, Int32), (UInt8, Int32))
    by_columns, flipped = SparseMatrixCSC{Tv,Ti}(counts), SparseMatrixCSC{Tv,Ti}(permutedims(counts))
    @testset "$(nameof(typeof(a)))" for (a, stored, code) in (
        (by_columns, by_columns, Scree.SCREE_CSC), (flipped', flipped, Scree.SCREE_CSR),
        (transpose(flipped), flipped, Scree.SCREE_CSR),
    )
        @test format(a) == code && addresses(a) == pointer.((stored.colptr, stored.rowval, stored.nzval))
        @test fit(PCA, a; components = 3).singular_values ≃ expected.singular_values
        @test predict(expected, a) ≃ predict(expected, dense)
    end
end

@testset "copied, but never made dense: $name" for (name, a) in (
    "rows" => view(counts, 3:40, :),
    "columns of a transpose" => view(permutedims(counts)', [5, 1, 9], :),
    "transposed view" => view(permutedims(counts), :, 1:20)',
    "symmetric" => Symmetric(counts[1:12, :]),
    "rationals" => counts .// 3,
    "narrow indices" => SparseMatrixCSC{Float64,Int16}(counts),
)
    @test format(a) == Scree.SCREE_CSC
    @test predict(expected, a) ≃ predict(expected, Matrix{Float64}(a))
end

@testset "every call" begin
    @test Scree.svdvals(counts, 3) ≃ svdvals(dense)[1:3]
    @test Scree.select_columns(counts, 8) == findall(>(8), variances(dense))
    @test Scree.distances(expected, counts).q ≃ Scree.distances(expected, dense).q
    @test fit(PCA, fit!(Stream(12), counts); components = 3).variance ≃ expected.variance
    model = fit(Ridge, counts, sparse(y); lambda = 3, weights = W, statistics = true)
    @test coef(model) ≃ normal_equations(dense, y, 3; w = W)
    @test predict(model, counts) ≃ predict(model, dense) && predict(model, counts[4, :]) ≃ predict(model, dense[4, :])
    @test Scree.predict_se(model, counts) ≃ Scree.predict_se(model, dense)
    @test ridge_cv(counts, y; lambdas = [1, 9]).cv_error ≃ ridge_cv(dense, y; lambdas = [1, 9]).cv_error
    @test Scree.ridge_path(counts, y, [3]).coef[:, 1] ≃ normal_equations(dense, y, 3)
    @test predict(expected, Float32.(counts)) isa Matrix{Float32}
end

@testset "edges" begin
    @test predict(expected, spzeros(2, 12)) ≃ predict(expected, zeros(2, 12))
    @test fit(PCA, counts .> 4).variance ≃ fit(PCA, Float64.(dense .> 4)).variance
    roomy = copy(counts)
    push!(roomy.rowval, 0)
    @test predict(expected, roomy) ≃ predict(expected, dense)
    test_refusal(() -> fit(PCA, sparse([1, 7], [2, 5], [1.0, NaN], 8, 6)), :not_finite, r"\b7\b.*\b5\b")
    test_refusal(() -> fit(PCA, counts * im), :type, "not a real number")
    test_refusal(() -> predict!(spzeros(60, 3), expected, counts), :type, "out must be a strided array")
end

@testset "a matrix that could not be dense" begin
    side = 300_000
    huge = sparse([1, 5, side], [side, 2, 7], [30.0, 20, 10], side, side)
    @test Scree.svdvals(huge, 2) ≃ [30, 20]
end

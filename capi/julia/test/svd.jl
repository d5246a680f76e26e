@testset "SVD" begin
    expected = svd(X)
    factors = Scree.svd(X)
    @test factors isa SVD && Matrix(factors) ≃ X
    @test factors.S ≃ expected.S && factors.Vt ≃ largest_positive(expected.Vt)
    @test Scree.svd(X, 2; solver = :gesdd).U ≃ factors.U[:, 1:2]
    @test Scree.svdvals(X', 3) ≃ expected.S[1:3]
    @test Scree.svd!(nothing, zeros(2), zeros(2, 5), X)[3] ≃ factors.Vt[1:2, :]
    test_refusal(() -> Scree.svd(X, 6), :shape, "k is 6")
    test_refusal(() -> Scree.svd(zeros(0, 3)), :shape, "0 x 3")
end

@testset "selection" begin
    @test Scree.select_rank([3, 2, 1], (10, 3); threshold = 0.9) == 2
    @test Scree.select_rank([3, 2, 1], (10, 3); rule = :singular_sum, threshold = 0.9) == 3
    planted = svdvals(randn(RNG, 200, 20) + 30 * randn(RNG, 200, 3) * Matrix(qr(randn(RNG, 20, 3)).Q)')
    @testset "$rule" for rule in (:elbow, :gavish_donoho, :mle)
        @test Scree.select_rank(planted, (200, 20); rule) == 3
    end
    test_refusal(() -> Scree.select_rank(planted, (200, 20); rule = :knee), :option, ":knee; it must be :variance")

    table = [1.0 7 0; 2 7 0; 3 7 9]
    @test Scree.select_columns(table) == [1, 3]
    @test Scree.select_columns(table, 2) == [3]
    @test Scree.select_columns(table; weights = [1, 1, 0]) == [1]
end

spectrum = svd(centred(X))
directions, spread = largest_positive(spectrum.Vt), spectrum.S .^ 2 / 59
pca = fit(PCA, X; components = 2)
scores = centred(X) * directions[1:2, :]'

@testset "properties" begin
    @test pca.components ≃ directions[1:2, :]
    @test pca.singular_values ≃ spectrum.S[1:2] && pca.variance ≃ spread[1:2]
    @test pca.total_variance ≃ sum(spread) && pca.variance_ratio ≃ spread[1:2] / sum(spread)
    @test pca.cumulative ≃ cumsum(pca.variance_ratio)
    @test pca.mean ≃ vec(column_means(X)) && pca.scale == ones(5)
    @test pca.rows === 60 && pca.memory >= sizeof(pca.components)
    @test pca.route in (:gram, :qr, :gesdd, :krylov)
    pca.mean[1] = 1e9
    @test pca.mean[1] != 1e9
    test_refusal(() -> pca.loadings, :value, "components, singular_values")
end

@testset "verbs" begin
    @test (@inferred predict(pca, X)) ≃ scores
    @test (@inferred predict(pca, X[7, :])) ≃ scores[7, :]
    @test stack(predict.(pca, eachrow(X)); dims = 1) ≃ scores
    rebuilt = scores * directions[1:2, :] .+ column_means(X)
    @test reconstruct(pca, scores) ≃ rebuilt && reconstruct(pca, scores[7, :]) ≃ rebuilt[7, :]
    t2, q = Scree.distances(pca, X)
    @test t2 ≃ scores .^ 2 * inv.(spread[1:2]) && q ≃ vec(sum(abs2, X - rebuilt; dims = 2))
    @test Scree.distances(pca, X[7, :]).q ≃ q[7] ≃ Scree.distances(pca, X[7, :]; threads = 1).q
    test_refusal(() -> predict(pca, X; whiten = true), :option, "whiten")
    @test Scree.truncate(pca; components = 1).components ≃ directions[1:1, :]
    @test Scree.truncate(fit(PCA, X); variance = pca.cumulative[2] - 1e-6).variance ≃ spread[1:2]
end

@testset "keywords" begin
    @test length(fit(PCA, X; variance = pca.cumulative[2] + 1e-6).variance) == 3
    @test fit(PCA, X; center = false).singular_values ≃ svdvals(X)
    @test fit(PCA, X; scale = true).scale ≃ sqrt.(variances(X))
    @test variances(predict(fit(PCA, X; whiten = true), X)) ≃ ones(5)
    @test fit(PCA, X; weights = W).singular_values ≃ svdvals(sqrt.(W) .* centred(X, W))
    @test fit(PCA, X; solver = :gesdd, threads = 1).route === :gesdd
    @test fit(PCA, X; components = 1, curve = true).cumulative ≃ cumsum(spread) / sum(spread)
    @test length(fit(PCA, X; rule = :elbow).variance) == Scree.select_rank(spectrum.S, size(X); rule = :elbow)
    @test fit(PCA, X; weights = nothing, progress = false).variance ≃ spread
end

@testset "no variance" begin
    empty = fit(PCA, ones(4, 3); variance = 0.9)
    @test size(empty.components) == (0, 3) && size(predict(empty, ones(4, 3))) == (4, 0)
    @test reconstruct(empty, zeros(2, 0)) == ones(2, 3)
    @test startswith(repr("text/plain", empty), "PCA(0 components of 3 features)")
end

@testset "refusals" begin
    holed = copy(X)
    holed[17, 4] = NaN
    test_refusal(() -> fit(PCA, holed), :not_finite, r"\b17\b.*\b4\b")
    test_refusal(() -> fit(PCA, X; components = 0), :value, "components is 0")
    test_refusal(() -> fit(PCA, X; variance = 95), :value, "variance is 95")
    test_refusal(() -> fit(PCA, X; centre = true), :option, "centre")
    test_refusal(() -> fit(PCA, X; scale = "yes"), :option, "scale must be of type Bool")
    test_refusal(() -> fit(PCA, X; leverage = true), :option, "leverage")
    test_refusal(() -> fit(PCA, X; progress = 1), :option, "progress")
    test_refusal(() -> predict(pca, X[:, 1:4]), :shape, "4")
end

@testset "show" begin
    square = fit(PCA, [3 0; -3 0; 0 1; 0 -1]; solver = :gesdd)
    @test repr("text/plain", square) == """
        PCA(2 components of 2 features) by the gesdd route
                variance        ratio   cumulative
        PC1            6          0.9          0.9
        PC2     0.666667          0.1            1"""
    screen = IOContext(devnull, :limit => true, :displaysize => (16, 80))
    limited = repr("text/plain", fit(PCA, randn(RNG, 40, 30)); context = screen)
    @test endswith(limited, "⋮ 20 more")
end

# Column weights, masks and limited streams.

volumes = [2, 0, 0.5, 1, 3]
sea = volumes .> 0
coastal = [sea[j] ? X[i, j] : NaN for i in 1:60, j in 1:5]
weighted = svd(centred(X) .* sqrt.(volumes'))

@testset "PCA" begin
    pod = fit(PCA, coastal; column_weights = volumes, components = 3)
    @test pod.singular_values ≃ weighted.S[1:3] && pod.discarded == 0
    @test pod.components * Diagonal(volumes) * pod.components' ≃ Matrix(1.0I, 3, 3)
    @test iszero(pod.components[:, 2]) && pod.mean[2] == 0
    @test predict(pod, coastal) ≃ centred(X) * (volumes .* pod.components')
    @test fit(PCA, coastal; column_weights = sea, components = 4).variance ≃ fit(PCA, X[:, sea]).variance
    test_refusal(() -> fit(PCA, X; column_weights = [1, 1, -1, 1, 1]), :value, r"column.weights.*\b3\b")
end

@testset "ridge and selection" begin
    model = fit(Ridge, coastal, y; lambda = 3, column_weights = volumes)
    beta = normal_equations(X[:, sea], y, 3; penalty = 1 ./ volumes[sea])
    @test coef(model)[sea] ≃ beta && coef(model)[2] == 0
    @test predict(model, coastal) ≃ X[:, sea] * beta .+ model.intercept
    @test Scree.ridge_path(coastal, y, [3]; column_weights = volumes).coef[:, 1] ≃ coef(model)
    @test Scree.select_columns(coastal; column_weights = sea) == findall(sea)
end

@testset "a limited stream takes a snapshot at a time" begin
    snapshots = 7 .+ randn(RNG, 300, 3) * randn(RNG, 3, 80)
    cells = rand(RNG, 300) .+ 1
    stream = Stream(300; components = 5, column_weights = cells)
    foreach(snapshot -> fit!(stream, snapshot), eachcol(snapshots))
    modes, whole = fit(PCA, stream; components = 3), fit(PCA, snapshots'; components = 3, column_weights = cells)
    @test modes.singular_values ≃ whole.singular_values && modes.mean ≃ whole.mean
    @test isapprox(predict(modes, stream), predict(whole, snapshots'); rtol = 1e-7)
end

@testset "a limited stream bounds what it dropped" begin
    noise = randn(RNG, 200, 150)
    model = fit(PCA, fit!(Stream(150; components = 4), noise); components = 4)
    exact, found = svdvals(centred(noise))[1:4] .^ 2, model.singular_values .^ 2
    @test model.discarded > 0 && all(found .* (1 - 1e-9) .<= exact .<= found .+ model.discarded)
    @test model.total_variance ≃ sum(variances(noise))
end

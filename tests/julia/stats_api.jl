# StatsAPI's verbs on Scree's types, against least squares by Julia's own LAPACK. loading.jl supplies StatsAPI.

using LinearAlgebra, Scree, StatsAPI, Test

x = [sin.(1:20) cos.(1:20) .^ 3]
y = x * [2, -1] .+ 3 .+ sin.((1:20) .^ 2)

@testset "PCA" begin
    stream = fit!(Scree.Stream(2), x)
    pca = fit(Scree.PCA, stream)
    @test reconstruct!(zero(x), pca, predict(pca, x; threads = 1)) ≈ reconstruct(pca, predict(pca, x)) ≈ x
    @test nobs(pca) == nobs(stream) == 20 && isfitted(pca)
    @test r2(fit(Scree.PCA, x; components = 1)) ≈ pca.variance[1] / sum(pca.variance)
    @test svd === LinearAlgebra.svd
end

@testset "ridge, center = $center" for center in (true, false)
    model = fit(Scree.Ridge, x, y; lambda = 0, center, statistics = true, leverage = true)
    design = center ? [x ones(20)] : x
    beta, unscaled, left = design \ y, inv(design' * design), 20 - size(design, 2)
    residual, total = sum(abs2, y - design * beta), sum(abs2, y .- center * sum(y) / 20)
    @test coef(model) ≈ beta[1:2] && predict!(zeros(20), model, x) ≈ design * beta
    @test nobs(model) == 20 && islinear(model) && isfitted(model)
    @test dof(model) ≈ size(design, 2) + 1 && dof_residual(model) ≈ left
    @test rss(model) ≈ deviance(model) ≈ residual
    @test r2(model) ≈ 1 - residual / total && adjr2(model) ≈ 1 - (residual / left) / (total / (20 - center))
    @test stderror(model) ≈ sqrt.(residual / left * diag(unscaled))[1:2]
    @test leverage(model) ≈ diag(design * unscaled * design')
end

ridge = fit(Ridge, X, y; lambda = 3)
beta, d = normal_equations(X, y, 3), svdvals(centred(X))
fitted = centred(X) * beta .+ column_means(y)

@testset "fit" begin
    @test (@inferred coef(ridge)) ≃ beta && ridge.intercept ≃ column_means(y) - column_means(X) * beta
    @test ridge.lambda === 3.0 && ridge.singular_values ≃ d
    @test ridge.shrinkage ≃ d .^ 2 ./ (d .^ 2 .+ 3) && ridge.df ≃ sum(ridge.shrinkage)
    @test ridge.rows === 60 && ridge.centered && !fit(Ridge, X, y; lambda = 3, center = false).centered
    @test (@inferred predict(ridge, X)) ≃ fitted ≃ predict(ridge, X; threads = 1)
    @test (@inferred predict(ridge, X[9, :])) ≃ fitted[9]

    both = @inferred fit(Ridge, X, Y; lambda = [3, 50])
    @test coef(both) ≃ [beta normal_equations(X, Y[:, 2], 50)] && both.lambda == [3, 50]
    @test predict(both, X[9, :]) ≃ predict(both, X)[9, :] ≃ coef(both)' * X[9, :] + both.intercept
    @test size(predict(fit(Ridge, X, Y[:, 1:1]; lambda = 3), X)) == (60, 1)
end

@testset "keywords" begin
    sd, factors, leading = sqrt.(variances(X)), [0, 1, 2, 3, 4], svd(centred(X)).V[:, 1:2]
    @test coef(fit(Ridge, X, y; lambda = 0, center = false)) ≃ X \ y
    @test coef(fit(Ridge, X, y; lambda = 3, scale = true)) ≃ normal_equations(X ./ sd', y, 3) ./ sd
    @test coef(fit(Ridge, X, y; lambda = 3, weights = W)) ≃ normal_equations(X, y, 3; w = W)
    @test coef(fit(Ridge, X, y; lambda = 3, penalty = factors)) ≃ normal_equations(X, y, 3; penalty = factors)
    @test coef(fit(Ridge, X, y; lambda = 3, components = 2)) ≃ leading * normal_equations(X * leading, y, 3)
    @test fit(Ridge, X, y; df = 3).df ≃ 3
    @test fit(Ridge, X, y; lambda = 3, solver = :gesdd).route === :gesdd
    test_refusal(() -> fit(Ridge, X, y), :option, "lambda or df")
    test_refusal(() -> fit(Ridge, X, y; lambda = 1, df = 2), :option, "lambda or df")
    test_refusal(() -> fit(Ridge, X, y; lambda = -1), :value, "-1")
    test_refusal(() -> fit(Ridge, X, y; lambda = 1, whiten = true), :option, "whiten")
    test_refusal(() -> ridge_cv(X, y; lambda = 1), :option, "as lambdas")
    test_refusal(() -> ridge.r2, :value, "statistics")
end

@testset "statistics" begin
    plain = fit(Ridge, X, y; lambda = 0, statistics = true, leverage = true)
    design = [ones(60) X]
    residuals, unscaled = y - design * (design \ y), inv(design' * design)
    s2, hat = sum(abs2, residuals) / 54, diag(design * unscaled * design')
    @test plain.residual_df ≃ 54
    @test plain.residual_variance ≃ s2 && plain.r2 ≃ 1 - sum(abs2, residuals) / sum(abs2, centred(y))
    @test [plain.intercept_se; plain.coef_se] ≃ sqrt.(s2 * diag(unscaled))
    @test plain.leverage ≃ hat && plain.loo_residuals ≃ residuals ./ (1 .- hat)
    @test Scree.predict_se(plain, X) ≃ sqrt.(s2 * hat) && Scree.predict_se(plain, X[9, :]) ≃ sqrt(s2 * hat[9])
    @test occursin("std. error", repr("text/plain", plain))
end

@testset "memory and the spectrum" begin
    wide = randn(RNG, 200, 100)
    plain, lean = (fit(Ridge, wide, wide[:, 1]; lambda = 3, spectrum) for spectrum in (true, false))
    explained = Scree.with_spectrum(plain; threads = 1)
    @test lean.memory < plain.memory / 4 && explained.memory < plain.memory / 4
    @test explained isa Ridge{1} && coef(explained) == coef(plain) ≃ coef(lean)
    @test explained.singular_values ≃ svdvals(centred(wide))
    test_refusal(() -> lean.df, :value, "spectrum")
    @test thrown_by(() -> Scree.with_spectrum(plain; progress = _ -> throw(:stop))) === :stop
end

@testset "path" begin
    path = Scree.ridge_path(X, y, [50, 3])
    @test path.coef ≃ [normal_equations(X, y, 50) beta]
    @test path.intercept[2] ≃ ridge.intercept && path.df[2] ≃ ridge.df
    both = Scree.ridge_path(X, Y, 1.0:3.0; weights = W)
    @test size(both.coef) == (5, 2, 3) && both.coef[:, :, 3] ≃ normal_equations(X, Y, 3; w = W)
    @test both.intercept[:, 3] ≃ fit(Ridge, X, Y; lambda = 3, weights = W).intercept
end

@testset "show" begin
    line = [1.0; 2; 3;;]
    @test repr("text/plain", fit(Ridge, line, [3, 5, 7]; lambda = 2, solver = :gesdd)) == """
        Ridge(1 feature, 1 target) by the gesdd route
        lambda = 2
                          coef
        intercept            3
        x1                   1"""
    @test repr("text/plain", fit(Ridge, line, [3 5; 5 9; 7 13]; lambda = [2, 6], solver = :gesdd)) == """
        Ridge(1 feature, 2 targets) by the gesdd route
                            y1           y2
        lambda               2            6
        intercept            3            7
        x1                   1            1"""
end

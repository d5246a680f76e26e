early = fit!(Stream(5, 1), X[1:25, :], y[1:25]; weights = W[1:25])
late = fit!(Stream(5, 1), X[26:end, :], y[26:end]; weights = W[26:end], threads = 1)
whole = merge(early, late)

@test (whole.rows, whole.features, whole.targets) == (60, 5, 1) && early.rows == 25
@test repr(whole) == "Stream(60 rows, 5 features, 1 target)"
@test fit(PCA, whole; components = 2, scale = true).components ≃
      fit(PCA, X; components = 2, scale = true, weights = W).components
@test coef(fit(Ridge, whole; lambda = 3)) ≃ normal_equations(X, y, 3; w = W)
@test fit(Ridge, whole; df = 2).df ≃ 2
@test ridge_cv(whole; lambdas = [1, 9]).cv_error ≃ ridge_cv(X, y; lambdas = [1, 9], cv = :gcv, weights = W).cv_error
@test coef(fit(Ridge, fit!(Stream(5, 2), X, Y); lambda = [3, 3])) ≃ normal_equations(X, Y, 3)
@test fit!(fit!(Stream(5), X), zeros(0, 5)).rows == 60

by_row = foldl((stream, i) -> fit!(stream, X[i, :], y[i]; weights = W[i]), 1:60; init = Stream(5, 1))
@test coef(fit(Ridge, by_row; lambda = 3)) ≃ normal_equations(X, y, 3; w = W)
@test fit!(Stream(5, 2), X[1, :], Y[1, :]).rows == 1
@test fit!(Stream(500), randn(RNG, 40, 500)).memory >= 8 * 39 * 500

@test merge!(early, early) === early && early.rows == 50
test_refusal(() -> fit!(late, [1 2 3 4 Inf], [1]), :not_finite)
@test late.rows == 35
test_refusal(() -> merge!(late, Stream(4)), :shape)

lambdas, folds = [1000, 0.1, 10], mod.(1:60, 4)

# The predictions for the rows `out` by a fit to the rows `rest`, on their leading components.
function refitted(lambda, out, rest; components = 5)
    basis = svd(centred(X[rest, :])).V[:, 1:components]
    beta = basis * normal_equations(X[rest, :] * basis, y[rest], lambda)
    return (X[out, :] .- column_means(X[rest, :])) * beta .+ column_means(y[rest])
end

function held_out(lambda, folds; keywords...)
    predictions = zeros(60)
    for fold in unique(folds)
        predictions[folds .== fold] = refitted(lambda, folds .== fold, folds .!= fold; keywords...)
    end
    return predictions
end

held_out_error(lambda, folds; keywords...) = sum(abs2, y - held_out(lambda, folds; keywords...)) / 60

@testset "methods" begin
    ridge = fit(Ridge, X, y; lambda = 3)
    loo = ridge_cv(X, y; lambdas)
    @test loo.cv_lambdas == lambdas && loo.cv_error ≃ [held_out_error(lambda, 1:60) for lambda in lambdas]
    @test loo.lambda == lambdas[argmin(loo.cv_error)] && loo.at_edge === (loo.lambda != 10)
    @test ridge_cv(X, y; lambdas, folds).cv_error ≃ [held_out_error(lambda, folds) for lambda in lambdas]
    @test ridge_cv(X, y; lambdas = [3], cv = :gcv).cv_error ≃ [60 * sum(abs2, y - predict(ridge, X)) / (59 - ridge.df)^2]
    dealt(seed) = ridge_cv(X, y; lambdas, folds = 3, seed).cv_error
    @test dealt(1) == dealt(1) != dealt(typemax(UInt64))
    @test ridge_cv(X, y; lambdas, cv = :folds).cv_error == ridge_cv(X, y; lambdas, folds = 5).cv_error
    searched = ridge_cv(X, Y; per_target = true)
    @test issorted(searched.cv_lambdas) && searched.lambda[1] < searched.lambda[2]
    @test occursin("edge", repr("text/plain", ridge_cv(X, y; lambdas = [1e6, 1e7])))
end

@testset "standard errors and predictions" begin
    grid = exp10.(-1:0.25:3)
    best = ridge_cv(X, y; lambdas = grid, folds, cv_predictions = true)
    squares = (y - held_out(best.lambda, folds)) .^ 2
    at, by_fold = argmin(best.cv_error), [sum(squares[folds .== fold]) / 15 for fold in 0:3]
    @test best.cv_predictions ≃ held_out(best.lambda, folds)
    @test best.cv_se[at] ≃ sqrt(only(variances(by_fold)) / 4)
    simplest = maximum(grid[best.cv_error .<= best.cv_error[at] + best.cv_se[at]])
    @test ridge_cv(X, y; lambdas = grid, folds, one_se = true).lambda == simplest > best.lambda
    test_refusal(() -> best.cv_components, :value, "choose_components")
end

@testset "forward folds" begin
    forward = ridge_cv(X, y; lambdas = [3], cv = :forward, folds = 3, cv_predictions = true)
    predictions = [refitted(3, 21:40, 1:20); refitted(3, 41:60, 1:40)]
    @test all(isnan, forward.cv_predictions[1:20]) && forward.cv_predictions[21:60] ≃ predictions
    @test forward.cv_error ≃ [sum(abs2, y[21:60] - predictions) / 40]
end

@testset "the number of components" begin
    chosen = ridge_cv(X, y; folds, components = 4, choose_components = true)
    @test 1:4 ⊆ chosen.cv_components
    @test chosen.cv_error ≃ [held_out_error(0, folds; components) for components in chosen.cv_components]
    @test chosen.components === chosen.cv_components[argmin(chosen.cv_error)]
    @test coef(chosen) ≃ coef(fit(Ridge, X, y; lambda = 0, components = chosen.components))
    @test occursin("components = $(chosen.components)", repr("text/plain", chosen))
end

using Scree: Scree, PCA, Ridge, Stream, coef, fit, fit!, predict, reconstruct, ridge_cv

# 200 observations of 4 variables, driven by 2 hidden ones.
t = 1:200
x = [sin.(t) cos.(t / 3)] * [3 1 0 2; 0 2 1 -1] + 0.05 * cos.(t .^ 2 .* (1:4)')
y = x * [1, -2, 0, 0.5] .+ 7 + 0.1 * sin.(t .^ 3)

pca = fit(PCA, x; variance = 0.95)
display(pca)                                # the variance table
scores = predict(pca, x)                    # 200 x 2
@assert maximum(abs, reconstruct(pca, scores) - x) < 0.2

ridge = ridge_cv(x, y; statistics = true)   # lambda by exact leave-one-out
display(ridge)                              # the coefficients and their standard errors
@assert ridge.r2 > 0.99
@assert predict(ridge, x[1, :]) ≈ ridge.intercept + x[1, :]' * coef(ridge)

# The same model from batches, which are views and so are not copied.
stream = Stream(4, 1)
for rows in Iterators.partition(1:200, 50)
    @views fit!(stream, x[rows, :], y[rows])
end
@assert coef(fit(Ridge, stream; lambda = ridge.lambda)) ≈ coef(ridge)

path = Scree.save(tempname(), pca)
@assert predict(Scree.load(PCA, path), x) == scores

using SparseArrays
using Scree: PCA, Ridge, fit, predict

# 2000 genes by 6000 cells. A cell expresses 20 of the 50 genes that mark its type, and 10 others.
type(cell) = mod1(cell, 4)
genes(cell) = [50 * type(cell) .- mod.(cell ÷ 4 .+ 7 * (1:20), 50); 200 .+ mod1.(cell * (1:10) .^ 2, 1800)]
counts = sparse(reduce(vcat, genes.(1:6000)), repeat(1:6000; inner = 30), 1.0, 2000, 6000)

x = counts'                             # rows must be observations, and the transpose is not copied
pca = fit(PCA, x; components = 3)       # centred, though no dense matrix is formed
scores = predict(pca, x)                # 6000 x 3, dense
apart(one, other) = sum(abs2, scores[one, :] - scores[other, :])
@assert apart(1, 5) < apart(1, 2) / 10  # cells of one type lie together

is_first_type = type.(1:6000) .== 1
ridge = fit(Ridge, x, is_first_type; lambda = 10)
@assert (predict(ridge, x) .> 0.5) == is_first_type

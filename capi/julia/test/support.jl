# Data, and references by Julia's own LAPACK, for all the test files.

using LinearAlgebra, Random, Test
using Scree
using Scree: PCA, Ridge, Stream, coef, fit, fit!, predict, predict!, reconstruct, ridge_cv

const RNG = Xoshiro(1)
const X = randn(RNG, 60, 5) * Diagonal([9, 5, 2, 1, 0.3]) * Matrix(qr(randn(RNG, 5, 5)).Q) .+ (1:5)'
const Y = X * randn(RNG, 5, 2) .+ [4 -2] .+ randn(RNG, 60, 2) .* [1 20]
const y = Y[:, 1]
const W = rand(RNG, 60) .+ 0.5

# The accuracy that the library promises for coefficients, which is tighter than the default of `isapprox`.
≃(a, b) = size(a) == size(b) && isapprox(a, b; rtol = 1e-9)

column_means(a, w = ones(size(a, 1))) = w' * a / sum(w)
centred(a, w = ones(size(a, 1))) = a .- column_means(a, w)
variances(a) = vec(sum(abs2, centred(a); dims = 1)) / (size(a, 1) - 1)
largest_positive(vt) = vt .* [sign(argmax(abs, row)) for row in eachrow(vt)]

function normal_equations(x, y, lambda; w = ones(size(x, 1)), penalty = ones(size(x, 2)))
    xc = centred(x, w)
    return (xc' * (w .* xc) + lambda * Diagonal(penalty)) \ (xc' * (w .* centred(y, w)))
end

function thrown_by(call)
    try
        call()
    catch thrown
        return thrown
    end
    return nothing
end

# The call must throw a ScreeError of this kind whose message holds `text` and no name from C.
function test_refusal(call, kind::Symbol, text = "")
    thrown = thrown_by(call)
    @test thrown isa ScreeError && thrown.kind === kind
    @test occursin(text, thrown.message) && !occursin("SCREE_", thrown.message)
end

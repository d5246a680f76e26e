# The SVD, and the selection of ranks and columns.

"""
    svd!(u, s, vt, a; solver, threads, progress) -> (u, s, vt)

[`svd`](@ref) into arrays of the caller's, for `k = length(s)`. `u` (n × k) or `vt` (k × p) may be `nothing`, which
saves its cost. `a` is not written.
"""
function svd!(u, s::AbstractVector, vt, a::AbstractMatrix; options...)
    matrix, factors = input(:a, a), (output(:u, u), output(:s, s), output(:vt, vt))
    with_options(settings -> scree_svd(matrix, settings, factors...), length(a); options...)
    return u, s, vt
end

function values_for(a::AbstractMatrix, k::Integer)
    isempty(a) && refuse(:shape, "a is empty: ", size(a, 1), " x ", size(a, 2))
    1 <= k <= minimum(size(a)) || refuse(:shape, "k is ", k, "; it must be from 1 to ", minimum(size(a)))
    return allocate(a, k)
end

"""
    svd(a, k = minimum(size(a)); solver = :auto, threads, progress) -> LinearAlgebra.SVD

The leading `k` singular triplets of `a`, which is not centred. The largest entry of each row of `Vt` is positive.
`solver = :gesdd` forces LAPACK's plain route.
"""
function svd(a::AbstractMatrix, k::Integer = minimum(size(a)); options...)
    s = values_for(a, k)
    return SVD(svd!(allocate(a, size(a, 1), k), s, allocate(a, k, size(a, 2)), a; options...)...)
end

"""
    svdvals(a, k = minimum(size(a)); solver = :auto, threads, progress)

The `k` largest singular values of `a`.
"""
svdvals(a::AbstractMatrix, k::Integer = minimum(size(a)); options...) =
    svd!(nothing, values_for(a, k), nothing, a; options...)[2]

"""
    select_rank(s, (rows, cols); rule = :variance, threshold)

How many of the singular values `s` of a `rows` × `cols` matrix a rule keeps; never more than the numerical rank.

| `rule` | keeps |
|:--|:--|
| `:variance` | the fewest values whose share of `sum(s .^ 2)` reaches `threshold` |
| `:singular_sum` | the fewest values whose share of `sum(s)` reaches `threshold` |
| `:elbow` | up to where the cumulative variance is farthest above its chord |
| `:gavish_donoho` | the values above the optimal hard threshold for noise of unknown level |
| `:mle` | the number with the most evidence under probabilistic PCA; needs `rows >= cols` |
"""
function select_rank(s::AbstractVector, (rows, cols)::NTuple{2,Integer}; rule = :variance, threshold::Real = 0)
    rank = Ref{Int64}()
    check(scree_select_rank(input(:s, s), rows, cols, choose(:rule, RULES, rule), threshold, rank))
    return Int(rank[])
end

"""
    select_columns(x, min_variance = 0; weights, threads, progress)

The indices of the columns of `x` whose variance is above `min_variance`.
"""
function select_columns(x::AbstractMatrix, min_variance::Real = 0; options...)
    data, keep = input(:x, x), Vector{Int32}(undef, size(x, 2))
    with_options(length(x); options...) do settings
        scree_select_columns(data, min_variance, settings, output(:keep, keep))
    end
    return [column for (column, kept) in zip(axes(x, 2), keep) if kept != 0]
end

# The SVD, and the selection of ranks and columns.

"""
    svd!(u, s, vt, a; keywords...) -> (u, s, vt)

[`svd`](@ref) into arrays of the caller's, for `k = length(s)`. `u` (n × k) or `vt` (k × p) may be `nothing`, which
saves its cost. `a` is not written.
"""
function svd!(u, s::AbstractVector, vt, a::AbstractMatrix; options...)
    with_options(scree_svd; options...) do settings
        (observations(:a, a), settings, output(:u, u), output(:s, s), output(:vt, vt))
    end
    return u, s, vt
end

# A rank does not know the whole shape, and must not throw alone, so it leaves the checks to the library.
function triplet_count(a::AbstractMatrix, k::Union{Integer,Nothing}; comm = nothing, _...)
    comm === nothing || return max(something(k, 0), 0)
    isempty(a) && refuse(:shape, "a is empty: ", size(a, 1), " x ", size(a, 2))
    most = minimum(size(a))
    k === nothing || 1 <= k <= most || refuse(:shape, "k is ", k, "; it must be from 1 to ", most)
    return something(k, most)
end

"""
    svd(a, k = minimum(size(a)); solver = :auto, keywords...) -> LinearAlgebra.SVD

The leading `k` singular triplets of `a`, which is not centred. The largest entry of each row of `Vt` is positive.
`solver = :gesdd` forces LAPACK's plain route. With `comm`, `k` must be given, and the factor along the split side has
this rank's part alone. [`Scree`](@ref) lists the keywords that every call takes.
"""
function svd(a::AbstractMatrix, k::Union{Integer,Nothing} = nothing; options...)
    count = triplet_count(a, k; options...)
    factors = allocate(a, size(a, 1), count), allocate(a, count), allocate(a, count, size(a, 2))
    return SVD(svd!(factors..., a; options...)...)
end

"""
    svdvals(a, k = minimum(size(a)); keywords...)

The `k` largest singular values of `a`. The keywords are those of [`svd`](@ref).
"""
svdvals(a::AbstractMatrix, k::Union{Integer,Nothing} = nothing; options...) =
    svd!(nothing, allocate(a, triplet_count(a, k; options...)), nothing, a; options...)[2]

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
    check(scree_select_rank(input(:s, s), rows, cols, choose(:rule, last(OPTIONS.rule), rule), threshold, rank))
    return Int(rank[])
end

"""
    select_columns(x, min_variance = 0; weights, column_weights, keywords...)

The indices of the columns of `x` whose variance is above `min_variance`. A column of weight 0 is left out unread.
"""
function select_columns(x::AbstractMatrix, min_variance::Real = 0; options...)
    keep = Vector{Int32}(undef, size(x, 2))
    with_options(scree_select_columns; options...) do settings
        (observations(:x, x), min_variance, settings, output(:keep, keep))
    end
    return [column for (column, kept) in zip(axes(x, 2), keep) if kept != 0]
end

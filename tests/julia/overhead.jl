# A benchmark: each public function through the package, against the raw C call in the same process.
#
#     SCREE_LIBRARY=build/libscree.so julia --project=capi/julia tests/julia/overhead.jl [small] [large] [NAME...]
#
# The C side does what a C program would: it makes descriptors once, allocates results with malloc where the Julia
# function allocates them, and frees what it gets. The sides alternate in batches. The mean gap includes the
# garbage collector's pauses, and so needs a quiet machine. The targets are 3 us on the small input and 5% on the large.

using Printf, Random
using Scree: Scree as S, PCA, Ridge, Stream, fit

const NULL = C_NULL

descriptor(data, rows, cols, type = S.SCREE_F64) = Ref(S.scree_array(data, rows, cols, 1, rows, type, 0))
descriptor(a::Array{Float64}) = descriptor(pointer(a), size(a, 1), size(a, 2))

function with_malloc(call, rows, cols, type = S.SCREE_F64)
    data = Libc.malloc(8 * rows * cols)
    status = call(descriptor(data, rows, cols, type))
    Libc.free(data)
    return status
end

function with_object(call, free)
    out = Ref(NULL)
    status = call(out)
    free(out[])
    return status
end

function with_c_options(call, settings::Pair...)
    return with_object(S.scree_options_free) do out
        S.scree_options_create(out)
        foreach(((key, value),) -> S.scree_options_set_int(out[], key, value), settings)
        call(out[])
    end
end

function svd_cases((; x, cx, n, p, s))
    c_svd(u, vt) = with_malloc(values -> S.scree_svd(cx, NULL, u, values, vt), p, 1)
    return [
        ("svd", () -> S.svd(x), () -> with_malloc(u -> with_malloc(vt -> c_svd(u, vt), p, p), n, p)),
        ("svdvals", () -> S.svdvals(x), () -> c_svd(NULL, NULL)),
        ("select_rank", () -> S.select_rank(s, (n, p); threshold = 0.9),
         () -> S.scree_select_rank(descriptor(s), n, p, S.SCREE_RULE_VARIANCE, 0.9, Ref{Int64}())),
        ("select_columns", () -> S.select_columns(x),
         () -> with_malloc(keep -> S.scree_select_columns(cx, 0, NULL, keep), p, 1, S.SCREE_I32)),
    ]
end

function pca_cases((; x, cx, n, p, k, pca, z, rebuilt))
    model, cz, crebuilt = S.handle(pca).pointer, descriptor(z), descriptor(rebuilt)
    c_fit(options) = with_object(out -> S.scree_pca_fit(cx, k, 0, options, out), S.scree_pca_free)
    return [
        ("fit PCA", () -> fit(PCA, x; components = k), () -> c_fit(NULL)),
        ("fit PCA, 2 options", () -> fit(PCA, x; components = k, scale = true, whiten = true),
         () -> with_c_options(c_fit, S.SCREE_OPT_SCALE => 1, S.SCREE_OPT_WHITEN => 1)),
        ("predict PCA", () -> S.predict(pca, x), () -> with_malloc(out -> S.scree_pca_scores(model, cx, out), n, k)),
        ("predict! PCA", () -> S.predict!(z, pca, x), () -> S.scree_pca_scores(model, cx, cz)),
        ("reconstruct", () -> S.reconstruct(pca, z),
         () -> with_malloc(out -> S.scree_pca_reconstruct(model, cz, out), n, p)),
        ("reconstruct!", () -> S.reconstruct!(rebuilt, pca, z), () -> S.scree_pca_reconstruct(model, cz, crebuilt)),
        ("distances", () -> S.distances(pca, x),
         () -> with_malloc(t2 -> with_malloc(q -> S.scree_pca_distances(model, cx, t2, q), n, 1), n, 1)),
        ("truncate", () -> S.truncate(pca; components = 1),
         () -> with_object(out -> S.scree_pca_truncate(model, 1, 0, out), S.scree_pca_free)),
    ]
end

function ridge_cases((; x, y, cx, cy, n, p, ridge, lambdas))
    model, count = S.handle(ridge).pointer, length(lambdas)
    c_path(coef, intercept) =
        with_malloc(df -> S.scree_ridge_path(cx, cy, descriptor(lambdas), NULL, coef, intercept, df), count, 1)
    return [
        ("fit Ridge", () -> fit(Ridge, x, y; lambda = 1),
         () -> with_object(out -> S.scree_ridge_fit(cx, cy, 1, NULL, out), S.scree_ridge_free)),
        ("ridge_cv", () -> S.ridge_cv(x, y; lambdas),
         () -> with_object(out -> S.scree_ridge_cv(cx, cy, descriptor(lambdas), NULL, out), S.scree_ridge_free)),
        ("ridge_path", () -> S.ridge_path(x, y, lambdas),
         () -> with_malloc(coef -> with_malloc(intercept -> c_path(coef, intercept), 1, count), p, count)),
        ("predict Ridge", () -> S.predict(ridge, x),
         () -> with_malloc(out -> S.scree_ridge_predict(model, cx, out), n, 1)),
        ("predict_se", () -> S.predict_se(ridge, x),
         () -> with_malloc(out -> S.scree_ridge_predict_se(model, cx, out), n, 1)),
        ("coef", () -> S.coef(ridge), () -> S.scree_ridge_get(model, S.SCREE_RIDGE_COEF, Ref{S.scree_array}())),
    ]
end

function stream_cases((; x, y, cx, cy, p, k, stream, other))
    into, from = S.handle(stream).pointer, S.handle(other).pointer
    return [
        ("Stream", () -> Stream(p, 1), () -> with_object(out -> S.scree_stream_create(p, 1, out), S.scree_stream_free)),
        ("fit!", () -> S.fit!(stream, x, y), () -> S.scree_stream_add(into, cx, cy, NULL)),
        ("merge!", () -> merge!(stream, other), () -> S.scree_stream_merge(into, from)),
        ("copy", () -> copy(other), () -> with_object(out -> S.scree_stream_copy(from, out), S.scree_stream_free)),
        ("fit PCA, stream", () -> fit(PCA, other; components = k),
         () -> with_object(out -> S.scree_stream_pca(from, k, 0, NULL, out), S.scree_pca_free)),
        ("fit Ridge, stream", () -> fit(Ridge, other; lambda = 1),
         () -> with_object(out -> S.scree_stream_ridge(from, 1, NULL, out), S.scree_ridge_free)),
        ("ridge_cv, stream", () -> S.ridge_cv(other),
         () -> with_object(out -> S.scree_stream_ridge_cv(from, NULL, NULL, out), S.scree_ridge_free)),
    ]
end

function storage_cases((; pca, path))
    model, bytes = S.handle(pca).pointer, S.to_bytes(pca)
    function c_to_bytes(size = Ref{Int64}())
        S.scree_pca_to_bytes(model, NULL, 0, size)
        return with_malloc(buffer -> S.scree_pca_to_bytes(model, buffer[].data, size[], size), cld(size[], 8), 1)
    end
    return [
        ("save", () -> S.save(path, pca), () -> S.scree_pca_save(model, path)),
        ("load", () -> S.load(PCA, path), () -> with_object(out -> S.scree_pca_load(path, out), S.scree_pca_free)),
        ("to_bytes", () -> S.to_bytes(pca), c_to_bytes),
        ("from_bytes", () -> S.from_bytes(PCA, bytes),
         () -> with_object(out -> S.scree_pca_from_bytes(bytes, length(bytes), out), S.scree_pca_free)),
    ]
end

function workload(n, p, k)
    rng = Xoshiro(1)
    x = randn(rng, n, p) ./ sqrt.(1:p)'
    y = x * randn(rng, p) + randn(rng, n)
    pca, other = fit(PCA, x; components = k), S.fit!(Stream(p, 1), x, y)
    return (; x, y, cx = descriptor(x), cy = descriptor(y), n, p, k, pca, z = S.predict(pca, x), rebuilt = copy(x),
            s = S.svdvals(x), ridge = fit(Ridge, x, y; lambda = 1, statistics = true), lambdas = exp10.(-4.0:5.0),
            stream = copy(other), other, path = S.save(tempname(), pca))
end

# Microseconds a call. The results are kept from the optimiser.
batch(call::F, calls) where {F} = 1e6 * @elapsed(foreach(_ -> Base.donotdelete(call()), 1:calls)) / calls

median(times) = sort(times)[(end+1)÷2]

function compare(name, julia, c)
    S.check(c())
    batch(julia, 1), batch(c, 1)
    once = batch(c, 1)
    calls = clamp(round(Int, 2000 / once), 1, 2000)
    rounds = clamp(round(Int, 5e5 / (calls * once)), 9, 201)
    batch(julia, calls * (rounds ÷ 2))  # until the heap has stopped growing
    times = [isodd(round) ? (batch(julia, calls), batch(c, calls)) : reverse((batch(c, calls), batch(julia, calls)))
             for round in 1:rounds]
    raw, gaps = median(last.(times)), first.(times) - last.(times)
    @printf("%-20s %12.2f %+12.2f %+8.1f%% %+12.2f\n", name, raw, median(gaps), 100 * median(gaps) / raw,
            sum(gaps) / rounds)
end

function main(words)
    shapes = filter(in(words) ∘ first, ["small" => (150, 4, 2), "large" => (200_000, 100, 10)])
    wanted = setdiff(words, ["small", "large"])
    for (_, (n, p, k)) in shapes
        data = workload(n, p, k)
        @printf("\n%-20s %12s %12s %9s %12s\n", "$n x $p, us", "C", "median gap", "of C", "mean gap")
        GC.@preserve data for cases in (svd_cases, pca_cases, ridge_cases, stream_cases, storage_cases)
            foreach(case -> (isempty(wanted) || case[1] in wanted) && compare(case...), cases(data))
        end
    end
end

main(isdisjoint(ARGS, ["small", "large"]) ? ["small"; "large"; ARGS] : ARGS)

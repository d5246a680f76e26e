# Times PCA with scores in Julia's LinearAlgebra, by SVD or by the covariance matrix. measure.py has the protocol.
using LinearAlgebra

centred(x) = x .- sum(x; dims=1) ./ size(x, 1)

function by_svd(x, k)
    f = svd!(centred(x))
    return f.S[1:k], @views f.U[:, 1:k] .* f.S[1:k]'
end

function by_covariance(x, k)
    c = centred(x)
    f = eigen!(Symmetric(c'c))
    top = size(x, 2):-1:size(x, 2)-k+1
    return sqrt.(f.values[top]), c * f.vectors[:, top]
end

function best_time(job, x, k, budget)
    best, spent = @elapsed(job(x, k)), 0.0
    while spent < budget
        calls = floor(Int, 1e-3 / best) + 1
        seconds = @elapsed for _ in 1:calls
            job(x, k)
        end
        best = min(best, seconds / calls)
        spent += seconds
    end
    return best
end

function main(request)
    rows, cols, k = (parse(Int, request[key]) for key in ("rows", "cols", "k"))
    values = reinterpret(request["dtype"] == "float32" ? Float32 : Float64, read(request["x"]))
    x = request["order"] == "C" ? permutedims(reshape(values, cols, rows)) : collect(reshape(values, rows, cols))
    job, name = request["method"] == "svd" ? (by_svd, "svd!") : (by_covariance, "eigen!")
    answer = Float64.(first(job(x, k)))
    memory = @allocated job(x, k)
    times = map(unique([1, Sys.CPU_THREADS])) do threads
        BLAS.set_num_threads(threads)
        best_time(job, x, k, parse(Float64, request["budget"]) / 2)
    end
    println(join([minimum(times), memory, -1, name, join(answer, ' ')], '\t'))
end

main(Dict(Pair(split(argument, '='; limit=2)...) for argument in ARGS))

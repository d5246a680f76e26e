# The garbage collector, threads, callbacks that yield or throw, and Ctrl-C.

include("support.jl")

const TALL = randn(RNG, 100_000, 20)
const TALL_VARIANCE = fit(PCA, TALL).variance

@testset "progress" begin
    fractions = Float64[]
    @test fit(PCA, TALL; progress = fraction -> push!(fractions, fraction)).variance ≃ TALL_VARIANCE
    @test length(fractions) > 1 && issorted(fractions) && fractions[end] == 1

    log = IOBuffer()
    bar = Scree.ProgressBar(log; label = "fit")
    foreach(bar, (0.0, 0.04, 0.5, 1.0))
    @test String(take!(log)) == "fit [$(" "^30)]   0%\nfit [$("#"^15)$(" "^15)]  50%\nfit [$("#"^30)] 100%\n"
    fit(PCA, TALL; progress = bar)
    @test endswith(String(take!(log)), "100%\n")
end

@testset "a callback that throws cancels the call" begin
    stream = fit!(Stream(20), TALL[1:9, :])
    @test thrown_by(() -> fit!(stream, TALL; progress = _ -> throw(DomainError(7)))) == DomainError(7)
    @test stream.rows == 9
    @test thrown_by(() -> fit(PCA, TALL; progress = _ -> throw(:stop))) === :stop
    @test fit(PCA, TALL).variance ≃ TALL_VARIANCE
end

@testset "a callback may collect garbage, yield and call Scree" begin
    function disturb(_)
        thread = Threads.threadid()
        GC.gc(false)
        sleep(0.001)
        Threads.threadid() == thread || error("the task changed thread inside the library")
        fit(PCA, X; progress = identity)
    end
    # The copy has no owner but the call.
    tasks = [Threads.@spawn (fit(PCA, TALL[:, :]; progress = disturb).variance, current_task().sticky) for _ in 1:8]
    @test all(((variance, sticky),) -> variance ≃ TALL_VARIANCE && !sticky, fetch.(tasks))
end

@testset "Ctrl-C, $name" for (name, progress) in ("without a callback" => nothing, "with one" => identity)
    Base.exit_on_sigint(false)
    fit_once() = fit(PCA, TALL; progress)
    fit_once()
    thrown = thrown_by() do
        run(`sh -c "sleep 0.3; kill -INT $(getpid())"`; wait = false)
        foreach(_ -> fit_once(), 1:100_000)
    end
    @test thrown isa InterruptException
    @test fit_once().variance ≃ TALL_VARIANCE
end

@testset "Ctrl-C stops a large call inside the library" begin
    status, values = Ref(Scree.SCREE_OK), zeros(20)
    thrown = thrown_by() do
        Scree.with_options(Scree.INTERRUPTIBLE_ENTRIES) do options
            ccall(:kill, Cint, (Cint, Cint), getpid(), Base.SIGINT)
            Libc.systemsleep(0.5)  # until Julia's signal thread has passed it on
            status[] = Scree.scree_svd(Scree.input(:a, TALL), options, C_NULL, Scree.output(:s, values), C_NULL)
        end
    end
    @test thrown isa InterruptException && status[] == Scree.SCREE_ERROR_CANCELLED
end

@testset "threads share models and streams, and each gets its own message" begin
    shared, left, right = fit(Ridge, X, y; lambda = 3), Stream(5), Stream(5)
    beta, fitted = normal_equations(X, y, 3), predict(shared, X)
    function work(row)
        holed = copy(X)
        holed[row, 1] = NaN
        return all(1:40) do round
            round == row && GC.gc(false)
            fit!(left, X)
            isodd(row) ? merge!(left, right) : merge!(right, Stream(5))
            yield()
            occursin(Regex("\\b$row\\b"), thrown_by(() -> fit(PCA, holed)).message) &&
                coef(fit(Ridge, X[:, :], y[:]; lambda = 3)) ≃ beta && predict(shared, X) == fitted
        end
    end
    @test all(fetch, [Threads.@spawn work(row) for row in 11:26])
    @test left.rows == 16 * 40 * 60
    @test fit(PCA, left).components ≃ fit(PCA, X).components
end

@testset "dropped objects are freed though Julia allocates little" begin
    stream = fit!(Stream(1000), randn(RNG, 2, 1000))
    GC.gc()
    held, peak = Scree.HELD_BYTES[], Sys.maxrss()
    foreach(_ -> copy(stream), 1:250)  # 2 GB in all
    @test Sys.maxrss() - peak < Scree.FULL_ALLOWANCE + 2 * Scree.QUICK_ALLOWANCE
    GC.gc()
    @test Scree.HELD_BYTES[] <= held + Scree.held_bytes(stream)
    @test stream.rows == 2
end

@testset "a result in huge pages" begin
    model = fit(PCA, TALL)
    @test predict(model, TALL) == predict!(zeros(size(TALL)), model, TALL)
end

@testset "one row allocates nothing" begin
    allocated(out, model, row) = @allocated predict!(out, model, row)
    arguments = (zeros(5), fit(PCA, X), view(X, 3, :))
    allocated(arguments...)
    # Before 1.12 Julia keeps the two descriptors on the heap.
    @test allocated(arguments...) <= (VERSION >= v"1.12" ? 0 : 128)
end

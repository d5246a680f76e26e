# The garbage collector, threads, callbacks that yield or throw, and Ctrl-C.

include("../../capi/julia/test/support.jl")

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

@testset "Ctrl-C stops a call inside the library, however small its data" begin
    status = Ref(Scree.SCREE_OK)
    function interrupted_svd(arguments...)
        ccall(:kill, Cint, (Cint, Cint), getpid(), Base.SIGINT)
        Libc.systemsleep(0.5)  # until Julia's signal thread has passed it on
        return status[] = Scree.scree_svd(arguments...)
    end
    thrown = thrown_by() do
        Scree.with_options(interrupted_svd) do options
            (Scree.input(:a, X), options, C_NULL, Scree.output(:s, zeros(5)), C_NULL)
        end
    end
    @test thrown isa InterruptException && status[] == Scree.SCREE_ERROR_CANCELLED
end

# Opening a pipe keeps the library waiting, as a long LAPACK routine would, until the last signal has been sent.
# A forced throw would leave the call before that.
@testset "a repeated Ctrl-C does not tear a call out of the library" begin
    mktempdir() do folder
        pipe, sent = joinpath(folder, "pipe"), joinpath(folder, "sent")
        run(`mkfifo $pipe`)
        script = "sleep 1; for _ in \$(seq 20); do kill -INT $(getpid()); sleep 0.02; done; touch sent; : <>pipe"
        opened = Ref{Cint}(-1)
        wait_inside() = disable_sigint(() -> opened[] = Scree.@native open(pipe::Cstring, Base.JL_O_RDONLY::Cint)::Cint)
        thrown = thrown_by() do
            run(Cmd(`sh -c $script`; dir = folder); wait = false)
            wait_inside()
        end
        @test thrown isa InterruptException && isfile(sent) && opened[] >= 0
        ccall(:close, Cint, (Cint,), opened[])
    end
    @test Scree.INTERRUPTS_LEFT[] > 1000
    @test fetch(Threads.@spawn fit(PCA, TALL).variance) ≃ TALL_VARIANCE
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
    rows = randn(RNG, 500, 2000)
    stream = fit!(Stream(2000), rows)
    GC.gc()
    held, peak = Scree.HELD_BYTES[], Sys.maxrss()
    foreach(_ -> fit!(copy(stream), view(rows, 1, :)), 1:125)  # at least 1 GB in all
    @test Sys.maxrss() - peak < Scree.FULL_ALLOWANCE + 2 * Scree.QUICK_ALLOWANCE
    GC.gc()
    @test Scree.HELD_BYTES[] <= held + 2 * stream.memory
    @test stream.rows == 500
end

@testset "the count is the library's, and its marks fall again" begin
    GC.gc()
    held = Scree.HELD_BYTES[]
    stream = fit!(Stream(2000), randn(RNG, 500, 2000))
    @test Scree.HELD_BYTES[] - held == stream.memory >= 8 * 499 * 2000
    many = [copy(stream) for _ in 1:60]
    @test Scree.NEXT_FULL[] > 2 * Scree.FULL_ALLOWANCE
    foreach(finalize, [many; stream])
    Stream(1)
    @test Scree.NEXT_FULL[] <= 2 * held + Scree.FULL_ALLOWANCE && Scree.NEXT_QUICK[] <= held + Scree.QUICK_ALLOWANCE
end

@testset "a result in huge pages" begin
    model = fit(PCA, TALL)
    @test predict(model, TALL) == predict!(zeros(size(TALL)), model, TALL)
end

@testset "one row allocates nothing" begin
    allocated(out, model, row) = @allocated predict!(out, model, row)
    arguments = (zeros(5), fit(PCA, X), view(X, 3, :))
    allocated(arguments...)
    @test allocated(arguments...) == 0
end

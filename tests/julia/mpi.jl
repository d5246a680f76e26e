# Run by mpiexec, with the path of the library built from mpi_world.c.

using Libdl, SparseArrays
include("../../capi/julia/test/support.jl")

# What Scree reads of MPI.jl's communicator.
struct Comm{T}
    val::T
end

const WORLD = dlopen(only(ARGS), RTLD_GLOBAL | RTLD_LAZY)

function start_mpi()
    rank, ranks, fortran, c_handle = Ref{Cint}(), Ref{Cint}(), Ref{Cint}(), zeros(UInt, 1)
    @test ccall(dlsym(WORLD, :world_start), Cint, (Ref{Cint}, Ref{Cint}, Ref{Cint}), rank, ranks, fortran) == 0
    bytes = ccall(dlsym(WORLD, :world_handle), Csize_t, (Ptr{UInt},), c_handle)
    return rank[], ranks[], fortran[], Comm(reinterpret(bytes == sizeof(Cint) ? Cint : Ptr{Cvoid}, c_handle)[1])
end

@testset "MPI" begin
    test_refusal(() -> fit(PCA, X; comm = 0), :ranks, "MPI.Init()")
    rank, ranks, fortran, comm = start_mpi()
    mine, folds = rank+1:ranks:60, mod.(1:60, 3)
    x = view(X, mine, :)

    @test fit(PCA, x; comm, components = 2).components ≃ fit(PCA, X; components = 2).components
    @test fit(PCA, rank == 0 ? X : zeros(0, 5); comm = fortran).variance ≃ fit(PCA, X).variance
    @test coef(fit(Ridge, x, y[mine]; comm, lambda = 3, weights = W[mine])) ≃ normal_equations(X, y, 3; w = W)
    @test ridge_cv(x, y[mine]; comm, lambdas = [1, 9], folds = folds[mine]).cv_error ≃
          ridge_cv(X, y; lambdas = [1, 9], folds).cv_error
    @test fit(PCA, Scree.allreduce(fit!(Stream(5), x), comm)).variance ≃ fit(PCA, X).variance
    @test fit(PCA, fit!(Stream(5), x); comm).variance ≃ fit(PCA, X).variance
    @test fit(PCA, sparse(x); comm).variance ≃ fit(PCA, X).variance
    @test Scree.svd(x, 5; comm).U ≃ Scree.svd(X).U[mine, :]
    @test Scree.ridge_path(x, y[mine], [3]; comm).coef[:, 1] ≃ normal_equations(X, y, 3)
    @test Scree.select_columns(x, 10; comm) == findall(>(10), variances(X))

    @testset "split columns, $(length(own)) of them here" for own in (rank+1:ranks:5, rank == 0 ? (1:5) : (1:0))
        # Columns count in the order of the ranks, which changes no sign: the largest entry is the same.
        part, across, volumes = X[:, own], (; comm, split = :columns), [2, 1, 0.5, 1, 3]
        whole = fit(PCA, X; components = 2, column_weights = volumes)
        modes = fit(PCA, part; components = 2, column_weights = volumes[own], across...)
        @test modes.components ≃ whole.components[:, own]
        @test predict(modes, part; across...) ≃ predict(whole, X)
        @test Scree.distances(modes, part; across...).q ≃ Scree.distances(whole, X).q
        @test reconstruct(modes, [1, 2]) ≃ reconstruct(whole, [1, 2])[own]
        @test thrown_by(() -> predict(modes, part)) isa ScreeError

        model = fit(Ridge, part, y; lambda = 3, across...)
        @test coef(model) ≃ normal_equations(X, y, 3)[own]
        @test predict(model, part[7, :]; across...) ≃ predict(fit(Ridge, X, y; lambda = 3), X[7, :])

        stream = Stream(length(own); components = 5, column_weights = volumes[own], across...)
        foreach(row -> fit!(stream, row; across...), eachrow(part))
        @test predict(fit(PCA, stream; components = 2, across...), stream) ≃ predict(whole, X)

        # Each call that one rank cannot make must fail on all.
        spoilt = rank == 1 ? fill(missing, 60, 1) : part
        @testset for call in (
            () -> predict(modes, spoilt; across...), () -> fit!(stream, spoilt; across...),
            () -> Scree.svd(spoilt, 2; across...), () -> fit(PCA, stream; components = 1 - rank, across...),
            () -> Stream(3; components = 2 - 2 * rank, across...),
            () -> fit(Ridge, X, y; lambda = 1, penalty = fill(0.5 - rank, 5), across...),
        )
            @test thrown_by(call) isa ScreeError
        end
        @test stream.rows == 60
    end

    # Whether the library or the package finds one rank's fault, every rank must throw, and then be able to go on.
    test_refusal(() -> fit(PCA, rank == 1 ? fill(NaN, 2, 5) : X; comm), :not_finite, "rank 1")
    test_refusal(() -> fit(PCA, rank == 1 ? fill(missing, 2, 5) : X; comm), rank == 1 ? :type : :null,
                 rank == 1 ? "missing" : "rank 1")
    @test thrown_by(() -> Scree.svd(x; comm)) isa ScreeError
    cancelled = thrown_by(() -> fit(PCA, x; comm, progress = _ -> rank == 1 && throw(:stop)))
    @test rank == 1 ? cancelled === :stop : cancelled.kind === :cancelled
    test_refusal(() -> fit(PCA, x; comm = "world"), :type, "MPI.Comm")
    @test fit(PCA, x; comm).mean ≃ vec(column_means(X))
    @test ccall(dlsym(WORLD, :world_stop), Cint, ()) == 0
end

# Run by mpiexec, with the path of the library built from mpi_world.c.

using Libdl
include("support.jl")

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

    # Whether the library or the package finds one rank's fault, every rank must throw, and then be able to go on.
    test_refusal(() -> fit(PCA, rank == 1 ? fill(NaN, 2, 5) : X; comm), :not_finite, "rank 1")
    test_refusal(() -> fit(PCA, rank == 1 ? fill(missing, 2, 5) : X; comm), rank == 1 ? :type : :null,
                 rank == 1 ? "missing" : "rank 1")
    cancelled = thrown_by(() -> fit(PCA, x; comm, progress = _ -> rank == 1 && throw(:stop)))
    @test rank == 1 ? cancelled === :stop : cancelled.kind === :cancelled
    test_refusal(() -> fit(PCA, x; comm = "world"), :type, "MPI.Comm")
    @test fit(PCA, x; comm).mean ≃ vec(column_means(X))
    @test ccall(dlsym(WORLD, :world_stop), Cint, ()) == 0
end

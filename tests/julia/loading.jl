# How the package finds its library, and how it sits beside other packages. Each case is a fresh Julia.

using Libdl, Test

const LIBRARY = ENV["SCREE_LIBRARY"]

function printed_by(code::String, environment::Pair...)
    program = "try; $code; catch thrown; showerror(stdout, thrown); end"
    return readchomp(addenv(`$(Base.julia_cmd()) --startup-file=no -e $program`, environment...))
end

@testset "finding the library" begin
    print_path = "using Scree; print(Scree.backend().path)"
    @test samefile(printed_by(print_path, "SCREE_LIBRARY" => dirname(LIBRARY)), LIBRARY)
    @test samefile(printed_by(print_path, "SCREE_LIBRARY" => "", "LD_LIBRARY_PATH" => dirname(LIBRARY)), LIBRARY)

    absent = printed_by(print_path, "SCREE_LIBRARY" => "/absent/libscree.so", "LD_LIBRARY_PATH" => dirname(LIBRARY))
    @test occursin("set the environment variable SCREE_LIBRARY", absent) && occursin("/absent/libscree.so", absent)
    @test occursin("is not Scree's library", printed_by(print_path, "SCREE_LIBRARY" => dlpath("libjulia")))
end

@testset "a wrong answer at load is reported" begin
    wrong = "using Scree; Scree.svdvals(a::Matrix{Float64}; solver) = [NaN, 0]; Scree.check_known_answer()"
    @test occursin("Another BLAS", printed_by(wrong))
end

@testset "beside StatsAPI" begin
    mktempdir() do folder
        # A stand-in with the real package's identity and verbs, since the tests have no registry.
        source = mkpath(joinpath(folder, "StatsAPI", "src"))
        write(joinpath(dirname(source), "Project.toml"),
              "name = \"StatsAPI\"\nuuid = \"82ae8749-77ed-4fe6-ae5f-f523153014b0\"\nversion = \"1.8.0\"\n")
        verbs = ("fit", "fit!", "predict", "predict!", "coef", "reconstruct", "reconstruct!")
        write(joinpath(source, "StatsAPI.jl"),
              "module StatsAPI\n" * join("export $verb\nfunction $verb end\n" for verb in verbs) * "end\n")
        code = """
            using StatsAPI, Scree, LinearAlgebra
            x = [1.0; 2; 3;;]
            pca = fit(Scree.PCA, fit!(Scree.Stream(1), x))
            ridge = fit(Scree.Ridge, x, [3, 5, 7]; lambda = 2)
            print(reconstruct!(zeros(3, 1), pca, predict(pca, x)) ≈ reconstruct(pca, x .- 2) ≈ x,
                  coef(ridge) ≈ [1], predict!(zeros(3), ridge, x) ≈ [4, 5, 6], svd === LinearAlgebra.svd)"""
        @test printed_by(code, "JULIA_LOAD_PATH" => ENV["JULIA_LOAD_PATH"] * ":" * folder) == "true"^4
    end
end

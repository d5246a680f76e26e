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

@testset "beside StatsAPI" begin
    mktempdir() do folder
        # A stand-in with the real package's identity and verbs, since the tests have no registry.
        source = mkpath(joinpath(folder, "StatsAPI", "src"))
        write(joinpath(dirname(source), "Project.toml"),
              "name = \"StatsAPI\"\nuuid = \"82ae8749-77ed-4fe6-ae5f-f523153014b0\"\nversion = \"1.8.0\"\n")
        verbs = ("fit", "fit!", "predict", "predict!", "coef", "reconstruct", "reconstruct!", "nobs", "isfitted",
                 "islinear", "r2", "adjr2", "stderror", "leverage", "dof", "dof_residual", "rss", "deviance")
        write(joinpath(source, "StatsAPI.jl"),
              "module StatsAPI\n" * join("export $verb\nfunction $verb end\n" for verb in verbs) * "end\n")
        load_path = ENV["JULIA_LOAD_PATH"] * ":" * folder
        @test success(pipeline(addenv(`$(Base.julia_cmd()) --startup-file=no stats_api.jl`,
                                      "JULIA_LOAD_PATH" => load_path); stdout, stderr))
    end
end

package = pkgdir(Scree)

@testset "names" begin
    @test filter(name -> Base.isexported(Scree, name), names(Scree)) == [:Scree, :ScreeError]
    @test isempty(setdiff(Scree.PUBLIC_NAMES, (binding.var for binding in keys(Docs.meta(Scree)))))
    @test isempty(detect_ambiguities(Scree))
end

@testset "every name of the C interface is used" begin
    files = filter(!endswith("raw.jl"), readdir(joinpath(package, "src"); join = true))
    used = Set(found.match for file in files for found in eachmatch(r"\w+", read(file, String)))
    declared = filter(startswith(r"scree_|SCREE_(?!ERROR|ROUTE|VERSION)"), string.(names(Scree; all = true)))
    # Each of these has a more general form, which the package calls.
    @test sort(setdiff(declared, used)) == ["scree_last_error", "scree_stream_add"]
end

@testset "backend" begin
    backend = Scree.backend()
    @test backend.version == pkgversion(Scree) && samefile(backend.path, ENV["SCREE_LIBRARY"])
    @test backend.blas in ("OpenBLAS", "MKL", "generic") && backend.default_threads >= 1
    @test isempty(Scree.libscree_mpi)
end

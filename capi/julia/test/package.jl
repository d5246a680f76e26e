package = pkgdir(Scree)

# The generated calls with null arguments do not count as uses.
source(file) = first(split(read(file, String), "call_with_nulls(::"))

@testset "names" begin
    @test filter(name -> Base.isexported(Scree, name), names(Scree)) == [:Scree, :ScreeError]
    @test isempty(setdiff(Scree.PUBLIC_NAMES, (binding.var for binding in keys(Docs.meta(Scree)))))
    @test isempty(detect_ambiguities(Scree, Base.get_extension(Scree, :ScreeSparseArraysExt)))
end

@testset "every name of the C interface is used" begin
    files = filter(!endswith("raw.jl"), readdir(joinpath(package, "src"); join = true))
    used = Set(found.match for file in files for found in eachmatch(r"\w+", source(file)))
    declared = filter(startswith(r"scree_|SCREE_(?!ERROR|ROUTE|VERSION)"), string.(names(Scree; all = true)))
    # Images are for Fortran. Options last for one call. The rest have more general forms, which the package calls.
    filter!(!contains("image"), declared)
    general = ["scree_last_error", "scree_mpi_pca_fit_f", "scree_mpi_ridge_cv_f", "scree_mpi_ridge_fit_f",
               "scree_options_unset", "scree_stream_add", "scree_stream_create", "scree_stream_merge"]
    @test sort(setdiff(declared, used)) == general
end

@testset "backend" begin
    backend = Scree.backend()
    @test backend.version == pkgversion(Scree) && isfile(backend.path)
    @test backend.blas in ("OpenBLAS", "MKL", "BLIS", "FlexiBLAS", "generic") && backend.default_threads >= 1
    @test isempty(Scree.libscree_mpi)
end

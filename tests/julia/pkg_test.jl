# Runs the package's own tests as a user would, in a new environment and without the network.

using Pkg

mktempdir() do folder
    # Pkg downloads a registry when it has none, so it gets an empty one.
    registry = mkpath(joinpath(first(DEPOT_PATH), "registries", "Empty"))
    write(joinpath(registry, "Registry.toml"), "name = \"Empty\"\nuuid = \"$(Base.UUID(1))\"\n[packages]\n")
    Pkg.offline()
    pushfirst!(LOAD_PATH, "@")
    Pkg.activate(folder)
    Pkg.develop(path = joinpath(@__DIR__, "..", "..", "capi", "julia"))
    Pkg.test("Scree")
end

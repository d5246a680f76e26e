# Finding, checking and describing the shared library.

const LIBRARY_ADVICE = """Build and install Scree with CMake. Then set the environment variable SCREE_LIBRARY to the \
    path of libscree.$(Libdl.dlext), or add its folder to the loader's path, and restart Julia."""

library_file(name::String) = Sys.isapple() ? "$name.$SCREE_VERSION_MAJOR.dylib" : "$name.so.$SCREE_VERSION_MAJOR"

# Opens the first candidate that loads, for good, and returns its path.
function open_first(name::String, candidates::Vector{String}, advice::String)
    reasons = String[]
    for candidate in candidates
        try
            return abspath(Libdl.dlpath(Libdl.dlopen(candidate)))
        catch failure
            failure isa ErrorException || rethrow()
            push!(reasons, replace(failure.msg, "\n" => ": "))
        end
    end
    refuse(:library, "cannot load ", name, ". ", advice, "\n", join(reasons, "\n"))
end

# A setting that does not work is an error: falling back would silently use another build.
function library_candidates()
    file = library_file("libscree")
    setting = get(ENV, "SCREE_LIBRARY", "")
    isempty(setting) || return [isdir(setting) ? joinpath(setting, file) : setting]
    package = dirname(@__DIR__)
    installed = joinpath(package, "library-folder")
    return isfile(installed) ? [joinpath(realpath(package), readchomp(installed), file), file] : [file]
end

function open_mpi_library()
    file = library_file("libscree_mpi")
    setting = get(ENV, "SCREE_MPI_LIBRARY", "")
    candidates = isempty(setting) ? [joinpath(dirname(libscree), file), file] : [setting]
    return open_first("libscree_mpi", candidates, "Build Scree with MPI, or set SCREE_MPI_LIBRARY to its path.")
end

library_version() = VersionNumber(unsafe_string(scree_version()))

function check_version()
    needed = VersionNumber(SCREE_VERSION_MAJOR, SCREE_VERSION_MINOR)
    Libdl.dlsym(Libdl.dlopen(libscree), :scree_version; throw_error = false) === nothing &&
        refuse(:library, libscree, " is not Scree's library. ", LIBRARY_ADVICE)
    found = library_version()
    found.major == needed.major && found >= needed ||
        refuse(:library, libscree, " has version ", found, ", but this package needs ", needed, " or a later ",
               needed.major, ".x. ", LIBRARY_ADVICE)
    return
end

function load_library()
    global libscree = open_first("libscree", library_candidates(), LIBRARY_ADVICE)
    check_version()
end

precompile(load_library, ())

"""
    backend() -> (; version, path, blas, blas_version, blas_kernel, blas_threads, default_threads)

The loaded library's version and path; the name, version, processor kernel and thread setting of its BLAS, which is not
Julia's own; and the most threads that a call uses without the keyword `threads`.
"""
backend() = (
    version = library_version(),
    path = libscree,
    blas = unsafe_string(scree_backend_name()),
    blas_version = unsafe_string(scree_backend_version()),
    blas_kernel = unsafe_string(scree_backend_kernel()),
    blas_threads = Int(scree_backend_threads()),
    default_threads = Int(scree_default_threads()),
)

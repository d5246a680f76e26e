# Communicators. libscree_mpi is loaded by the first call that has one.

const MPI_LOAD_LOCK = ReentrantLock()

# A handle from one MPI crashes another, so the one that libscree_mpi is linked to must be the one that is running.
function require_running_mpi()
    @lock MPI_LOAD_LOCK isempty(libscree_mpi) && global libscree_mpi = open_mpi_library()
    running = Ref{Cint}(0)
    Libdl.dlopen(libscree_mpi) do library
        ccall(Libdl.dlsym(library, :MPI_Initialized), Cint, (Ref{Cint},), running)
    end
    running[] == 0 && refuse(:ranks, "the MPI that ", libscree_mpi, " is linked to has not been initialised. Call ",
                             "MPI.Init() first, and point MPI.jl at that MPI with MPIPreferences.use_system_binary()")
    return
end

# An integer is a Fortran handle already. MPI.jl's `MPI.Comm` holds the C handle in its field `val`.
fortran_handle(comm::Integer) = Cint(comm)
fortran_handle(comm::Ptr) = scree_mpi_handle(Ref(comm))
function fortran_handle(comm)
    hasproperty(comm, :val) && comm.val isa Union{Integer,Ptr} && return scree_mpi_handle(Ref(comm.val))
    refuse(:type, "comm must be an MPI.Comm, a C handle (Ptr) or a Fortran handle (Integer), not a ", typeof(comm))
end

function set_communicator(options::Ptr{Cvoid}, comm)
    require_running_mpi()
    return check(scree_mpi_options_set_comm_f(options, fortran_handle(comm)))
end

# scree_add_mpi_test(NAME name RANKS count [TIMEOUT seconds] [ENVIRONMENT VAR=value...] COMMAND program args...)
#
# A test with the label `mpi` that mpiexec starts on this machine alone. `program` is a target or a path. The settings
# are environment variables rather than flags, because each MPI ignores the variables of the others.
function(scree_add_mpi_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;RANKS;TIMEOUT" "COMMAND;ENVIRONMENT")
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT 120)
  endif()
  list(POP_FRONT arg_COMMAND program)
  if(TARGET "${program}")
    set(program "$<TARGET_FILE:${program}>")
  endif()
  set(environment
    # mpiexec ends its ranks itself, before CTest's limit ends mpiexec.
    MPIEXEC_TIMEOUT=${arg_TIMEOUT}
    OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
    # hwloc would otherwise look for graphics cards through the X server.
    HWLOC_COMPONENTS=-gl
    # Open MPI: more ranks than cores, also as root in a container.
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
    # Open MPI: shared memory and loopback.
    OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_osc=^ucx
    OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo PRTE_MCA_oob_tcp_if_include=lo
    # MPICH, over UCX or libfabric: the same.
    HYDRA_LAUNCHER=fork HYDRA_IFACE=lo UCX_TLS=self,posix FI_PROVIDER=tcp FI_TCP_IFACE=lo
    # MPI libraries keep memory until exit. The proof suite looks for leaks in the same calls without MPI.
    LSAN_OPTIONS=detect_leaks=0)
  add_test(NAME ${arg_NAME} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${arg_RANKS} ${MPIEXEC_PREFLAGS}
    ${program} ${MPIEXEC_POSTFLAGS} ${arg_COMMAND})
  math(EXPR limit "${arg_TIMEOUT} + 10")
  list(APPEND environment ${arg_ENVIRONMENT})
  # Waiting ranks yield the processor, so they starve beside a busy test.
  set_tests_properties(${arg_NAME} PROPERTIES LABELS mpi TIMEOUT ${limit} RUN_SERIAL ON ENVIRONMENT "${environment}")
endfunction()

get_target_property(library_type scree TYPE)
if(SCREE_SANITIZE OR NOT library_type STREQUAL "SHARED_LIBRARY")
  message(STATUS "Scree: 'julia' is left out: Julia cannot load a static or a sanitized library")
  return()
elseif(NOT SCREE_JULIA)
  scree_skip(julia "no julia was found on PATH")
  return()
endif()

# The user's own packages and caches stay out of it. An empty last entry stands for Julia's bundled ones.
set(environment
    "SCREE_LIBRARY=$<TARGET_FILE:scree>" "JULIA_DEPOT_PATH=${CMAKE_CURRENT_BINARY_DIR}/depot:"
    "JULIA_LOAD_PATH=${PROJECT_SOURCE_DIR}/capi/julia:@stdlib")
set(julia "${SCREE_JULIA}" --startup-file=no)

function(scree_add_julia_test name script)
  add_test(NAME julia.${name} COMMAND ${julia} ${ARGN} "${script}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(julia.${name} PROPERTIES LABELS julia TIMEOUT 600 ENVIRONMENT "${environment}")
endfunction()

# Compiling is most of the time. Only the safety tests depend on what the optimiser does.
scree_add_julia_test(features pkg_test.jl -O0)
scree_add_julia_test(safety safety.jl --threads=4)
scree_add_julia_test(loading loading.jl -O0)
scree_add_julia_test(example "${PROJECT_SOURCE_DIR}/docs/examples/julia_tour.jl" -O0)
scree_add_julia_test(sparse_example "${PROJECT_SOURCE_DIR}/docs/examples/julia_sparse.jl" -O0)
scree_add_julia_test(first_example "${PROJECT_SOURCE_DIR}/docs/examples/julia_first.jl" -O0)
set_tests_properties(julia.first_example PROPERTIES PASS_REGULAR_EXPRESSION "-3.35; -2.04; 2.04; 3.35")

if(SCREE_WITH_MPI)
  add_library(julia_mpi_world MODULE mpi_world.c)
  target_link_libraries(julia_mpi_world PRIVATE MPI::MPI_C)
  scree_warnings(julia_mpi_world)
  scree_add_mpi_test(
    NAME mpi.julia RANKS 2 TIMEOUT 300
    ENVIRONMENT ${environment} "SCREE_MPI_LIBRARY=$<TARGET_FILE:scree_mpi>"
    COMMAND ${julia} -O0 "${CMAKE_CURRENT_SOURCE_DIR}/mpi.jl" $<TARGET_FILE:julia_mpi_world>)
endif()

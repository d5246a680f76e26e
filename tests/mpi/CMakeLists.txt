# The example of docs/hpc.md: stopped after four steps, then resumed by the batch script.
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
add_executable(hpc_checkpoint ${examples}/hpc_checkpoint.c)
target_link_libraries(hpc_checkpoint PRIVATE scree::mpi m)
scree_warnings(hpc_checkpoint)

add_test(NAME mpi.example_folder COMMAND sh -c "rm -rf checkpoints-1 && mkdir checkpoints-1")
set_tests_properties(mpi.example_folder PROPERTIES LABELS mpi TIMEOUT 10 FIXTURES_SETUP hpc_folder)
scree_add_mpi_test(NAME mpi.example_starts RANKS 3 COMMAND hpc_checkpoint checkpoints-1 4)
set_tests_properties(mpi.example_starts PROPERTIES FIXTURES_REQUIRED hpc_folder FIXTURES_SETUP hpc_checkpoints
  PASS_REGULAR_EXPRESSION "from step 0: 12000 rows, 2 components")
scree_add_mpi_test(NAME mpi.example_resumes RANKS 3 COMMAND ${examples}/hpc_job.sh
  ENVIRONMENT SLURM_JOB_ID=1 SLURM_CPUS_PER_TASK=1)
set_tests_properties(mpi.example_resumes PROPERTIES FIXTURES_REQUIRED hpc_checkpoints
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_CURRENT_SOURCE_DIR}/slurm
  PASS_REGULAR_EXPRESSION "from step 4: 30000 rows, 2 components")

if(NOT TARGET scree_proof_support)
  scree_skip(mpi "Boost.Test was not found")
  return()
endif()

add_library(scree_mpi_cases OBJECT errors_test.cpp fits_test.cpp group_test.cpp pieces_test.cpp splits_test.cpp
  spread.cpp traffic.cpp world.cpp)
target_link_libraries(scree_mpi_cases PUBLIC scree_proof_support MPI::MPI_CXX)
target_compile_options(scree_mpi_cases PRIVATE -O0)
scree_warnings(scree_mpi_cases)

add_executable(scree_mpi_test)
target_link_libraries(scree_mpi_test PRIVATE scree_mpi_cases scree_proof_support scree::mpi)
foreach(ranks 1 2 3 5)
  scree_add_mpi_test(NAME mpi.ranks_${ranks} RANKS ${ranks} TIMEOUT 300 COMMAND scree_mpi_test)
endforeach()

# Long messages travel in pieces. With pieces of 64 elements, ordinary ones take that path.
add_executable(scree_mpi_chunks_test ${PROJECT_SOURCE_DIR}/capi/mpi/scree_mpi.c)
target_compile_definitions(scree_mpi_chunks_test PRIVATE SCREE_MPI_CHUNK=64)
target_link_libraries(scree_mpi_chunks_test PRIVATE scree_mpi_cases scree_proof_support MPI::MPI_C)
scree_add_mpi_test(NAME mpi.long_messages RANKS 2 COMMAND scree_mpi_chunks_test --run_test=pca_*,streams_*,the_search*)

add_executable(scree_mpi_bench EXCLUDE_FROM_ALL bench.cpp traffic.cpp)
target_link_libraries(scree_mpi_bench PRIVATE scree::mpi scree_test_support MPI::MPI_CXX)
scree_warnings(scree_mpi_bench)

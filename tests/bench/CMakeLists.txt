# Timings are not tests. run.py compiles its own workers; the suite builds these two so that they stay current.

add_executable(scree_bench_calls calls.c)
target_include_directories(scree_bench_calls PRIVATE "${PROJECT_SOURCE_DIR}/docs/examples")

add_executable(scree_bench_worker worker_scree.cpp)
target_compile_features(scree_bench_worker PRIVATE cxx_std_20)

foreach(program scree_bench_calls scree_bench_worker)
  target_link_libraries(${program} PRIVATE scree::scree)
  scree_warnings(${program})
endforeach()

# Never built here, since they need the peers' libraries. The target gives the linter their compile commands.
add_library(scree_bench_peers OBJECT EXCLUDE_FROM_ALL worker_armadillo.cpp worker_blas.cpp)
target_compile_features(scree_bench_peers PRIVATE cxx_std_20)
if(SCREE_WITH_MPI)
  target_sources(scree_bench_peers PRIVATE worker_mpi_peers.cpp worker_scree_ranks.cpp)
  target_link_libraries(scree_bench_peers PRIVATE scree::mpi MPI::MPI_CXX)
endif()

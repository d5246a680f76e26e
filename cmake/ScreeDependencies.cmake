# Finds what the core links, and gathers it in the target scree_dependencies.

if(SCREE_BLAS64)
  set(BLA_SIZEOF_INTEGER 8)
else()
  set(BLA_SIZEOF_INTEGER 4)
endif()

# OpenBLAS is linked by its own name, not as libblas.so.3, because its thread controls are only there.
if(NOT BLA_VENDOR AND NOT DEFINED ENV{BLA_VENDOR})
  set(BLA_VENDOR OpenBLAS)
  find_package(BLAS QUIET)
  if(NOT BLAS_FOUND)
    unset(BLA_VENDOR)
  endif()
endif()
find_package(LAPACK REQUIRED)
if(SCREE_BLAS64 AND LAPACK_LIBRARIES MATCHES "mkl_rt")
  message(FATAL_ERROR "Scree: libmkl_rt takes 32-bit integers unless the program tells it otherwise. "
                      "With SCREE_BLAS64, set BLA_VENDOR to Intel10_64ilp or Intel10_64ilp_seq.")
endif()
find_package(LAPACKE REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(hwy 1.0 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# The loader searches direct dependencies first, so LAPACKE's calls reach this LAPACK even where LAPACKE itself was
# linked to another.
add_library(scree_dependencies INTERFACE)
target_link_libraries(scree_dependencies INTERFACE LAPACKE::LAPACKE LAPACK::LAPACK BLAS::BLAS OpenMP::OpenMP_CXX
                                                   Threads::Threads hwy::hwy ZLIB::ZLIB)
if(SCREE_BLAS64)
  target_compile_definitions(scree_dependencies INTERFACE LAPACK_ILP64)
endif()

# Finds what the core links, and gathers it in the target scree_dependencies.

include(CheckFunctionExists)
include(CMakePushCheckState)

if(SCREE_BLAS64)
  set(BLA_SIZEOF_INTEGER 8)
else()
  set(BLA_SIZEOF_INTEGER 4)
endif()

# Unless the user has chosen a BLAS, or the compiler links one by itself as Cray's wrappers do, OpenBLAS comes first. It
# is linked by its own name, not as libblas.so.3, because its thread controls are only there.
check_function_exists(dgemm_ SCREE_COMPILER_LINKS_BLAS)
if(NOT BLA_VENDOR AND NOT DEFINED ENV{BLA_VENDOR} AND NOT BLAS_LIBRARIES AND NOT SCREE_COMPILER_LINKS_BLAS)
  # On Fedora the plain name is the serial build, and the threaded ones end in p and o.
  set(bits "")
  if(SCREE_BLAS64)
    set(bits 64)
  endif()
  find_library(scree_openblas NAMES openblasp${bits} openblaso${bits} openblas${bits} NAMES_PER_DIR NO_CACHE)
  if(scree_openblas MATCHES "libopenblas[po][^/]*$" AND NOT BLA_STATIC)
    set(BLAS_openblas${bits}_LIBRARY ${scree_openblas}) # where FindBLAS and FindLAPACK keep their own finds
    set(LAPACK_openblas${bits}_LIBRARY ${scree_openblas})
  endif()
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
find_package(hwy CONFIG REQUIRED) # upstream has this file from 1.0.4, and Debian in its 1.0.3
find_package(ZLIB REQUIRED)

# A weak reference pulls nothing out of an archive, so the linker is told to take those that a static BLAS has.
set(scree_blas_link_options "")
if(BLAS_LIBRARIES MATCHES "(blas|blis|mkl)[^/;]*[.]a(;|$)")
  file(READ "${PROJECT_SOURCE_DIR}/src/lapack/backend_table.cpp" controls)
  string(REGEX MATCHALL "gnu::weak[^(]*" controls "${controls}")
  string(REGEX REPLACE "[^;]*[ *]" "" controls "${controls}")
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_LIBRARIES BLAS::BLAS Threads::Threads OpenMP::OpenMP_CXX m)
  set(CMAKE_REQUIRED_QUIET ON)
  foreach(control IN LISTS controls)
    unset(SCREE_BLAS_HAS_CONTROL CACHE)
    check_function_exists(${control} SCREE_BLAS_HAS_CONTROL)
    if(SCREE_BLAS_HAS_CONTROL)
      list(APPEND scree_blas_link_options -Wl,-u,${control})
    endif()
  endforeach()
  cmake_pop_check_state()
endif()

# The loader searches direct dependencies first, so LAPACKE's calls reach this LAPACK even where LAPACKE itself was
# linked to another.
add_library(scree_dependencies INTERFACE)
target_link_libraries(scree_dependencies INTERFACE LAPACKE::LAPACKE LAPACK::LAPACK BLAS::BLAS OpenMP::OpenMP_CXX
                                                   Threads::Threads hwy::hwy ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_link_options(scree_dependencies INTERFACE ${scree_blas_link_options})
if(SCREE_BLAS64)
  target_compile_definitions(scree_dependencies INTERFACE LAPACK_ILP64)
endif()

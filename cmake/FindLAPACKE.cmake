# Finds LAPACKE, the C interface of the LAPACK that find_package(LAPACK) has found.
#
# MKL and some builds of OpenBLAS contain it. Elsewhere it is liblapacke, or liblapacke64 when BLA_SIZEOF_INTEGER is 8.
# Defines LAPACKE::LAPACKE and LAPACKE_LIBRARIES. Set LAPACKE_INCLUDE_DIR and LAPACKE_LIBRARY to choose by hand.

include(CheckFunctionExists)
include(CMakePushCheckState)
include(FindPackageHandleStandardArgs)

# LAPACK_LIBRARIES is empty where the compiler links LAPACK by itself.
set(lapacke_hint ${LAPACK_LIBRARIES} /)
list(GET lapacke_hint 0 lapacke_hint)
cmake_path(GET lapacke_hint PARENT_PATH lapacke_hint)
find_path(LAPACKE_INCLUDE_DIR lapacke.h HINTS "${lapacke_hint}/../include" PATH_SUFFIXES openblas lapacke)

# MKL has the same declarations under another name.
if(NOT LAPACKE_INCLUDE_DIR AND LAPACK_LIBRARIES MATCHES "mkl")
  find_file(LAPACKE_MKL_HEADER mkl_lapacke.h HINTS "${lapacke_hint}/../include" "${lapacke_hint}/../../include"
            PATH_SUFFIXES mkl)
  if(LAPACKE_MKL_HEADER)
    set(LAPACKE_INCLUDE_DIR "${PROJECT_BINARY_DIR}/lapacke")
    file(CONFIGURE OUTPUT "${LAPACKE_INCLUDE_DIR}/lapacke.h"
         CONTENT "#ifdef LAPACK_ILP64\n#define MKL_ILP64\n#endif\n#include \"${LAPACKE_MKL_HEADER}\"\n")
  endif()
endif()

cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LIBRARIES LAPACK::LAPACK)
set(CMAKE_REQUIRED_QUIET ON)
unset(LAPACKE_IN_LAPACK CACHE) # the answer changes with BLA_VENDOR
check_function_exists(LAPACKE_dgesdd_work LAPACKE_IN_LAPACK)
cmake_pop_check_state()

if(LAPACKE_IN_LAPACK AND NOT LAPACKE_LIBRARY)
  set(LAPACKE_LIBRARIES ${LAPACK_LIBRARIES})
  set(lapacke_required LAPACKE_INCLUDE_DIR)
else()
  set(lapacke_required LAPACKE_LIBRARIES LAPACKE_INCLUDE_DIR)
  # Each integer size has its own cache entry, so that changing SCREE_BLAS64 cannot keep the other's library.
  if(LAPACKE_LIBRARY)
    set(LAPACKE_LIBRARIES ${LAPACKE_LIBRARY})
  elseif(BLA_SIZEOF_INTEGER EQUAL 8)
    find_library(LAPACKE_lapacke64_LIBRARY lapacke64 HINTS "${lapacke_hint}")
    set(LAPACKE_LIBRARIES ${LAPACKE_lapacke64_LIBRARY})
  else()
    find_library(LAPACKE_lapacke_LIBRARY lapacke HINTS "${lapacke_hint}")
    set(LAPACKE_LIBRARIES ${LAPACKE_lapacke_LIBRARY})
  endif()
endif()
mark_as_advanced(LAPACKE_INCLUDE_DIR LAPACKE_lapacke_LIBRARY LAPACKE_lapacke64_LIBRARY)

find_package_handle_standard_args(
  LAPACKE
  REQUIRED_VARS ${lapacke_required}
  REASON_FAILURE_MESSAGE "On Debian and Ubuntu, install liblapacke-dev (liblapacke64-dev for 64-bit integers).")

if(LAPACKE_FOUND AND NOT TARGET LAPACKE::LAPACKE)
  add_library(LAPACKE::LAPACKE INTERFACE IMPORTED)
  target_include_directories(LAPACKE::LAPACKE INTERFACE "${LAPACKE_INCLUDE_DIR}")
  target_link_libraries(LAPACKE::LAPACKE INTERFACE ${LAPACKE_LIBRARIES} LAPACK::LAPACK)
endif()

# Finds the optional parts: Fortran and MPI for the bindings, and Julia and Python for the tests.
#
# SCREE_WITH_FORTRAN and SCREE_WITH_MPI are AUTO, ON (required) or OFF in the cache, and plain ON or OFF after this.

include(CheckLanguage)

set(SCREE_WITH_FORTRAN AUTO CACHE STRING "Build the Fortran module: AUTO, ON or OFF")
set(SCREE_WITH_MPI AUTO CACHE STRING "Build libscree_mpi: AUTO, ON or OFF")
set_property(CACHE SCREE_WITH_FORTRAN SCREE_WITH_MPI PROPERTY STRINGS AUTO ON OFF)

if(SCREE_WITH_FORTRAN STREQUAL "AUTO")
  check_language(Fortran)
  if(CMAKE_Fortran_COMPILER)
    set(SCREE_WITH_FORTRAN ON)
  else()
    set(SCREE_WITH_FORTRAN OFF)
    unset(CMAKE_Fortran_COMPILER CACHE) # look again next time: one may have been installed
    scree_skip(fortran "no Fortran compiler was found")
  endif()
endif()
if(SCREE_WITH_FORTRAN)
  enable_language(Fortran)
endif()

if(SCREE_WITH_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET)
  if(MPI_C_FOUND AND MPI_CXX_FOUND)
    set(SCREE_WITH_MPI ON)
    message(STATUS "Found MPI: ${MPI_C_LIBRARIES}")
  elseif(SCREE_WITH_MPI STREQUAL "AUTO")
    set(SCREE_WITH_MPI OFF)
    scree_skip(mpi "no MPI was found")
  else()
    message(FATAL_ERROR "Scree: SCREE_WITH_MPI is ON, but no MPI was found. Set MPI_HOME or MPI_C_COMPILER.")
  endif()
endif()

if(SCREE_BUILD_TESTS)
  find_package(Python3 3.9 COMPONENTS Interpreter)
  find_program(SCREE_JULIA julia DOC "The Julia that runs the tests, or OFF")
endif()

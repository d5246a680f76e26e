# Each folder is one suite. A suite whose tools are missing says so through scree_skip.

find_package(Boost 1.70 CONFIG QUIET COMPONENTS unit_test_framework)
if(Boost_FOUND)
  scree_add(support)
  scree_add(unit)
  scree_add(proof)
  scree_add(fuzz)
else()
  scree_skip(unit "Boost.Test was not found")
  scree_skip(proof "Boost.Test was not found")
endif()

if(SCREE_WITH_MPI)
  scree_add(mpi)
endif()
if(SCREE_WITH_FORTRAN)
  scree_add(fortran)
endif()
scree_add(julia)
scree_add(package)
scree_add(abi)
scree_add(docs)
scree_add(conversions)
scree_add(bench)

if(CMAKE_CXX_FLAGS MATCHES "--coverage")
  find_program(SCREE_GCOVR gcovr REQUIRED)
  add_custom_target(
    scree_coverage
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/report
    COMMAND ${SCREE_GCOVR} --filter src/ --filter capi/ --exclude-unreachable-branches --print-summary --txt
            --html-details ${PROJECT_BINARY_DIR}/report/index.html ${PROJECT_BINARY_DIR}/src ${PROJECT_BINARY_DIR}/capi
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    USES_TERMINAL VERBATIM)
endif()

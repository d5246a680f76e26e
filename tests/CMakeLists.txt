# Each folder is one suite. A suite whose tools are missing says so through scree_skip.

if(SCREE_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Some programs replace operator new, which only the shared runtime allows.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.tsan-${CMAKE_SYSTEM_PROCESSOR}.so
                  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET runtime PARENT_PATH runtime_folder)
  add_link_options(-shared-libsan LINKER:-rpath,${runtime_folder})
endif()

find_package(Boost 1.71 CONFIG QUIET COMPONENTS unit_test_framework)
if(Boost_FOUND)
  add_subdirectory(support)
  add_subdirectory(unit)
  add_subdirectory(proof)
  add_subdirectory(fuzz)
  add_subdirectory(hosts)
else()
  scree_skip(unit "Boost.Test was not found")
  scree_skip(proof "Boost.Test was not found")
  scree_skip(hosts "Boost.Test was not found")
endif()

if(SCREE_WITH_MPI)
  include(mpi/AddTest.cmake) # the other languages' suites use it too
  add_subdirectory(mpi)
endif()
if(SCREE_WITH_FORTRAN)
  add_subdirectory(fortran)
endif()
add_subdirectory(julia)
add_subdirectory(package)
add_subdirectory(abi)
add_subdirectory(docs)
add_subdirectory(conversions)
add_subdirectory(bench)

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

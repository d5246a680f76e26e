# The accuracy promise on random problems, injected failures, concurrent callers and the limits of size.

# Shared with the MPI suite.
add_library(scree_proof_support OBJECT main.cpp faults.cpp)
target_link_libraries(scree_proof_support PUBLIC scree_test_support scree_test_heap Boost::unit_test_framework)
scree_warnings(scree_proof_support)

set(suites accuracy_test.cpp callers_test.cpp faults_test.cpp size_test.cpp)
set(drawing cases.cpp flaws.cpp large_cases.cpp)
set(reference jacobi.cpp prepared.cpp quad.cpp)
set(scenarios scenarios.cpp scenarios_of_use.cpp scenarios_on_ranks.cpp)
add_executable(scree_proof ${suites} ${drawing} ${reference} ${scenarios} lapack_faults.cpp promise.cpp verdicts.cpp)
target_compile_definitions(scree_proof PRIVATE SCREE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/../fixtures")
# LAPACKE must be loaded even though this program defines the routines: it passes the calls on.
target_link_options(scree_proof PRIVATE LINKER:--no-as-needed)
target_link_libraries(scree_proof PRIVATE scree_proof_support scree_dependencies ${CMAKE_DL_LIBS})
scree_warnings(scree_proof)
# Optimising these would take longer than running them.
set_source_files_properties(${suites} ${drawing} ${scenarios} promise.cpp verdicts.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(${reference} PROPERTIES COMPILE_OPTIONS -O1)

# Boost's float128 is several times as fast as its portable type of the same precision, but needs GCC's libquadmath.
include(CheckIncludeFileCXX)
check_include_file_cxx(quadmath.h SCREE_HAS_QUADMATH)
if(SCREE_HAS_QUADMATH AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_definitions(scree_proof PRIVATE SCREE_HAS_QUADMATH)
  target_link_libraries(scree_proof PRIVATE quadmath)
  set_target_properties(scree_proof PROPERTIES CXX_EXTENSIONS ON)
endif()

foreach(suite accuracy allocations lapack callers sizes)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${suite})
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME proof.${suite} COMMAND scree_proof --run_test=${suite} WORKING_DIRECTORY ${folder})
  set_tests_properties(proof.${suite} PROPERTIES LABELS proof TIMEOUT 900 ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()

# The C examples of release 1.0.0, built against its headers and run on today's library.

function(scree_old_example name)
  add_executable(scree_v1_${name} ${name}.c)
  # The headers here come before the library's. Only the two data sets come from today's examples.
  target_include_directories(scree_v1_${name} BEFORE PRIVATE . "${PROJECT_SOURCE_DIR}/docs/examples")
  target_link_libraries(scree_v1_${name} PRIVATE ${ARGN})
endfunction()

if(NOT Python3_Interpreter_FOUND)
  scree_skip(abi "Python 3, which checks the output of the examples of 1.0.0, was not found")
  return()
endif()

foreach(name demo c_first c_svd c_pca c_ridge c_ridge_cv c_errors)
  scree_old_example(${name} scree::scree)
  add_test(NAME abi.v1.0.0.${name} COMMAND "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/tests/docs/check_pages.py"
                                           "${CMAKE_CURRENT_SOURCE_DIR}" ${name}.c $<TARGET_FILE:scree_v1_${name}>)
  set_tests_properties(abi.v1.0.0.${name} PROPERTIES LABELS abi TIMEOUT 120)
endforeach()

if(SCREE_WITH_MPI)
  scree_old_example(hpc_checkpoint scree::mpi m)
  add_test(NAME abi.v1.0.0.hpc_folder COMMAND sh -c "rm -rf checkpoints && mkdir checkpoints")
  set_tests_properties(abi.v1.0.0.hpc_folder PROPERTIES LABELS "abi;mpi" TIMEOUT 10 FIXTURES_SETUP v1_folder)
  scree_add_mpi_test(NAME abi.v1.0.0.hpc_checkpoint RANKS 3 COMMAND scree_v1_hpc_checkpoint checkpoints 4)
  set_tests_properties(abi.v1.0.0.hpc_checkpoint PROPERTIES LABELS "abi;mpi" FIXTURES_REQUIRED v1_folder
                       PASS_REGULAR_EXPRESSION "from step 0: 12000 rows, 2 components")
endif()

add_subdirectory(v1.0.0)

find_program(SCREE_ABIDIFF abidiff)
if(NOT SCREE_ABIDIFF OR NOT Python3_EXECUTABLE)
  scree_skip(abi "it needs abidiff (abigail-tools) and Python")
  return()
endif()

function(add_abi_test name script)
  add_test(NAME abi.${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(abi.${name} PROPERTIES LABELS abi TIMEOUT 120 ENVIRONMENT CC=${CMAKE_C_COMPILER})
endfunction()

add_abi_test(baseline guard.py check)
add_abi_test(guard_catches_breaks test_guard.py)

if(BUILD_SHARED_LIBS)
  set(headers ${PROJECT_SOURCE_DIR}/include/scree)
  add_abi_test(exports guard.py exports $<TARGET_FILE:scree> ${headers}/scree.h ${headers}/scree_group.h)
  if(SCREE_WITH_MPI)
    add_abi_test(mpi_exports guard.py exports $<TARGET_FILE:scree_mpi> ${headers}/scree_mpi.h)
  endif()
endif()

# The manual's links, examples and pictures, and the C++ wrapper. Each other language runs its own examples.

function(scree_docs_test name)
  add_test(NAME docs.${name} COMMAND ${ARGN})
  set_tests_properties(docs.${name} PROPERTIES LABELS docs TIMEOUT 120)
endfunction()

if(Python3_Interpreter_FOUND)
  set(check "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/check_pages.py" "${PROJECT_SOURCE_DIR}")
  scree_docs_test(pages ${check})
  get_property(examples GLOBAL PROPERTY SCREE_EXAMPLES)
  foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    scree_docs_test(${name} ${check} docs/examples/${source} $<TARGET_FILE:scree_${name}>)
  endforeach()
else()
  scree_skip(docs "Python 3 was not found")
endif()

# The pictures mark the same k and lambda as the tutorial's program prints.
scree_docs_test(figure_data scree_figure_data)
set_tests_properties(docs.figure_data PROPERTIES PASS_REGULAR_EXPRESSION "k80 = 5.*best = 1\\.8.*names")

if(TARGET Boost::unit_test_framework)
  function(scree_wrapper_test target library)
    add_executable(${target} ${ARGN})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/docs/examples")
    target_link_libraries(${target} PRIVATE ${library} Boost::unit_test_framework)
    scree_warnings(${target})
  endfunction()

  scree_wrapper_test(scree_test_wrapper scree::scree wrapper.cpp wrapper_arrays.cpp)
  scree_docs_test(wrapper scree_test_wrapper)
  if(SCREE_WITH_MPI)
    scree_wrapper_test(scree_test_wrapper_mpi "scree::mpi;MPI::MPI_CXX" wrapper_mpi.cpp)
    scree_add_mpi_test(NAME mpi.wrapper RANKS 2 COMMAND scree_test_wrapper_mpi)
  endif()
else()
  scree_skip(docs "Boost.Test, which the test of scree.hpp needs, was not found")
endif()

# scree.hpp promises C++17.
add_library(scree_wrapper_cxx17 OBJECT wrapper_cxx17.cpp)
target_link_libraries(scree_wrapper_cxx17 PRIVATE scree::scree)
set_target_properties(scree_wrapper_cxx17 PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
scree_warnings(scree_wrapper_cxx17)

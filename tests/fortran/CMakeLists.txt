set(CMAKE_Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/modules)
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
set(check_page ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/tests/docs/check_pages.py ${PROJECT_SOURCE_DIR})
set(traps "$<$<Fortran_COMPILER_ID:GNU>:-ffpe-trap=invalid$<COMMA>zero$<COMMA>overflow>") # as in a usual debug build
set(tour_output "2 components with shares.*even rows: 0[.]1.*SCREE_ERROR_SHAPE")

# add_fortran_test(name COMMAND program args... [EXPECT regex])
function(add_fortran_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXPECT COMMAND)
  add_test(NAME fortran.${name} COMMAND ${arg_COMMAND})
  set_tests_properties(fortran.${name} PROPERTIES LABELS fortran TIMEOUT 300)
  if(arg_EXPECT)
    set_tests_properties(fortran.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${arg_EXPECT}")
  endif()
endfunction()

function(add_fortran_program name source)
  add_executable(scree_fortran_${name} ${source})
  target_link_libraries(scree_fortran_${name} PRIVATE ${ARGN})
  # Optimising the tests takes longer than running them.
  target_compile_options(scree_fortran_${name} PRIVATE ${traps}
                                                       "$<$<Fortran_COMPILER_ID:GNU>:-O0;-std=f2018;-fcheck=bounds>")
endfunction()

if(Python3_EXECUTABLE)
  add_fortran_test(generated_files COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/capi/generate_bindings.py
                                           --check)
else()
  scree_skip(fortran "Python was not found, so the generated files and the output of two examples are not checked")
endif()

add_library(scree_fortran_checks STATIC checks.f90)
target_link_libraries(scree_fortran_checks PUBLIC scree_fortran)
foreach(program IN ITEMS real32 real64 arguments matrices fields errors values)
  add_fortran_program(${program} ${program}.f90 scree_fortran_checks)
  add_fortran_test(${program} COMMAND scree_fortran_${program})
endforeach()
add_fortran_test(error_stop COMMAND scree_fortran_errors stop EXPECT "ERROR STOP:? scree: [^\n]*row 17, column 3")

add_fortran_program(tour ${examples}/fortran_tour.f90 scree_fortran)
add_fortran_test(example COMMAND scree_fortran_tour EXPECT "${tour_output}")

add_fortran_program(first ${examples}/fortran_first.f90 scree_fortran)
add_fortran_test(first_example COMMAND scree_fortran_first EXPECT "-3.35 -2.04  2.04  3.35")

add_fortran_program(pod ${examples}/fortran_pod.f90 scree_fortran)
add_fortran_program(sparse ${examples}/fortran_sparse.f90 scree_fortran)
if(Python3_EXECUTABLE)
  foreach(example IN ITEMS pod sparse)
    add_fortran_test(${example}_example COMMAND ${check_page} docs/examples/fortran_${example}.f90
                                                $<TARGET_FILE:scree_fortran_${example}>)
  endforeach()
endif()

add_executable(scree_fortran_overhead EXCLUDE_FROM_ALL overhead.f90)
target_compile_options(scree_fortran_overhead PRIVATE ${traps})
target_link_libraries(scree_fortran_overhead PRIVATE scree_fortran_checks)

find_package(OpenMP QUIET COMPONENTS Fortran)
if(OpenMP_Fortran_FOUND)
  add_fortran_program(threads threads.f90 scree_fortran_checks OpenMP::OpenMP_Fortran)
  add_fortran_test(threads COMMAND scree_fortran_threads)
else()
  scree_skip(fortran "the compiler has no OpenMP, so the module is not tried from threads")
endif()

if(TARGET scree_fortran_mpi)
  add_library(scree_fortran_collective STATIC collective.f90)
  target_link_libraries(scree_fortran_collective PUBLIC scree_fortran_checks scree_fortran_mpi)
  foreach(module IN ITEMS mpi mpi_f08)
    add_fortran_program(with_${module} with_${module}.f90 scree_fortran_collective)
    scree_add_mpi_test(NAME mpi.fortran.${module} RANKS 3 COMMAND scree_fortran_with_${module})
  endforeach()
  add_fortran_program(ranks ${examples}/fortran_mpi.f90 scree_fortran_mpi)
  scree_add_mpi_test(NAME mpi.fortran.example RANKS 2 COMMAND scree_fortran_ranks)
  set_tests_properties(mpi.fortran.example PROPERTIES PASS_REGULAR_EXPRESSION "coefficients:  1.00  2.00  3.00")

  # The figures that docs/pod.md shows must not depend on the number of ranks.
  add_fortran_program(pod_mpi ${examples}/fortran_pod_mpi.f90 scree_fortran_mpi)
  file(READ ${PROJECT_SOURCE_DIR}/docs/pod.md page)
  string(REGEX MATCH "batch: [^`]*" pod_output "${page}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/pod.md)
  foreach(ranks IN ITEMS 1 3)
    scree_add_mpi_test(NAME mpi.fortran.pod_on_${ranks} RANKS ${ranks} COMMAND scree_fortran_pod_mpi)
    set_tests_properties(mpi.fortran.pod_on_${ranks} PROPERTIES PASS_REGULAR_EXPRESSION "${pod_output}"
                                                                RESOURCE_LOCK pod_files)
  endforeach()
endif()

# The rest run or link libscree with tools that know nothing of this build's flags.
if(NOT BUILD_SHARED_LIBS OR SCREE_SANITIZE OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  message(STATUS "Scree: Valgrind, fpm and the second Fortran compiler are tried only on a plain shared build")
  return()
endif()

# Finds one of the named programs, or says that none was found.
macro(find_tool variable)
  find_program(${variable} NAMES ${ARGN})
  if(NOT ${variable})
    scree_skip(fortran "${ARGV1} was not found, so the test that uses it is left out")
  endif()
endmacro()

find_tool(SCREE_VALGRIND valgrind)
if(SCREE_VALGRIND)
  set(memcheck ${SCREE_VALGRIND} --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite
               --errors-for-leak-kinds=definite)
  add_fortran_test(memcheck COMMAND ${memcheck} $<TARGET_FILE:scree_fortran_values>)
  add_fortran_test(memcheck_fields COMMAND ${memcheck} $<TARGET_FILE:scree_fortran_fields>)
endif()

if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU")
  find_tool(SCREE_SECOND_FORTRAN flang-new-19 flang-20 flang-21 flang-new)
else()
  find_tool(SCREE_SECOND_FORTRAN gfortran)
endif()
set(build_from_source ${CMAKE_CURRENT_SOURCE_DIR}/build_from_source)
if(SCREE_SECOND_FORTRAN)
  add_fortran_test(
    second_compiler COMMAND ${build_from_source} compiler ${SCREE_SECOND_FORTRAN} ${CMAKE_CURRENT_BINARY_DIR}/second
                            $<TARGET_FILE_DIR:scree> ${PROJECT_BINARY_DIR}/capi/fortran/scree_all.f90 ${memcheck})
endif()

find_tool(SCREE_FPM fpm)
if(SCREE_FPM)
  add_fortran_test(fpm COMMAND ${build_from_source} fpm ${SCREE_FPM} ${CMAKE_CURRENT_BINARY_DIR}/fpm
                               $<TARGET_FILE_DIR:scree> EXPECT "${tour_output}")
endif()

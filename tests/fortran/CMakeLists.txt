set(CMAKE_Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/modules)
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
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
  target_compile_options(scree_fortran_${name} PRIVATE "$<$<Fortran_COMPILER_ID:GNU>:-O0;-std=f2018;-fcheck=bounds>")
endfunction()

if(Python3_EXECUTABLE)
  add_fortran_test(generated_files COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/capi/generate_bindings.py
                                           --check)
else()
  scree_skip(fortran "Python was not found, so the generated declarations are not checked")
endif()

add_library(scree_fortran_checks STATIC checks.f90)
target_link_libraries(scree_fortran_checks PUBLIC scree_fortran)
foreach(program IN ITEMS real32 real64 errors ownership)
  add_fortran_program(${program} ${program}.f90 scree_fortran_checks)
  add_fortran_test(${program} COMMAND scree_fortran_${program})
endforeach()
add_fortran_test(error_stop COMMAND scree_fortran_errors stop EXPECT "ERROR STOP:? scree: [^\n]*row 17, column 3")

add_fortran_program(tour ${examples}/fortran_tour.f90 scree_fortran)
add_fortran_test(example COMMAND scree_fortran_tour EXPECT "${tour_output}")

add_fortran_program(first ${examples}/fortran_first.f90 scree_fortran)
add_fortran_test(first_example COMMAND scree_fortran_first EXPECT "-3.35 -2.04  2.04  3.35")

add_executable(scree_fortran_overhead EXCLUDE_FROM_ALL overhead.f90)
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
  add_fortran_test(memcheck COMMAND ${memcheck} $<TARGET_FILE:scree_fortran_ownership>)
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

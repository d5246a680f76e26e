# The build's options, and the functions that apply them to a target. docs/install.md describes each option.

include(CheckLinkerFlag)

option(SCREE_BUILD_TESTS "Build the tests whose tools are found" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_BUILD_EXAMPLES "Build the demo and the manual's examples" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_BLAS64 "Use a BLAS and LAPACK with 64-bit integers" OFF)
option(SCREE_WERROR "Treat compiler warnings as errors" OFF)
option(SCREE_REQUIRE_ALL "Fail when a binding or a test suite lacks its tools" OFF)
set(SCREE_SANITIZE "" CACHE STRING "A value for -fsanitize, such as address,undefined or thread")

# A project that embeds Scree keeps its own cache: only a top-level build writes defaults there.
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_SHARED_LIBS "Build shared libraries" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo, Debug or None" FORCE)
  endif()
elseif(NOT DEFINED BUILD_SHARED_LIBS)
  set(BUILD_SHARED_LIBS ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Installed libraries find each other wherever the prefix is moved, and keep the BLAS and MPI that they were built on.
if(NOT DEFINED CMAKE_INSTALL_RPATH)
  set(CMAKE_INSTALL_RPATH "$ORIGIN")
endif()
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# Fast-math is the default of Intel's compilers, and can come from the user's flags or a parent project. These options
# follow those. On a link line it would add start-up code that turns on flush-to-zero in any program that loads Scree;
# only a later -O undoes -Ofast there.
foreach(language IN ITEMS C CXX Fortran)
  add_compile_options("$<$<COMPILE_LANG_AND_ID:${language},GNU,Clang,LLVMFlang>:-fno-fast-math>"
                      "$<$<COMPILE_LANG_AND_ID:${language},IntelLLVM>:-fp-model=precise>")
  add_link_options("$<$<LINK_LANG_AND_ID:${language},GNU,Clang>:-O3;-fno-fast-math;-fno-unsafe-math-optimizations>")
endforeach()

if(SCREE_SANITIZE)
  add_compile_options(-fsanitize=${SCREE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SCREE_SANITIZE})
endif()

# Turns on the project's warnings for the C, C++ and Fortran sources of a target.
function(scree_warnings target)
  set(common -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 $<$<BOOL:${SCREE_WERROR}>:-Werror>)
  set(fortran -Wall -Wextra -Wimplicit-interface $<$<BOOL:${SCREE_WERROR}>:-Werror>)
  target_compile_options(
    ${target}
    PRIVATE "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang>:${common};-Wstrict-prototypes>"
            "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:${common};-Wnon-virtual-dtor>"
            "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${fortran}>")
endfunction()

# Says that a binding or a suite is left out, and keeps the reason for the end of a test run.
function(scree_skip label reason)
  if(SCREE_REQUIRE_ALL)
    message(FATAL_ERROR "Scree: SCREE_REQUIRE_ALL is set, but '${label}' cannot run: ${reason}")
  endif()
  message(STATUS "Scree: '${label}' is left out: ${reason}")
  file(APPEND "${PROJECT_BINARY_DIR}/left-out.txt" "The '${label}' suite did not run: ${reason}\n")
endfunction()
file(WRITE "${PROJECT_BINARY_DIR}/left-out.txt" "")

# Makes a shared library export the scree_* functions and nothing else, and safe to load as a plug-in.
function(scree_export_c_abi target)
  set(script "${PROJECT_SOURCE_DIR}/capi/scree.map")
  check_linker_flag(C "LINKER:--version-script=${script}" SCREE_LINKER_HAS_VERSION_SCRIPT)
  if(NOT BUILD_SHARED_LIBS OR NOT SCREE_LINKER_HAS_VERSION_SCRIPT)
    return()
  endif()
  # nodelete: idle OpenMP threads outlive a dlclose, and would crash if their code were unmapped.
  # now: a BLAS that the host loads later must not take over the routines that have not been called yet.
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}" "LINKER:-z,nodelete" "LINKER:-z,now")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
  # defs: a host that loads with RTLD_LOCAL supplies no symbols. Clang's sanitizers expect theirs from the program.
  if(NOT SCREE_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(${target} PRIVATE "LINKER:-z,defs")
  endif()
endfunction()

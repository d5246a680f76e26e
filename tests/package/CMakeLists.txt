find_package(PkgConfig QUIET)
find_package(Git QUIET)
if(NOT PKG_CONFIG_FOUND OR NOT GIT_FOUND OR NOT PROJECT_IS_TOP_LEVEL)
  scree_skip(package "it needs pkg-config, git and a top-level build")
  return()
endif()

set(check ${CMAKE_CURRENT_SOURCE_DIR}/check)
set(environment
    CC=${CMAKE_C_COMPILER}
    CXX=${CMAKE_CXX_COMPILER}
    FC=$<$<TARGET_EXISTS:scree_fortran>:${CMAKE_Fortran_COMPILER}>
    JULIA=$<$<AND:$<BOOL:${SCREE_JULIA}>,$<BOOL:${BUILD_SHARED_LIBS}>>:${SCREE_JULIA}>
    CMAKE=${CMAKE_COMMAND}
    CPACK=${CMAKE_CPACK_COMMAND}
    "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    MPICC=${MPI_C_COMPILER}
    MPIFC=${MPI_Fortran_COMPILER}
    SOURCE=${PROJECT_SOURCE_DIR}
    BUILD=${PROJECT_BINARY_DIR}
    LIBDIR=${CMAKE_INSTALL_LIBDIR})

# A scenario that configures Scree afresh must find the same BLAS as this build.
set(same_blas -DSCREE_BLAS64=${SCREE_BLAS64} -DBLA_VENDOR=${BLA_VENDOR} -DCMAKE_LIBRARY_PATH=${CMAKE_LIBRARY_PATH})

function(add_package_test scenario)
  add_test(NAME package.${scenario} COMMAND ${check} ${scenario} ${ARGN})
  set_tests_properties(package.${scenario} PROPERTIES LABELS package TIMEOUT 900 ENVIRONMENT "${environment}")
endfunction()

function(add_mpi_package_tests language)
  foreach(client IN ITEMS ${language}_pkg_config ${language}_find_package)
    scree_add_mpi_test(NAME package.mpi_${client} RANKS 1 ENVIRONMENT ${environment} COMMAND ${check} mpi ${client})
    set_tests_properties(package.mpi_${client} PROPERTIES LABELS package)
  endforeach()
endfunction()

add_package_test(fetch_content_static ${same_blas})
set_tests_properties(package.fetch_content_static PROPERTIES COST 1000) # the longest, so it starts first
add_package_test(missing_tools ${same_blas})
add_package_test(blas_vendor)
add_package_test(fast_math ${same_blas})
add_package_test(old_cmake)
if(BLAS_LIBRARIES MATCHES "^[^;]*/libopenblas[.]so$") # the two systems are imitated with this one library
  add_package_test(compiler_links_blas ${LAPACKE_LIBRARIES} ${BLAS_LIBRARIES})
  add_package_test(threaded_openblas ${BLAS_LIBRARIES})
endif()
add_package_test(pkg_config)
add_package_test(find_package)
add_package_test(tarball)

if(BUILD_SHARED_LIBS)
  add_package_test(plugin)
  if(CMAKE_INSTALL_LIBDIR STREQUAL "lib")
    add_package_test(readme)
  else()
    scree_skip(package.readme "the README's commands are for CMAKE_INSTALL_LIBDIR=lib")
  endif()
  if(SCREE_JULIA)
    add_package_test(julia)
  endif()
  find_program(SCREE_DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(SCREE_DPKG_SHLIBDEPS)
    add_package_test(deb)
  else()
    scree_skip(package.deb "dpkg-shlibdeps was not found")
  endif()
endif()
if(TARGET scree_mpi)
  add_mpi_package_tests(c)
endif()
if(TARGET scree_fortran_mpi)
  add_mpi_package_tests(fortran)
endif()

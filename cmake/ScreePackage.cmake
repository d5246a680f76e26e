# Installs the core with its CMake package and pkg-config files, and sets up CPack. The bindings install themselves.

include(CMakePackageConfigHelpers)

# Sets `out` to the linker flags of everything that the core needs: a static libscree leaves these to its caller.
# Naming the very libraries of this build, rather than finding them again, keeps a caller from pairing Scree with a BLAS
# of the other integer size, and works in a project that has no C++ compiler enabled.
function(scree_dependency_flags out)
  get_target_property(highway hwy::hwy LOCATION)
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  set(flags ${scree_blas_link_options})
  foreach(item IN LISTS LAPACKE_LIBRARIES LAPACK_LIBRARIES BLAS_LIBRARIES OpenMP_CXX_LIBRARIES highway ZLIB_LIBRARIES
                        CMAKE_THREAD_LIBS_INIT CMAKE_DL_LIBS runtime)
    if(item MATCHES "^(.*)/lib([^/]+)\\.(so|a)[.0-9]*$")
      if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        list(APPEND flags -L${CMAKE_MATCH_1} -Wl,-rpath,${CMAKE_MATCH_1})
      endif()
      list(APPEND flags -l${CMAKE_MATCH_2})
    elseif(item MATCHES "^[-/]")
      list(APPEND flags ${item})
    else()
      list(APPEND flags -l${item})
    endif()
  endforeach()
  set(${out} ${flags} PARENT_SCOPE)
endfunction()

# Installs NAME.pc, whose paths are relative to itself so that the prefix can move.
function(scree_install_pkg_config name)
  cmake_parse_arguments(PARSE_ARGV 1 pc "" "DESCRIPTION;REQUIRES;CFLAGS" "LIBS")
  list(JOIN pc_LIBS " " pc_LIBS)
  file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
  file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/scree.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(scree_static_flags "")
if(NOT BUILD_SHARED_LIBS)
  scree_dependency_flags(scree_static_flags)
  target_link_libraries(scree INTERFACE "$<INSTALL_INTERFACE:${scree_static_flags}>")
endif()

install(TARGETS scree EXPORT scree-targets)
install(DIRECTORY include/scree TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

set(scree_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/scree)
set(scree_components "")
install(EXPORT scree-targets NAMESPACE scree:: DESTINATION ${scree_package_dir})
foreach(component IN ITEMS fortran mpi fortran_mpi)
  if(TARGET scree_${component})
    list(APPEND scree_components ${component})
    string(REPLACE "_" "-" export scree-${component}-targets)
    install(EXPORT ${export} NAMESPACE scree:: DESTINATION ${scree_package_dir})
  endif()
endforeach()
configure_file(cmake/scree-config.cmake.in scree-config.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/scree-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/scree-config.cmake ${PROJECT_BINARY_DIR}/scree-config-version.cmake
        DESTINATION ${scree_package_dir})

scree_install_pkg_config(scree DESCRIPTION "${PROJECT_DESCRIPTION}" CFLAGS "-I\${includedir}"
                         LIBS -lscree ${scree_static_flags})
if(TARGET scree_mpi)
  scree_install_pkg_config(scree-mpi DESCRIPTION "Scree over MPI; compile with mpicc" REQUIRES scree LIBS -lscree_mpi)
endif()
if(TARGET scree_fortran)
  scree_install_pkg_config(
    scree-fortran DESCRIPTION "Scree's Fortran module, for the ${CMAKE_Fortran_COMPILER_ID} compiler" REQUIRES scree
    CFLAGS "-I\${includedir}/scree/fortran" LIBS -lscree_fortran)
endif()
if(TARGET scree_fortran_mpi)
  scree_install_pkg_config(scree-fortran-mpi DESCRIPTION "Scree's Fortran module for MPI; compile with mpifort"
                           REQUIRES "scree-fortran scree-mpi" LIBS -lscree_fortran_mpi)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_VENDOR "The Scree contributors")
  set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
  set(CPACK_PACKAGE_DESCRIPTION "Libraries, headers and bindings for C, C++, Fortran and Julia.")
  set(CPACK_PACKAGE_FILE_NAME scree-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "${PROJECT_SOURCE_DIR}/(build[^/]*|[.]git)/" "/__pycache__/" "/[.][a-z]+_cache/")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()

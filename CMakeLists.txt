cmake_minimum_required(VERSION 3.25...3.31)

include(cmake/ScreeVersion.cmake)
project(
  scree
  VERSION ${scree_header_version}
  DESCRIPTION "SVD, PCA, variance-threshold selection and ridge regression behind a stable C ABI"
  LANGUAGES C CXX)

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(ScreeOptions)
include(ScreeDependencies)
include(ScreeLanguages)

if(SCREE_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(src)

add_library(scree $<TARGET_OBJECTS:scree_core>)
add_library(scree::scree ALIAS scree)
target_include_directories(scree PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(scree PRIVATE $<BUILD_INTERFACE:scree_dependencies>)
set_target_properties(
  scree
  PROPERTIES VERSION ${PROJECT_VERSION}
             SOVERSION ${PROJECT_VERSION_MAJOR}
             LINKER_LANGUAGE CXX)
scree_export_c_abi(scree)

if(SCREE_WITH_MPI)
  add_subdirectory(capi/mpi)
endif()
if(SCREE_WITH_FORTRAN)
  add_subdirectory(capi/fortran)
endif()
add_subdirectory(capi/julia)

if(SCREE_BUILD_EXAMPLES OR SCREE_BUILD_TESTS)
  add_subdirectory(docs/examples)
endif()
if(SCREE_BUILD_TESTS)
  add_subdirectory(tests)
endif()

include(ScreePackage)

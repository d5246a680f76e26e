# Each module uses only earlier ones. Those with a namesake in templates are generated from it:
# see ../fortran_templates.py.
set(modules
    scree_raw.f90 scree_mpi_raw.f90 scree_views.f90 scree_messages.f90 scree_info.f90 scree_calls.f90 scree_results.f90
    scree_objects.f90 scree_models.f90 scree_pure_maps.f90 scree_streams.f90 scree_pca_models.f90
    scree_ridge_models.f90 scree_procedures.f90 scree.f90)
set(install_dir ${CMAKE_INSTALL_INCLUDEDIR}/scree/fortran)

# A .mod file suits one compiler. Users of another compile this one file, which includes the rest in order.
list(JOIN modules "'\ninclude '" includes)
file(CONFIGURE OUTPUT scree_all.f90 CONTENT "! Compile this file to build the module scree.\ninclude '@includes@'\n")

# Adds the library scree_NAME, and installs it with its .mod files.
function(add_fortran_library name)
  set(target scree_${name})
  set(module_dir ${CMAKE_CURRENT_BINARY_DIR}/${name}_modules)
  add_library(${target} ${ARGN})
  add_library(scree::${name} ALIAS ${target})
  set_target_properties(
    ${target}
    PROPERTIES EXPORT_NAME ${name}
               Fortran_MODULE_DIRECTORY ${module_dir}
               VERSION ${PROJECT_VERSION}
               # Callers compile in the layout of the types and every keyword list, so a minor release may break them.
               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${module_dir}> $<INSTALL_INTERFACE:${install_dir}>)
  # Fortran 2018 makes every procedure recursive, which threads and callbacks rely on; gfortran has to be told.
  target_compile_options(${target} PRIVATE "$<$<Fortran_COMPILER_ID:GNU>:-std=f2018;-frecursive>")
  scree_warnings(${target})
  string(REPLACE "_" "-" export scree-${name}-targets)
  install(TARGETS ${target} EXPORT ${export})
  install(DIRECTORY ${module_dir}/ DESTINATION ${install_dir} FILES_MATCHING PATTERN *.mod)
endfunction()

list(TRANSFORM modules PREPEND src/)
add_fortran_library(fortran ${modules})
target_link_libraries(scree_fortran PUBLIC scree)
install(DIRECTORY src/ DESTINATION ${install_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/scree_all.f90 mpi/scree_mpi.f90 DESTINATION ${install_dir})

if(TARGET scree_mpi AND MPI_Fortran_FOUND AND MPI_Fortran_HAVE_F08_MODULE)
  add_fortran_library(fortran_mpi mpi/scree_mpi.f90)
  target_link_libraries(scree_fortran_mpi PUBLIC scree_fortran scree_mpi MPI::MPI_Fortran)
elseif(TARGET scree_mpi)
  scree_skip(fortran_mpi "the MPI has no mpi_f08 module for ${CMAKE_Fortran_COMPILER_ID}")
endif()

# The package is source alone, so installing it needs no Julia. It loads a shared library.
get_target_property(library_type scree TYPE)
if(NOT library_type STREQUAL "SHARED_LIBRARY")
  return()
endif()

set(destination "${CMAKE_INSTALL_DATADIR}/scree/julia/Scree")
install(DIRECTORY src ext test DESTINATION "${destination}")

# A relative path leads the installed package to its library, also after the prefix has moved.
file(RELATIVE_PATH library_folder "${CMAKE_INSTALL_FULL_DATADIR}/scree/julia/Scree" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(CONFIGURE OUTPUT library-folder CONTENT "${library_folder}\n")
install(FILES Project.toml "${CMAKE_CURRENT_BINARY_DIR}/library-folder" DESTINATION "${destination}")

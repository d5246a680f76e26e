add_library(scree_mpi scree_mpi.c)
add_library(scree::mpi ALIAS scree_mpi)
target_link_libraries(scree_mpi PUBLIC scree MPI::MPI_C)
target_compile_features(scree_mpi PRIVATE c_std_11)
set_target_properties(scree_mpi PROPERTIES EXPORT_NAME mpi VERSION ${PROJECT_VERSION}
                                           SOVERSION ${PROJECT_VERSION_MAJOR})
scree_export_c_abi(scree_mpi)
scree_warnings(scree_mpi)
install(TARGETS scree_mpi EXPORT scree-mpi-targets)

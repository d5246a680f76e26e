# Folders are in the order of the data's flow, and each includes only those before it.
set(core_folders base run simd lapack io input summary operator select factor pca ridge ridge/cv stream)
list(TRANSFORM core_folders APPEND "/*.cpp" OUTPUT_VARIABLE core_patterns)
file(GLOB core_sources CONFIGURE_DEPENDS ${core_patterns} "${PROJECT_SOURCE_DIR}/capi/*.cpp")

add_library(scree_core OBJECT ${core_sources})
target_compile_features(scree_core PRIVATE cxx_std_20)
target_include_directories(scree_core PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(scree_core PRIVATE scree_dependencies)
# Nothing reads errno after sqrt, and the check for it keeps loops from being vectorised.
target_compile_options(scree_core PRIVATE -fno-math-errno)
set_target_properties(scree_core PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
scree_warnings(scree_core)

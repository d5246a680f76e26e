# `cmake --build build/release --target scree_figures` redraws the tutorial's pictures. The benchmark draws speed.svg.

add_executable(scree_figure_data figure_data.cpp)
target_include_directories(scree_figure_data PRIVATE ../examples)
target_link_libraries(scree_figure_data PRIVATE scree::scree)
target_compile_features(scree_figure_data PRIVATE cxx_std_20)
scree_warnings(scree_figure_data)

add_custom_target(
  scree_figures
  COMMAND scree_figure_data > "${CMAKE_CURRENT_BINARY_DIR}/data.gp"
  COMMAND gnuplot "${CMAKE_CURRENT_BINARY_DIR}/data.gp" tutorial.gp
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Drawing the tutorial's pictures with gnuplot")

# The demo, and the C and C++ examples of the manual. tests/docs runs them.

function(scree_example source)
  cmake_path(GET source STEM name)
  add_executable(scree_${name} ${source})
  target_link_libraries(scree_${name} PRIVATE scree::scree m)
  set_target_properties(scree_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 20)
  scree_warnings(scree_${name})
  set_property(GLOBAL APPEND PROPERTY SCREE_EXAMPLES ${source})
endfunction()

foreach(source demo.c tutorial.cpp c_first.c c_svd.c c_pca.c c_ridge.c c_ridge_cv.c c_intervals.c c_stream.c c_image.c
               c_errors.c c_sparse.c cpp_first.cpp)
  scree_example(${source})
endforeach()

add_subdirectory(../figures figures)

# One program that tests the library through the C ABI alone. Each file is a CTest test, named folder.file.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

set(topics
    data/arrays
    data/bad_input
    data/options
    data/small_integers
    data/sparse
    data/sparse_structure
    factor/krylov
    factor/routes
    factor/singular_values
    factor/streams
    fields/column_weights
    fields/limited_streams
    fields/ranks
    fields/wide_streams
    io/fixtures
    io/images
    io/saving
    models/cross_validation
    models/cross_validation_at_size
    models/folds
    models/pca
    models/pca_hard_data
    models/ridge
    models/ridge_hard_data
    models/selection
    models/statistics
    numbers/cancellation
    numbers/outliers
    numbers/rounding
    numbers/small_values
    run/groups
    run/library
    run/memory
    run/progress
    run/threads)
list(TRANSFORM topics APPEND .cpp OUTPUT_VARIABLE sources)

add_executable(scree_unit_tests main.cpp checks.cpp ${sources})
target_link_libraries(scree_unit_tests PRIVATE scree_test_support scree_test_heap Boost::unit_test_framework
                                               OpenMP::OpenMP_CXX Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(scree_unit_tests PRIVATE SCREE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/../fixtures")
target_compile_options(scree_unit_tests PRIVATE -O1)
target_precompile_headers(scree_unit_tests PRIVATE checks.hpp)
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
scree_warnings(scree_unit_tests)

foreach(topic IN LISTS topics)
  string(REPLACE / . name unit/${topic})
  add_test(NAME ${name} COMMAND scree_unit_tests --run_test=${topic})
  set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 600)
endforeach()

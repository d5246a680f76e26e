# Matrices, generators, handles and references for any test program. It does not need Boost.Test.
find_package(Threads REQUIRED)
add_library(scree_test_support STATIC delivery.cpp exact.cpp handles.cpp matrix.cpp random.cpp reference.cpp
                                      thread_group.cpp)
target_include_directories(scree_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_compile_features(scree_test_support PUBLIC cxx_std_20)
target_compile_options(scree_test_support PRIVATE -O1)
target_link_libraries(scree_test_support PUBLIC scree PRIVATE Boost::headers Threads::Threads)
scree_warnings(scree_test_support)

# Apart from the rest, because it replaces operator new in any program that links it.
add_library(scree_test_heap STATIC heap.cpp)
target_link_libraries(scree_test_heap PUBLIC scree_test_support)
scree_warnings(scree_test_heap)

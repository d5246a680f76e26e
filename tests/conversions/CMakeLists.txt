# Checks docs/conversions.md against outputs.txt, so that the tests need none of the outside programs.
add_executable(check_conversions check_conversions.cpp)
target_link_libraries(check_conversions PRIVATE scree)
scree_warnings(check_conversions)
add_test(NAME docs.conversions COMMAND check_conversions WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(docs.conversions PROPERTIES LABELS docs TIMEOUT 60)

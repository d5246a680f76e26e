# The loaders on altered files: a quick test with every compiler, and a libFuzzer program, which `run` builds.
add_library(scree_fuzz_target OBJECT loaders.cpp)
target_link_libraries(scree_fuzz_target PUBLIC scree ZLIB::ZLIB)
scree_warnings(scree_fuzz_target)

add_executable(scree_mutate mutate.cpp)
target_link_libraries(scree_mutate PRIVATE scree_fuzz_target scree_test_support)
target_compile_options(scree_mutate PRIVATE -O0)
scree_warnings(scree_mutate)
add_test(NAME proof.altered_files COMMAND scree_mutate)
set_tests_properties(proof.altered_files PROPERTIES LABELS proof TIMEOUT 300)

if(SCREE_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(scree_fuzz)
  target_link_libraries(scree_fuzz PRIVATE scree_fuzz_target)
  target_link_options(scree_fuzz PRIVATE -fsanitize=fuzzer)
endif()

# Each target is a quick test with every compiler, and a libFuzzer program, which `run` builds.
add_library(scree_mutate OBJECT mutate.cpp)
target_link_libraries(scree_mutate PUBLIC scree_test_support)
scree_warnings(scree_mutate)

foreach(target files sparse)
  add_library(scree_target_${target} OBJECT ${target}.cpp)
  target_link_libraries(scree_target_${target} PUBLIC scree_test_support ZLIB::ZLIB)
  target_compile_definitions(scree_target_${target} PRIVATE SCREE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/../fixtures")
  target_compile_options(scree_target_${target} PRIVATE -O0)
  scree_warnings(scree_target_${target})

  add_executable(scree_mutate_${target})
  target_link_libraries(scree_mutate_${target} PRIVATE scree_mutate scree_target_${target})
  add_test(NAME proof.altered_${target} COMMAND scree_mutate_${target})
  set_tests_properties(proof.altered_${target} PROPERTIES LABELS proof TIMEOUT 300)

  if(SCREE_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(scree_fuzz_${target})
    target_link_libraries(scree_fuzz_${target} PRIVATE scree_target_${target})
    target_link_options(scree_fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

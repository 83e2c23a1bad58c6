# The libFuzzer targets. The preset `fuzz` builds them, with Clang.
add_executable(fuzz_claims claims.cpp)
target_link_libraries(fuzz_claims PRIVATE lemmacert_language -fsanitize=fuzzer)

add_executable(fuzz_certificates certificates.cpp)
target_link_libraries(fuzz_certificates PRIVATE lemmacert_kernel -fsanitize=fuzzer)

# With sanitizers, each further SIMD target of this file takes minutes to compile.
set_source_files_properties(${PROJECT_SOURCE_DIR}/arith/interval/lanes.cpp
                            TARGET_DIRECTORY lemmacert_arith
                            PROPERTIES COMPILE_DEFINITIONS HWY_COMPILE_ONLY_SCALAR)

find_package(GTest REQUIRED)
lemmacert_precompile(tests_precompiled HEADERS <gmock/gmock.h> <gtest/gtest.h> OPTIONS -O0)
target_link_libraries(tests_precompiled PRIVATE GTest::gmock)

# Each directory of *_test.cpp files is one test program, linked to the layer that its name starts with.
# Those of cli/ run the built program instead.
file(GLOB_RECURSE test_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
if(TARGET lemmacert-mpi)
  add_test(NAME ranks COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mpi/ranks ${MPIEXEC_EXECUTABLE}
                              $<TARGET_FILE:lemmacert-mpi> $<TARGET_FILE:lemmacert>)
else()
  list(FILTER test_sources EXCLUDE REGEX "^mpi/")
endif()
foreach(source IN LISTS test_sources)
  cmake_path(GET source PARENT_PATH directory)
  string(REPLACE "/" "_" program "test_${directory}")
  if(NOT TARGET ${program})
    string(REGEX MATCH "^[a-z]+" layer ${directory})
    add_executable(${program})
    if(layer STREQUAL "cli")
      add_dependencies(${program} lemmacert)
      target_link_libraries(${program} PRIVATE nlohmann_json::nlohmann_json)
      target_compile_definitions(${program} PRIVATE LEMMACERT_PROGRAM="$<TARGET_FILE:lemmacert>")
    else()
      target_link_libraries(${program} PRIVATE lemmacert_${layer} lemmacert_support)
    endif()
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${program} PRIVATE GTest::gtest_main GTest::gmock rapidcheck)
    target_compile_options(${program} PRIVATE ${LEMMACERT_ROUNDING_OPTIONS} -O0 -Wall -Wextra)
    target_precompile_headers(${program} REUSE_FROM tests_precompiled)
    target_compile_definitions(${program} PRIVATE LEMMACERT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    add_test(NAME ${program} COMMAND ${program})
  endif()
  target_sources(${program} PRIVATE ${source})
endforeach()

# The oracle's reference evaluator is the only user of Boost, and of its headers alone.
find_package(Boost REQUIRED)
target_sources(test_lemmas_oracle PRIVATE lemmas/oracle/reference.cpp lemmas/oracle/generator.cpp)
target_link_libraries(test_lemmas_oracle PRIVATE Boost::boost)
target_sources(
  test_lemmas_step_fuzzer
  PRIVATE lemmas/oracle/reference.cpp lemmas/step_fuzzer/false_claims.cpp
          lemmas/step_fuzzer/proof_attempt.cpp lemmas/step_fuzzer/random_steps.cpp)
target_link_libraries(test_lemmas_step_fuzzer PRIVATE Boost::boost)

add_test(NAME format_1 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/format-1/check $<TARGET_FILE:lemmacert>)

add_test(NAME faults COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/faults $<TARGET_FILE:lemmacert>)

add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/check ${PROJECT_BINARY_DIR})
add_test(NAME words COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/words $<TARGET_FILE:lemmacert>)

add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed ${PROJECT_BINARY_DIR})
add_test(NAME subproject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/subproject)
set_tests_properties(installed subproject PROPERTIES ENVIRONMENT
                     "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")

# Debian 12 has the runtime libraries of GCC 12. The unwinder must be the shared one.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME runtime_symbols COMMAND ${CMAKE_OBJDUMP} -T $<TARGET_FILE:lemmacert>)
  set_tests_properties(runtime_symbols PROPERTIES
                       PASS_REGULAR_EXPRESSION "GCC_3\\.0\\)? +_Unwind_RaiseException"
                       FAIL_REGULAR_EXPRESSION "GLIBCXX_|GCC_1[3-9]")
endif()

if(TARGET lemmacert-bench)
  # Both sides must prove the claims. No time is judged.
  add_test(NAME bench COMMAND lemmacert-bench --only MT1 --only rump --only waves published features)
  set_tests_properties(bench PROPERTIES FAIL_REGULAR_EXPRESSION "fails")
endif()

add_test(NAME mutants_fit_the_sources
         COMMAND sh -c "awk -f tests/mutants/apply.awk tests/mutants/*.mutants >/dev/null"
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

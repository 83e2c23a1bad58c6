file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lemmacert-bench ${sources})
target_link_libraries(lemmacert-bench PRIVATE lemmacert_cli)
target_compile_options(lemmacert-bench PRIVATE -Wall -Wextra)
target_precompile_headers(lemmacert-bench REUSE_FROM lemmacert_precompiled)
target_compile_definitions(lemmacert-bench PRIVATE LEMMACERT_PROGRAM="$<TARGET_FILE:lemmacert>"
                           LEMMACERT_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(lemmacert-bench lemmacert)
# Built with the tests, so that it keeps compiling; otherwise only on request.
if(NOT LEMMACERT_TESTS)
  set_target_properties(lemmacert-bench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Precompiled headers, which save about a third of the build time.

# lemmacert_precompile(NAME HEADERS... [OPTIONS ...]) makes the target NAME, for REUSE_FROM. It holds
# these headers and the common standard ones. Its users must have the same options.
function(lemmacert_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "HEADERS;OPTIONS")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/generated/empty.cpp)
  target_compile_options(${name} PRIVATE ${LEMMACERT_ROUNDING_OPTIONS} ${_OPTIONS})
  target_precompile_headers(${name} PRIVATE <algorithm> <array> <atomic> <chrono> <cmath>
                            <filesystem> <format> <functional> <map> <memory> <mutex> <optional>
                            <ranges> <span> <string> <unordered_map> <unordered_set> <variant>
                            <vector> ${_HEADERS})
endfunction()

lemmacert_precompile(lemmacert_precompiled)

# Sets the compiler's flags for this directory and those below it. A parent project's stay as they are.

# Leaves in a list of flags only those that choose the platform and the ABI, or instrument the code.
function(lemmacert_keep_harmless_flags list)
  set(kept)
  foreach(flag IN LISTS ${list})
    if(NOT flag MATCHES "^-([Ofm]|W|pedantic|std=)" OR flag MATCHES
       "^-(Wp,|f(PI[CE]|pi[ce]|(no-)?sanitize|stack-|cf-protection|.*-prefix-map)|m(32|64|abi|macos))")
      list(APPEND kept ${flag})
    endif()
  endforeach()
  set(${list} ${kept} PARENT_SCOPE)
endfunction()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
  endif()
  # arith/interval/compiler_checks.cpp refuses the other such flags, but cannot see these.
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" MATCHES "-fno-honor-[a-z]+")
    message(FATAL_ERROR "lemmacert's bounds would be wrong under ${CMAKE_MATCH_0}.")
  endif()
else()
  # As part of another project, the library is still built as it is tested: a parent's -ffast-math
  # would make it wrong, its -O0 slow, and its -Werror or -fno-exceptions would stop the build.
  get_directory_property(flags COMPILE_OPTIONS)
  string(GENEX_STRIP "${flags}" flags)
  list(FILTER flags EXCLUDE REGEX "^SHELL:")
  lemmacert_keep_harmless_flags(flags)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${flags}")

  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
  lemmacert_keep_harmless_flags(flags)
  list(TRANSFORM flags REPLACE "^(.*[ \"].*)$" "'\\1'")
  list(JOIN flags " " CMAKE_CXX_FLAGS)
  string(APPEND CMAKE_CXX_FLAGS " -O2")
  foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER ${type} type)
    set(CMAKE_CXX_FLAGS_${type} "")
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_${type} OFF)
  endforeach()
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
  set(CMAKE_CXX_CLANG_TIDY "")
endif()

# Merged files would mix up their private names, and could let arithmetic be moved across a change
# of the rounding mode.
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

# Outward rounding is wrong if the compiler fuses a*b + c or assumes rounding to nearest.
set(LEMMACERT_ROUNDING_OPTIONS -ffp-contract=off -frounding-math)

# On some processors Clang ignores -frounding-math, with only a warning.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag("-frounding-math -Werror" LEMMACERT_HONOURS_ROUNDING)
  if(NOT LEMMACERT_HONOURS_ROUNDING)
    message(FATAL_ERROR "This Clang does not support -frounding-math on this processor, so "
                        "lemmacert's bounds would be wrong. Use GCC.")
  endif()
endif()

# Checks the compiler, and sets up the language standard, the C++ runtime and build caching.

if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
   AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "lemmacert needs GCC 16, or Clang 22 with GCC 16's libstdc++, but "
                      "${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. "
                      "docs/install.md gives a way to install it.")
endif()

# Clang would otherwise take the system's libstdc++, which may be older than that of the default GCC.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND PROJECT_IS_TOP_LEVEL)
  execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET libgcc PARENT_PATH gcc_directory)
  string(APPEND CMAKE_CXX_FLAGS " --gcc-install-dir=${gcc_directory}")
endif()

set(CMAKE_CXX_STANDARD 26)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and scanning would put GCC's own flags in clang-tidy's database.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The programs must run where the system's libstdc++ is older than the compiler's. Sanitizers
# intercept the shared one.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_link_options(-static-libstdc++)
  # Only libgcc's arithmetic is static. With -static-libgcc, a second unwinder aborts the program
  # when an exception passes through a shared library.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -lgcc")
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache needs this setting to cache files that use a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

cmake_minimum_required(VERSION 4.4)
project(lemmacert VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Checks the lemmas of mathematics papers, with replayable certificates")

option(LEMMACERT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LEMMACERT_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(LEMMACERT_LIBFUZZER "Build the libFuzzer targets, as the preset fuzz does" OFF)

if(LEMMACERT_INSTALL)
  include(GNUInstallDirs)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
endif()

include(cmake/toolchain.cmake)
include(cmake/flags.cmake)
include(cmake/precompiled.cmake)
include(cmake/dependencies.cmake)
include(cmake/layer.cmake)

lemmacert_layer(arith PUBLIC lemmacert::arb PRIVATE hwy::hwy)
lemmacert_layer(language PUBLIC lemmacert_arith)
lemmacert_bundle_papers(language/syntax/bundled.cpp)
lemmacert_layer(identities PUBLIC lemmacert_language)
lemmacert_layer(kernel PUBLIC lemmacert_identities PRIVATE TBB::tbb)
lemmacert_layer(lemmas PUBLIC lemmacert_kernel)
lemmacert_layer(support PUBLIC lemmacert_arith PRIVATE TBB::tbb lemmacert::nettle)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  # These hold oneTBB's templates, whose ordering lies in a library that the sanitizer cannot see.
  set_source_files_properties(kernel/parallel.cpp support/threads.cpp PROPERTIES
                              COMPILE_OPTIONS "-fno-sanitize=thread;-DLEMMACERT_RACE_CHECK"
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
lemmacert_layer(properties PUBLIC lemmacert_lemmas lemmacert_support PRIVATE rapidcheck)
lemmacert_layer(reports PUBLIC lemmacert_kernel
                PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml
                        $<BUILD_INTERFACE:lemmacert::mustache>)
lemmacert_embed(reports page/page.html page/claim.html page/page.css page/page.js
                page/preamble.tex)

lemmacert_layer(driver PUBLIC lemmacert_properties lemmacert_reports)
lemmacert_layer(api PUBLIC lemmacert_driver)
target_include_directories(lemmacert_api PRIVATE include)

# What other projects link to. It passes on no flags, and no headers but those of include/.
add_library(lemmacert_library INTERFACE)
add_library(lemmacert::lemmacert ALIAS lemmacert_library)
set_target_properties(lemmacert_library PROPERTIES EXPORT_NAME lemmacert)
target_compile_features(lemmacert_library INTERFACE cxx_std_17)
target_include_directories(lemmacert_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(lemmacert_library INTERFACE $<LINK_ONLY:lemmacert_api>)

lemmacert_layer(cli PUBLIC lemmacert_driver PRIVATE CLI11::CLI11)
lemmacert_embed(cli starter/example.claims starter/lemmas.yml)
target_compile_definitions(lemmacert_cli PRIVATE LEMMACERT_VERSION="${PROJECT_VERSION}")

add_executable(lemmacert cli/main.cpp)
target_link_libraries(lemmacert PRIVATE lemmacert_cli)
target_compile_options(lemmacert PRIVATE -Wall -Wextra)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/mpi.cmake)
  add_subdirectory(bench)
elseif(NOT LEMMACERT_INSTALL)
  set_target_properties(lemmacert lemmacert_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(LEMMACERT_LIBFUZZER)
  add_subdirectory(tests/fuzz)
endif()

if(LEMMACERT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

# Last, since the packages take the components that have install rules by now.
if(LEMMACERT_INSTALL)
  include(cmake/manual.cmake)
  include(cmake/install.cmake)
endif()

# lemmacert_layer(NAME [PUBLIC ...] [PRIVATE ...]) makes the library lemmacert_NAME from the
# directory NAME and links it to the rest of the arguments.
function(lemmacert_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(lemmacert_${name} STATIC ${sources})
  target_include_directories(lemmacert_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(lemmacert_${name} PUBLIC ${LEMMACERT_ROUNDING_OPTIONS}
                         PRIVATE -Wall -Wextra $<$<BOOL:${PROJECT_IS_TOP_LEVEL}>:-Werror=switch>)
  target_precompile_headers(lemmacert_${name} REUSE_FROM lemmacert_precompiled)
  target_link_libraries(lemmacert_${name} ${ARGN})
endfunction()

# lemmacert_embed(NAME FILE...) lets the layer NAME read each of these files of its directory as a
# string literal, by `#include "embedded/FILE"`. ccache 4.7 would miss a change behind #embed.
function(lemmacert_embed name)
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}/${file})
    file(READ ${name}/${file} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${file}
         CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
  target_include_directories(lemmacert_${name} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

# lemmacert_bundle_papers(SOURCE) gives that file a {name, text} for each claim file of papers/, by
# `#include "embedded/papers"`.
function(lemmacert_bundle_papers source)
  file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS papers/*.claims)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND entries "{\"@${file}\", R\"embedded(${text})embedded\"sv},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/papers CONTENT "@entries@" @ONLY)
  set_source_files_properties(${source} PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
endfunction()

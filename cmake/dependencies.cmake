# A parent project may have some of these already.
macro(lemmacert_find package target)
  if(NOT TARGET ${target})
    find_package(${package} REQUIRED)
  endif()
endmacro()

lemmacert_find(CLI11 CLI11::CLI11)
lemmacert_find(hwy hwy::hwy)
lemmacert_find(nlohmann_json nlohmann_json::nlohmann_json)
lemmacert_find(pugixml pugixml::pugixml)
lemmacert_find(rapidcheck rapidcheck)
lemmacert_find(TBB TBB::tbb)

find_path(LEMMACERT_MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
add_library(lemmacert::mustache INTERFACE IMPORTED)
target_include_directories(lemmacert::mustache INTERFACE ${LEMMACERT_MUSTACHE_INCLUDE_DIR})

# SHA-256 comes from Nettle, a far smaller library to load at each start than OpenSSL.
find_path(LEMMACERT_NETTLE_INCLUDE_DIR nettle/sha2.h REQUIRED)
find_library(LEMMACERT_NETTLE_LIBRARY nettle REQUIRED)
add_library(lemmacert::nettle INTERFACE IMPORTED)
target_include_directories(lemmacert::nettle INTERFACE ${LEMMACERT_NETTLE_INCLUDE_DIR})
target_link_libraries(lemmacert::nettle INTERFACE ${LEMMACERT_NETTLE_LIBRARY})

# Arb 2 is a library of its own with no CMake or pkg-config file; FLINT 3 contains it.
find_path(LEMMACERT_FLINT_INCLUDE_DIR flint/flint.h REQUIRED)
find_library(LEMMACERT_FLINT_LIBRARY flint REQUIRED)
find_library(LEMMACERT_MPFR_LIBRARY mpfr REQUIRED)
find_library(LEMMACERT_GMP_LIBRARY gmp REQUIRED)
add_library(lemmacert::arb INTERFACE IMPORTED)
target_include_directories(lemmacert::arb INTERFACE ${LEMMACERT_FLINT_INCLUDE_DIR})
if(NOT EXISTS ${LEMMACERT_FLINT_INCLUDE_DIR}/flint/arb.h)
  find_library(LEMMACERT_ARB_LIBRARY NAMES flint-arb arb REQUIRED)
  target_link_libraries(lemmacert::arb INTERFACE ${LEMMACERT_ARB_LIBRARY})
endif()
target_link_libraries(lemmacert::arb INTERFACE
                      ${LEMMACERT_FLINT_LIBRARY} ${LEMMACERT_MPFR_LIBRARY} ${LEMMACERT_GMP_LIBRARY})

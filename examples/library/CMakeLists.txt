# A project of its own: cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 4.4)
project(lemmacert_examples LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 26)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT TARGET lemmacert::lemmacert)
  find_package(lemmacert 0.2 REQUIRED)
endif()

foreach(example IN ITEMS check_paper best_constant)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE lemmacert::lemmacert)
endforeach()

# The program lemmacert-mpi, if MPI is installed. -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON leaves it out.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_FOUND)
  return()
endif()

lemmacert_layer(mpi PUBLIC lemmacert_cli PRIVATE MPI::MPI_CXX)
target_compile_definitions(lemmacert_mpi PRIVATE LEMMACERT_VERSION="${PROJECT_VERSION}")

add_executable(lemmacert-mpi mpi/main.cpp)
target_link_libraries(lemmacert-mpi PRIVATE lemmacert_mpi)
target_compile_options(lemmacert-mpi PRIVATE -Wall -Wextra)

if(LEMMACERT_INSTALL)
  set_target_properties(lemmacert-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS lemmacert-mpi COMPONENT mpi)
endif()

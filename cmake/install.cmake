# Install rules and Debian packages. A rule that names no component belongs to `program`.
include(CMakePackageConfigHelpers)

set_target_properties(lemmacert PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS lemmacert)
# The program has the papers compiled in. These copies are for reading.
install(DIRECTORY papers DESTINATION ${CMAKE_INSTALL_DATADIR}/lemmacert)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples/library DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples COMPONENT library)

set(layers arith language identities kernel lemmas support properties reports driver api)
list(TRANSFORM layers PREPEND lemmacert_)
set(cmake_directory ${CMAKE_INSTALL_LIBDIR}/cmake/lemmacert)
install(TARGETS lemmacert_library ${layers} EXPORT lemmacert-targets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/lemmacert COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
install(EXPORT lemmacert-targets NAMESPACE lemmacert:: DESTINATION ${cmake_directory} COMPONENT library)

get_target_property(arb_libraries lemmacert::arb INTERFACE_LINK_LIBRARIES)
configure_file(cmake/lemmacert-config.cmake.in package/lemmacert-config.cmake @ONLY)
write_basic_package_version_file(package/lemmacert-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${cmake_directory} COMPONENT library)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lemmacert maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME lemmacert)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The program, its manual, and the claims of two papers.")

# dpkg-shlibdeps sees nothing in static libraries, so what they link to is listed here.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME liblemmacert-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ headers, static libraries and CMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SHLIBDEPS OFF)
set(needs libflint-dev libgmp-dev libhwy-dev libmpfr-dev libpugixml-dev librapidcheck-dev libtbb-dev
          nettle-dev)
if(LEMMACERT_ARB_LIBRARY)
  list(PREPEND needs libflint-arb-dev)
endif()
list(JOIN needs ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS "libgtest-dev")

# The component `mpi`, where it is built, is a package of its own, so that only it needs MPI.
set(CPACK_DEBIAN_MPI_DESCRIPTION "The program lemmacert-mpi, which spreads claims over a cluster.")

include(CPack)

add_subdirectory(sbm)

# Only so that the linters know their flags: the test `installed` builds these.
add_subdirectory(library EXCLUDE_FROM_ALL)

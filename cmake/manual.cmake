# Installs the man page and shell completion, which the program writes from its table of options,
# and the syntax files for editors.

function(lemmacert_install_output file destination)
  set(path ${PROJECT_BINARY_DIR}/manual/${file})
  add_custom_command(TARGET lemmacert POST_BUILD BYPRODUCTS ${path}
                     COMMAND lemmacert ${ARGN} > ${path} VERBATIM)
  install(FILES ${path} DESTINATION ${destination})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
  set(share ${CMAKE_INSTALL_DATADIR})
  lemmacert_install_output(lemmacert.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
  lemmacert_install_output(lemmacert ${share}/bash-completion/completions completion bash)
  lemmacert_install_output(_lemmacert ${share}/zsh/vendor-completions completion zsh)
  lemmacert_install_output(lemmacert.fish ${share}/fish/vendor_completions.d completion fish)
endif()

install(DIRECTORY editors DESTINATION ${CMAKE_INSTALL_DATADIR}/lemmacert)

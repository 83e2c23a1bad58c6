add_executable(sbm_limit main.cpp density_evolution.cpp claim_text.cpp)
target_link_libraries(sbm_limit PRIVATE lemmacert_lemmas CLI11::CLI11)
target_compile_options(sbm_limit PRIVATE -Wall -Wextra)

# Each test names the digits that the program must print.
function(sbm_limit_test name expected)
  add_test(NAME sbm_limit_${name} COMMAND sbm_limit --out ${name}.claims ${ARGN})
  set_tests_properties(sbm_limit_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

# Density evolution on a refined grid gives sup P = 0.1511867.
sbm_limit_test(disassortative "proved +0\\.15118[0-9]* <= P.*I_N/N <= 0\\.36061" -c 3 -D -2)
# Below the threshold the fixed point is the point mass at 0, where P = 2 log 4 - 2 = 0.7725887.
sbm_limit_test(assortative "proved +0\\.772588[0-9]* <= P.*no bound.*residual" -c 4 -D 1 --cells 8)
sbm_limit_test(bad_input "needs \\|Delta\\| < c" -c 1 -D 2)

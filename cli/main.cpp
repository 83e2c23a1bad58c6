#include "cli/program.h"

int main(int argc, char** argv) {
  namespace cli = lemmacert::cli;
  return cli::run_program(cli::lemmacert_program(), {argv, static_cast<std::size_t>(argc)});
}

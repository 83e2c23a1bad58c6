#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/command.h"

namespace lemmacert::cli {

struct Program {
  std::string name;
  std::string summary;
  std::vector<Command> commands;
};

/// The program `lemmacert`. Another program can take its commands, and replace their `run`.
[[nodiscard]] Program lemmacert_program();

/// Reads the command line, carries out the command on the threads that it asks for, and turns any
/// failure into a message and an exit status.
[[nodiscard]] ExitStatus run_program(const Program& program, std::span<char*> arguments);

}  // namespace lemmacert::cli

#pragma once

#include <span>
#include <variant>

#include "cli/program.h"

namespace lemmacert::cli {

struct Invocation {
  const Command* command;
  Options options;
};

/// What the command line asks for, or the exit status once help or the version has been printed.
/// Throws UsageError.
[[nodiscard]] std::variant<Invocation, ExitStatus> parse_arguments(const Program& program,
                                                                   std::span<char*> arguments);

}  // namespace lemmacert::cli

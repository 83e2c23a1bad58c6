#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/options.h"

namespace lemmacert::cli {

enum ExitStatus { exit_expected = 0, exit_failed = 1, exit_bad_input = 2, exit_undecided = 3 };

struct Command {
  std::string name;
  /// One line, with no full stop.
  std::string summary;
  /// Whole command lines.
  std::vector<std::string> examples;
  std::vector<Option> options;
  Options defaults{};
  /// Whether its operand may start with a minus.
  bool takes_expression = false;
  /// Throws UsageError, language::InputError and support::FileError.
  std::function<ExitStatus(const Options&)> run;
};

// Each is defined in the file of its name under cli/commands/.
[[nodiscard]] Command certify_command();
[[nodiscard]] Command verify_command();
[[nodiscard]] Command fuzz_command();
[[nodiscard]] Command sharpen_command();
[[nodiscard]] Command report_command();
[[nodiscard]] Command explain_command();
[[nodiscard]] Command eval_command();
[[nodiscard]] Command list_command();
[[nodiscard]] Command init_command();
[[nodiscard]] Command completion_command();
[[nodiscard]] Command man_command();

}  // namespace lemmacert::cli

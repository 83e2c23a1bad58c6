#include "cli/help.h"

#include <algorithm>

#include "arith/format.h"

namespace lemmacert::cli {

std::string label(const Option& option) {
  if (option.is_operand()) return option.name + (option.repeats ? "..." : "");
  return option.is_flag() ? option.name : option.name + " " + option.value;
}

std::string synopsis(const Command& command) {
  std::string text;
  bool has_more = false;
  for (const Option& option : command.options) {
    if (option.required) {
      text += " " + label(option);
    } else if (option.is_operand()) {
      text += " [" + label(option) + "]";
    } else {
      has_more = true;
    }
  }
  return has_more ? text + " [OPTIONS]" : text;
}

std::string help(const Program& program) {
  std::string text =
      format_text("{}.\n\nUsage: {} COMMAND ...\n\nCommands:\n", program.summary, program.name);
  for (const Command& command : program.commands) {
    text += format_text("  {:<11} {}\n", command.name, command.summary);
  }
  text += "\nExamples:\n";
  for (const Command& command : program.commands) text += "  " + command.examples.front() + "\n";
  text += format_text("\nA claim file:\n{}\nExit status:\n", sample_claim);
  for (std::size_t status = 0; status < exit_meanings.size(); ++status) {
    text += format_text("  {}  {}\n", status, exit_meanings[status]);
  }
  return text + format_text(
                    "\n`{0} COMMAND --help` lists the options of a command.\n"
                    "`{0} --version` prints the version.\n",
                    program.name);
}

std::string help(const Program& program, const Command& command) {
  std::string text = format_text("{}.\n\nUsage: {} {}{}\n\n", command.summary, program.name,
                                 command.name, synopsis(command));
  std::size_t width = 0;
  for (const Option& option : command.options) width = std::max(width, label(option).size());
  for (const Option& option : command.options) {
    text += format_text("  {:<{}}  {}\n", label(option), width, option.help);
  }
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text;
}

}  // namespace lemmacert::cli

// The only file that includes CLI11, which is slow to compile.
#include "cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <string_view>

#include "arith/format.h"
#include "cli/help.h"
#include "language/syntax/spelling.h"
#include "reports/text.h"

namespace lemmacert::cli {
namespace {

using language::syntax::did_you_mean;

std::string_view option_name(std::string_view word) { return word.substr(0, word.find('=')); }

/// Whether the word was meant as an option. An expression such as -h(2) or -x was not.
bool looks_like_option(std::string_view word) {
  const std::string_view name = option_name(word);
  return name.starts_with("--") &&
         name.find_first_not_of("-abcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

const Command& find_command(const Program& program, const std::string& word) {
  std::vector<std::string_view> names;
  std::string list;
  for (const Command& command : program.commands) {
    if (command.name == word) return command;
    names.emplace_back(command.name);
    list += (list.empty() ? "" : ", ") + command.name;
  }
  std::string advice = did_you_mean(word, names);
  if (word.starts_with('-')) advice = "options come after the command";
  if (word == "prove" || word == "check" || word == "run") advice = "did you mean `certify`?";
  if (word == "version" || word == "-v" || word == "-V") advice = "did you mean `--version`?";
  if (word.ends_with(".claims")) {
    advice = "did you mean `" + program.name + " certify " + word + "`?";
  }
  if (advice.empty()) advice = "they are " + list;
  throw UsageError(format_text("`{}` is not a command; {}", word, advice));
}

UsageError unexpected(const Command& command, const std::string& word) {
  if (!word.starts_with('-') || (command.takes_expression && !looks_like_option(word))) {
    return UsageError(
        format_text("`{}` is one argument too many{}", word,
                    command.takes_expression ? "; put the whole expression in quotes" : ""));
  }
  std::vector<std::string_view> names;
  for (const Option& option : command.options) {
    if (!option.is_operand()) names.emplace_back(option.name);
  }
  const std::string_view given = option_name(word);
  std::string advice = did_you_mean(given, names);
  if (advice.empty() && !names.empty()) advice = format_text("it has {}", join_texts(names));
  return UsageError(format_text("{} has no option `{}`{}{}", command.name, given,
                                advice.empty() ? "" : "; ", advice));
}

void check_value(const Option& option, const std::string& value) {
  // Such as `--out --verify`, where the value was forgotten.
  if (!option.is_operand() && looks_like_option(value)) {
    throw UsageError(option.name + " needs a value");
  }
  if (!option.choices.empty() && std::ranges::count(option.choices, value) == 0) {
    throw UsageError(format_text("{} is {}, not `{}`", option.name, option.help, value));
  }
}

/// Hides a leading minus from CLI11. No argument of a process can hold this character.
constexpr char shield = '\0';

void add_option(CLI::App& app, const Option& option, Options& options) {
  const auto read = [&](const CLI::results_t& values) {
    for (const std::string& value : values) {
      check_value(option, value);
      option.read(options, value.starts_with(shield) ? value.substr(1) : value);
    }
    return true;
  };
  CLI::Option* added = option.is_flag()
                           ? app.add_flag_callback(option.name, [&] { option.read(options, ""); })
                           : app.add_option(option.name, read);
  if (option.is_flag()) added->disable_flag_override();
  if (option.repeats) added->take_all();
  if (option.repeats && option.is_operand()) added->expected(1, -1)->allow_extra_args();
  for (const std::string& other : option.excludes) added->excludes(other);
}

Options read_options(const Command& command, std::vector<std::string> words) {
  Options options = command.defaults;
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : command.options) add_option(app, option, options);
  for (std::string& word : words) {
    // CLI11 would also split a word such as [a, b] into a list.
    const bool is_operand = command.takes_expression && !looks_like_option(word);
    if (word.starts_with('[') || (is_operand && word.starts_with('-'))) word.insert(0, 1, shield);
  }
  std::ranges::reverse(words);  // CLI11 reads from the back.
  try {
    app.parse(words);
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view what = error.what();
    if (what.find("flag override") != std::string_view::npos) {
      throw UsageError(format_text("--{} takes no value", what.substr(0, what.find(' '))));
    }
    const bool is_repeated = what.find("At Most") != std::string_view::npos;
    throw UsageError(format_text("{} {}", what.substr(0, what.find(':')),
                                 is_repeated ? "is given more than once" : "needs a value"));
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") throw unexpected(command, word.substr(word.starts_with(shield) ? 1 : 0));
  }
  for (const Option& option : command.options) {
    if (option.required && app.count(option.name) == 0) {
      throw UsageError(format_text("{} needs {}", command.name, label(option)));
    }
  }
  return options;
}

bool is_help(const std::string& word) { return word == "--help" || word == "-h"; }

ExitStatus print(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  return exit_expected;
}

}  // namespace

std::variant<Invocation, ExitStatus> parse_arguments(const Program& program,
                                                     std::span<char*> arguments) {
  if (arguments.size() < 2) {
    std::fputs(help(program).c_str(), stderr);
    return exit_bad_input;
  }
  const std::string first = arguments[1];
  const std::vector<std::string> words(arguments.begin() + 2, arguments.end());
  if (first == "--version") return print(program.name + " " LEMMACERT_VERSION "\n");
  if (is_help(first) || first == "help") {
    const bool is_general = words.empty() || words[0] == "help" || is_help(words[0]);
    return print(is_general ? help(program) : help(program, find_command(program, words[0])));
  }
  const Command& command = find_command(program, first);
  if (std::any_of(words.begin(), std::ranges::find(words, std::string_view("--")), is_help)) {
    return print(help(program, command));
  }
  try {
    Invocation invocation{&command, read_options(command, words)};
    invocation.options.program = arguments[0];
    return invocation;
  } catch (const UsageError& error) {
    throw UsageError(format_text("{}\nRun `{} {} --help` for usage.",
                                 reports::printable(error.what()), program.name, command.name));
  }
}

}  // namespace lemmacert::cli


#include <cstdio>

#include "arith/format.h"
#include "cli/program.h"
#include "reports/text.h"

// Each script completes commands and options from their tables, and asks `list --ids` for the ids
// in the paths that are already on the line.
namespace lemmacert::cli {
namespace {

std::string joined(const std::vector<std::string>& words, std::string_view between = " ") {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : between).append(word);
  return text;
}

std::string shell_word(const std::string& text) { return reports::shell_command({&text, 1}); }

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

constexpr std::string_view bash_functions = R"bash(# Written by `lemmacert completion bash`.
_lemmacert_files() {
  compopt -o filenames 2>/dev/null
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$current")
}

_lemmacert_words() {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$current")
}

_lemmacert_ids() {
  local word id paths=() i
  for ((i = 2; i < ${#COMP_WORDS[@]}; i++)); do
    word=${COMP_WORDS[i]/#\~/$HOME}
    [[ $i != "$COMP_CWORD" && ! ${COMP_WORDS[i - 1]} =~ ^--(out|json|only)$ && -e $word ]] &&
      paths+=("$word")
  done
  while IFS= read -r id; do
    [[ $id == "$current"* ]] && printf -v id %q "$id" && COMPREPLY+=("$id")
  done < <("${COMP_WORDS[0]}" list --ids -- "${paths[@]}" 2>/dev/null)
}

_lemmacert() {
  local current=$2 previous=$3 command=${COMP_WORDS[1]}
  COMPREPLY=()
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  ((COMP_CWORD == 1)) && command=
  case $command:$previous:$current in
)bash";

std::string bash_action(const Option& option) {
  switch (option.completion) {
    case Completion::file: return "_lemmacert_files -f";
    case Completion::claim_file: return "_lemmacert_files -d; _lemmacert_files -f -X '!*.claims'";
    case Completion::directory: return "_lemmacert_files -d";
    case Completion::claim_id: return "_lemmacert_ids";
    default: return "_lemmacert_words '" + joined(option.choices) + "'";
  }
}

std::string bash_script(const Program& program) {
  std::string text(bash_functions);
  std::vector<std::string> commands;
  for (const Command& command : program.commands) {
    commands.push_back(command.name);
    std::vector<std::string> names;
    std::string operands;
    for (const Option& option : command.options) {
      if (option.is_operand()) {
        operands += (operands.empty() ? "" : "; ") + bash_action(option);
        continue;
      }
      names.push_back(option.name);
      if (option.is_flag()) continue;
      text += format_text("    {}:{}:*) {} ;;\n", command.name, option.name, bash_action(option));
    }
    names.emplace_back("--help");
    text += format_text("    {0}:*:-*) _lemmacert_words '{1}' ;;\n    {0}:*) {2} ;;\n",
                        command.name, joined(names), operands);
  }
  return text + format_text(
                    "    :*) _lemmacert_words '{} --help --version' ;;\n  esac\n}}\n\n"
                    "complete -F _lemmacert {}\n",
                    joined(commands), program.name);
}

constexpr std::string_view zsh_functions = R"zsh(# Written by `lemmacert completion zsh`.
_lemmacert_ids() {
  local word
  local -a paths ids
  for word in "${(@Q)line}"; do
    [[ -e ${word/#\~/$HOME} ]] && paths+=("${word/#\~/$HOME}")
  done
  ids=(${(f)"$("$program" list --ids -- "${paths[@]}" 2>/dev/null)"})
  compadd -a ids
}

_lemmacert() {
  local program=$words[1] line
)zsh";

std::string zsh_action(const Option& option) {
  switch (option.completion) {
    case Completion::file: return "_files";
    case Completion::claim_file: return "_files -g \"*.claims\"";
    case Completion::directory: return "_files -/";
    case Completion::claim_id: return "_lemmacert_ids";
    default: return option.choices.empty() ? " " : "(" + joined(option.choices) + ")";
  }
}

std::string zsh_specification(const Option& option) {
  const std::string start = option.repeats ? "*" : "";
  if (option.is_operand()) return format_text("{}:{}:{}", start, option.name, zsh_action(option));
  const std::string help = "[" + escaped(option.help, "[]:") + "]";
  if (option.is_flag()) return option.name + help;
  return format_text("{}{}={}:{}:{}", start, option.name, help, option.value, zsh_action(option));
}

std::string zsh_script(const Program& program) {
  std::string text =
      format_text("#compdef {}\n{}  local -a commands=(\n", program.name, zsh_functions);
  for (const Command& command : program.commands) {
    text += "    " + shell_word(command.name + ":" + command.summary) + "\n";
  }
  text +=
      "  )\n  ((CURRENT == 2)) && { _describe command commands; return }\n"
      "  shift words\n  ((CURRENT--))\n  case $words[1] in\n";
  for (const Command& command : program.commands) {
    text += format_text("    {}) _arguments '--help[Print the options]'", command.name);
    for (const Option& option : command.options) {
      text += " \\\n      " + shell_word(zsh_specification(option));
    }
    text += " ;;\n";
  }
  return text + format_text(
                    "  esac\n}}\n\nif [[ $funcstack[1] == _lemmacert ]]; then\n"
                    "  _lemmacert \"$@\"\nelse\n  compdef _lemmacert {}\nfi\n",
                    program.name);
}

constexpr std::string_view fish_functions = R"fish(# Written by `lemmacert completion fish`.
function __lemmacert_ids
    set -l words (commandline -opc)
    set -l paths
    for i in (seq 3 (count $words))
        contains -- $words[(math $i - 1)] --out --json --only; and continue
        test -e $words[$i]; and set -a paths $words[$i]
    end
    $words[1] list --ids -- $paths 2>/dev/null
end

function __lemmacert_is
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

)fish";

std::string fish_action(const Option& option) {
  switch (option.completion) {
    case Completion::file: return " -F";
    case Completion::claim_file: return " -f -k -a '(__fish_complete_suffix .claims)'";
    case Completion::directory: return " -f -a '(__fish_complete_directories)'";
    case Completion::claim_id: return " -f -a '(__lemmacert_ids)'";
    default: return option.choices.empty() ? " -f" : " -f -a '" + joined(option.choices) + "'";
  }
}

std::string fish_script(const Program& program) {
  const std::string complete = "complete -c " + program.name;
  std::string text = format_text("{}{} -f -l help -d 'Print the usage'\n{} -f\n", fish_functions,
                                 complete, complete);
  for (const Command& command : program.commands) {
    text += format_text("{} -n __lemmacert_is -a {} -d '{}'\n", complete, command.name,
                        escaped(command.summary, "\\'"));
    for (const Option& option : command.options) {
      text +=
          format_text("{} -n '__lemmacert_is {}'{}", complete, command.name, fish_action(option));
      if (!option.is_operand()) {
        text += format_text(" -l {}{} -d '{}'", option.name.substr(2),
                            option.is_flag() ? "" : " -r", escaped(option.help, "\\'"));
      }
      text += "\n";
    }
  }
  return text;
}

ExitStatus run_completion(const Options& options) {
  const auto script = options.operand == "bash"  ? bash_script
                      : options.operand == "zsh" ? zsh_script
                                                 : fish_script;
  std::fputs(script(lemmacert_program()).c_str(), stdout);
  return exit_expected;
}

}  // namespace

Command completion_command() {
  Option shell = required(text_option("SHELL", "", "bash, zsh or fish", &Options::operand));
  shell.choices = {"bash", "zsh", "fish"};
  return {.name = "completion",
          .summary = "Print a script for shell completion",
          .examples = {"source <(lemmacert completion bash)"},
          .options = {shell},
          .run = run_completion};
}

}  // namespace lemmacert::cli

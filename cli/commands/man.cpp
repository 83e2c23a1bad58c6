
#include <cstdio>

#include "arith/format.h"
#include "cli/help.h"

namespace lemmacert::cli {
namespace {

/// Text as roff prints it literally, where a line does not start with a full stop.
std::string roff(std::string_view text) {
  std::string result;
  for (const char c : text) {
    switch (c) {
      case '\\': result += "\\e"; break;
      case '-': result += "\\-"; break;
      case '\'': result += "\\(aq"; break;
      case '`': result += "\\(ga"; break;
      case '^': result += "\\(ha"; break;
      case '~': result += "\\(ti"; break;
      default: result += c;
    }
  }
  return result;
}

std::string entry(std::string_view term, std::string_view meaning) {
  return format_text(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
}

std::string verbatim(std::string_view lines) { return ".PP\n.EX\n" + roff(lines) + ".EE\n"; }

std::string section(const Command& command) {
  std::string text = format_text(".SS {}\n{}.\n", command.name, roff(command.summary));
  for (const Option& option : command.options) text += entry(label(option), option.help);
  std::string examples;
  for (const std::string& example : command.examples) examples += example + "\n";
  return text + verbatim(examples);
}

constexpr std::string_view description = R"(.SH DESCRIPTION
.B lemmacert
checks inequalities and identities with parameters, integrals, series, expectations and derivatives.
It proves a claim on its whole domain, with a certificate that can be replayed;
or refutes it with an exact witness;
or shows that it has no value at some point;
or says that it is undecided.
A claim file is text such as:
)";

std::string man_page(const Program& program) {
  std::string text =
      format_text(".TH LEMMACERT 1 \"\" \"lemmacert " LEMMACERT_VERSION
                  "\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\n{} \\- {}\n.SH SYNOPSIS\n.nf\n",
                  program.name, roff(program.summary));
  for (const Command& command : program.commands) {
    text += format_text("\\fB{} {}\\fR{}\n", program.name, command.name, roff(synopsis(command)));
  }
  text += format_text("\\fB{0}\\fR [COMMAND] \\-\\-help\n\\fB{0}\\fR \\-\\-version\n.fi\n",
                      program.name);
  text += std::string(description) + verbatim(sample_claim) + ".SH COMMANDS\n";
  for (const Command& command : program.commands) text += section(command);
  text += ".SH EXIT STATUS\n";
  for (std::size_t status = 0; status < exit_meanings.size(); ++status) {
    text += entry(std::to_string(status), exit_meanings[status]);
  }
  text += ".SH ENVIRONMENT\n" + entry("NO_COLOR", "If it is not empty, output has no colour.");
  return text +
         ".SH SEE ALSO\nThe tutorial and the reference of the claim language are under\n"
         ".I share/doc/lemmacert\nwhere the program is installed, and under\n.I docs\nin its "
         "source.\n";
}

}  // namespace

Command man_command() {
  return {.name = "man",
          .summary = "Print the man page",
          .examples = {"lemmacert man | man -l -"},
          .options = {},
          .run = [](const Options&) {
            std::fputs(man_page(lemmacert_program()).c_str(), stdout);
            return exit_expected;
          }};
}

}  // namespace lemmacert::cli

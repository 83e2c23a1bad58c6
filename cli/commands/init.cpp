
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "arith/format.h"
#include "cli/command.h"
#include "driver/store.h"
#include "reports/terminal.h"
#include "reports/text.h"

namespace lemmacert::cli {
namespace {

namespace fs = std::filesystem;

struct StarterFile {
  std::string_view path, text;
};

constexpr StarterFile starter_files[] = {
    {
        "claims/example.claims",
#include "embedded/starter/example.claims"
    },
    {
        ".github/workflows/lemmas.yml",
#include "embedded/starter/lemmas.yml"
    },
    {".gitignore", "lemmacert-out/\n"},
};

/// False if something of that name is already there.
bool write_new(const fs::path& path, std::string_view text) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (!error) {
    // Only the process that creates the name goes on to write to it.
    if (std::FILE* reserved = std::fopen(path.c_str(), "wx")) {
      std::fclose(reserved);
      support::write_file(path, text);
      return true;
    }
    if (errno == EEXIST) return false;
    error.assign(errno, std::generic_category());
  }
  throw support::FileError(format_text("cannot write {}: {}", path.string(), error.message()));
}

ExitStatus run_init(const Options& options) {
  const fs::path directory = options.operand;
  reports::Terminal terminal(stdout);
  for (const auto& [name, text] : starter_files) {
    const bool is_new = write_new(directory / name, text);
    terminal.write(format_text("{} {}{}\n", is_new ? "wrote" : "kept ",
                               reports::printable((directory / name).lexically_normal().string()),
                               is_new ? "" : ", which was already there"));
  }
  terminal.write("\nNext:\n");
  if (directory != ".") {
    const std::string words[] = {"cd",
                                 (options.operand.starts_with('-') ? "./" : "") + options.operand};
    terminal.write("  " + reports::shell_command(words) + "\n");
  }
  terminal.write(
      "  lemmacert certify claims --verify\n"
      "The workflow needs lemmacert's repository as the submodule tools/lemmacert.\n");
  return exit_expected;
}

}  // namespace

Command init_command() {
  Options defaults;
  defaults.operand = ".";
  return {.name = "init",
          .summary = "Write example claims and a CI workflow, replacing nothing",
          .examples = {"lemmacert init my-paper"},
          .options = {text_option("DIR", "", "The directory of your paper (default: this one)",
                                  &Options::operand, Completion::directory)},
          .defaults = defaults,
          .run = run_init};
}

}  // namespace lemmacert::cli

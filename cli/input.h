#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/options.h"
#include "language/texts.h"

namespace lemmacert::cli {

/// What a command line names: files, directories, standard input and `--claim`.
struct Input {
  language::Collection collection;
  /// Those that `--only` selects. There is at least one.
  std::vector<language::Claim> selected;
  /// The files and directories, with the copies of texts.
  std::vector<std::filesystem::path> paths;
};

/// Throws UsageError and language::InputError.
[[nodiscard]] Input load_input(const Options& options);

/// Also copies what came from standard input and `--claim` into the output directory, where
/// `verify` can read it again. Its claims are then said to be in those copies. Throws
/// support::FileError too.
[[nodiscard]] Input load_and_keep_input(const Options& options);

}  // namespace lemmacert::cli

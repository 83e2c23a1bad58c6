#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/evaluate.h"
#include "driver/run.h"
#include "properties/fuzz.h"

// What the command line and the public API share.
namespace lemmacert::driver {

enum class Job { certify, verify, fuzz };

/// The timeout of `fuzzing` is the job's, per claim. With `replay`, new certificates are replayed.
/// With no directory, no corpus of failures is kept.
[[nodiscard]] RunOptions run_options(Job job, properties::FuzzOptions fuzzing, bool replay,
                                     const std::filesystem::path& directory);

/// As select_claims. When all are selected, each `repairs` must name one of them.
[[nodiscard]] std::vector<language::Claim> select(const language::Collection& collection,
                                                  std::span<const std::string> only);

/// A test leaves no certificate, so `verify` has nothing to replay for it and nothing to miss.
[[nodiscard]] bool is_only_tested(const language::Claim& claim, const Store& store);

/// The words after the program's name that replay one claim of these paths.
[[nodiscard]] std::vector<std::string> verify_arguments(
    const language::Claim& claim, std::span<const std::filesystem::path> paths);

/// Parses and evaluates, both within the timeout.
[[nodiscard]] Evaluation evaluate(std::string_view expression,
                                  std::span<const std::filesystem::path> imports, int digits,
                                  std::chrono::duration<double> timeout);

}  // namespace lemmacert::driver

#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lemmacert/claims.h"
#include "lemmacert/results.h"

namespace lemmacert {

struct Options {
  /// Choose the samples of fuzzing and their number; 0 runs chooses by the kind of claim.
  std::uint64_t seed = 1;
  long runs = 0;
  /// Per claim. Unless given, it is that of the command of the same name.
  std::optional<std::chrono::duration<double>> timeout{};
  int threads = 0;  ///< 0 is one per core.
  /// Whether `certify` and `fuzz` also replay each new certificate in Arb.
  bool replay = false;

  /// In a run: ids or glob patterns that select claims. None selects all.
  std::vector<std::string> only{};
  /// In a run: gets each result, in order, one at a time but on any thread.
  std::function<void(const Result&)> on_result{};
  /// In a run: whether `certify` searches even where the directory has a certificate that holds.
  bool fresh = false;
};

// One claim, with no files. These throw InputError if it turns out to be malformed.

/// Searches for a proof or a counterexample.
[[nodiscard]] Result certify(const Claim& claim, const Options& options = {});
/// Replays a certificate in Arb, with no search. If it is rejected, the verdict is undecided.
[[nodiscard]] Result verify(const Claim& claim, std::string_view certificate,
                            const Options& options = {});
/// Tests the claim on random samples, each evaluated rigorously.
[[nodiscard]] Result fuzz(const Claim& claim, const Options& options = {});

// Runs, which do in an output directory what the commands do. These throw InputError and FileError
// before they start; what then goes wrong with one claim is in its result.

[[nodiscard]] Run certify(const Claims& claims, const std::filesystem::path& directory,
                          const Options& options = {});
[[nodiscard]] Run verify(const Claims& claims, const std::filesystem::path& directory,
                         const Options& options = {});
[[nodiscard]] Run fuzz(const Claims& claims, const std::filesystem::path& directory,
                       const Options& options = {});

/// Writes the reports again from all results in the directory, and gives the path of the HTML page.
std::filesystem::path write_reports(const std::filesystem::path& directory);

}  // namespace lemmacert

#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <limits>

#include "kernel/result.h"
#include "language/claim.h"

namespace lemmacert::properties {

struct FuzzOptions {
  static constexpr long until_timeout = std::numeric_limits<long>::max();

  std::uint64_t seed = 1;
  /// How many samples of the domain to judge. 0 chooses by the kind of claim.
  long runs = 0;
  /// It only cuts the sequence of samples short, and never changes it.
  std::chrono::duration<double> timeout{10};
  /// The directory in which failures are kept and from which they are tried first; empty for none.
  std::filesystem::path corpus{};
};

/// Tests the claim on random samples, each evaluated rigorously. The verdict is refuted or
/// undefined, with a certificate that the kernel has checked, or else tested or undecided.
/// Throws language::InputError for a claim that turns out to be malformed.
[[nodiscard]] kernel::ClaimResult fuzz(const language::Claim& claim,
                                       const FuzzOptions& options = {});

/// Searches for a proof or a counterexample, and fuzzes what that leaves undecided, all within the
/// timeout of the options. Only a claim that expects it is called tested.
[[nodiscard]] kernel::ClaimResult decide_or_test(const language::Claim& claim, FuzzOptions options);

}  // namespace lemmacert::properties

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lemmacert::kernel {

enum class Verdict { proved, refuted, undefined, tested, undecided };

[[nodiscard]] constexpr std::string_view name(Verdict verdict) {
  constexpr std::string_view names[] = {"proved", "refuted", "undefined", "tested", "undecided"};
  return names[static_cast<int>(verdict)];
}

/// A name and its exact value, or its range, as claim-language text.
struct NamedValue {
  std::string name;
  std::string value;
};

/// What random samples showed. A margin is about how far a sample is from failing: the difference
/// of the sides of its tightest comparison.
struct Sampling {
  std::uint64_t seed = 0;
  /// Samples at which the claim is shown to hold.
  long held = 0;
  /// Samples at which the sides of `==`, `<=` or `>=` are only shown to agree closely.
  long agreed = 0;
  /// Samples outside the assumptions, and those that could not be judged.
  long discarded = 0, unsettled = 0;
  /// Whether the time limit stopped it short of the samples that were asked for.
  bool was_cut_short = false;
  /// Over the samples that held; and about where that was.
  std::optional<double> smallest_margin;
  std::vector<NamedValue> tightest;
  /// How many margins lie in [10^k, 10^(k + 1)), by k. These two bins take all beyond them too.
  std::map<int, long> margins_by_decade;
  static constexpr int first_decade = -16, last_decade = 4;

  [[nodiscard]] long passed() const { return held + agreed; }
};

/// What is known of a claim, as plain data for reports.
struct ClaimResult {
  Verdict verdict = Verdict::undecided;
  /// proved: the method. refuted: what fails. undefined: what has no value. undecided: why.
  std::string reason;
  /// refuted, undefined: the point, in the claim's order.
  std::vector<NamedValue> witness;
  /// refuted: "left" and "right" of the comparison that fails, each as "[lo, hi]".
  std::vector<NamedValue> sides;
  /// undecided: the ranges of a region that is still open, and what to try.
  std::vector<NamedValue> open_region;
  std::string advice;
  /// Empty unless the verdict is proved, refuted or undefined.
  std::string certificate;
  /// If the claim was fuzzed.
  std::optional<Sampling> sampling{};
};

}  // namespace lemmacert::kernel

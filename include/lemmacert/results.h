#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace lemmacert {

enum class Verdict { proved, refuted, undefined, tested, undecided };

/// What became of a certificate when it was checked in Arb alone.
enum class Replay { not_run, accepted, rejected, missing, unfinished };

[[nodiscard]] std::string_view name(Verdict verdict);
[[nodiscard]] std::string_view name(Replay replay);

/// A name and its exact value, or its range, in the claim language.
struct Named {
  std::string name;
  std::string value;
};

/// What is known of one claim.
struct Result {
  std::string id;
  Verdict verdict = Verdict::undecided;
  /// Whether the verdict meets the claim's `expect`, with no error and no failed replay.
  bool as_expected = false;
  /// The method of proof, what fails, what has no value, or why there is no verdict.
  std::string reason;
  /// refuted, undefined: the point.
  std::vector<Named> witness;
  /// refuted: enclosures of the "left" and "right" side there.
  std::vector<Named> sides;
  /// undecided: a region that is still open, and what to try.
  std::vector<Named> open_region;
  std::string advice;
  /// How many samples passed, if it was fuzzed.
  long samples = 0;

  /// The certificate of a single claim is here; those of a run are in files.
  std::string certificate;
  std::filesystem::path certificate_file;
  Replay replay = Replay::not_run;
  /// The message for an internal error; in a run, also for a malformed claim or a failed write.
  std::string error;
};

/// The verdict and its reason on one line, then the witness or the advice.
std::ostream& operator<<(std::ostream& stream, const Result& result);

/// What became of several claims.
struct Run {
  /// In the order of the claims.
  std::vector<Result> results;
  /// The HTML report, beside which the other formats lie. Empty after `verify`.
  std::filesystem::path page;

  [[nodiscard]] bool as_expected() const;
};

}  // namespace lemmacert

#pragma once

#include <string>
#include <string_view>

#include "kernel/result.h"
#include "language/claim.h"

namespace lemmacert::reports {

/// What became of a claim's certificate when it was checked in Arb.
enum class Replay { not_run, accepted, rejected, missing, unfinished };

[[nodiscard]] constexpr std::string_view name(Replay replay) {
  constexpr std::string_view names[] = {"not run", "accepted", "rejected", "missing", "unfinished"};
  return names[static_cast<int>(replay)];
}

/// Whether a result that was read back from an output directory may be shown.
enum class Stored { current, not_run, stale, damaged, unreadable };

[[nodiscard]] constexpr std::string_view name(Stored stored) {
  constexpr std::string_view names[] = {"current", "not run", "stale", "damaged", "damaged"};
  return names[static_cast<int>(stored)];
}

[[nodiscard]] constexpr kernel::Verdict verdict_of(language::Expectation expectation) {
  switch (expectation) {
    case language::Expectation::refuted: return kernel::Verdict::refuted;
    case language::Expectation::undefined: return kernel::Verdict::undefined;
    case language::Expectation::tested: return kernel::Verdict::tested;
    default: return kernel::Verdict::proved;
  }
}

/// How a claim fared against what its author expected, from best to worst.
enum class Outcome { expected, undecided, failed, error };

/// One claim's part in a run, as plain data for reports.
struct Record {
  language::Claim claim;
  /// Without the certificate's text, which is in the file below.
  kernel::ClaimResult finding;
  /// The wall time of the search, or of the replay if there was no search.
  double seconds = 0;
  /// The certificate that backs the verdict, relative to the output directory; or empty.
  std::string certificate_file;
  std::string certificate_sha256;
  Replay replay = Replay::not_run;
  /// Whether the verdict comes from checking an earlier run's certificate, with no search.
  bool is_reused = false;
  /// The whole message for a malformed claim, a failed write or an internal error.
  std::string error;
  /// Unless it is `current`, the verdict is undecided and the finding holds the reason.
  Stored stored = Stored::current;

  [[nodiscard]] bool contradicts_expectation() const {
    const kernel::Verdict expected = verdict_of(claim.expect);
    if (expected == kernel::Verdict::tested && finding.verdict == kernel::Verdict::proved)
      return false;
    if (expected == kernel::Verdict::proved && finding.verdict == kernel::Verdict::tested)
      return false;
    return finding.verdict != kernel::Verdict::undecided && finding.verdict != expected;
  }

  [[nodiscard]] Outcome outcome() const {
    if (!error.empty()) return Outcome::error;
    if (stored == Stored::damaged || stored == Stored::unreadable) return Outcome::failed;
    if (contradicts_expectation() || replay == Replay::rejected || replay == Replay::missing) {
      return Outcome::failed;
    }
    const bool open = finding.verdict == kernel::Verdict::undecided || replay == Replay::unfinished;
    return open ? Outcome::undecided : Outcome::expected;
  }
};

}  // namespace lemmacert::reports

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/page.h"
#include "language/claim.h"

namespace lemmacert::bench {

struct Settings {
  /// The directory of the peers' inputs and recorded times. Empty if there is none.
  std::filesystem::path peers;
  /// Whether to take the recorded times in place of running Coq and Sollya.
  bool recorded = false;
  /// Glob patterns of the published problems or features to run, or to leave out.
  std::vector<std::string> only, skip;

  [[nodiscard]] bool selects(const std::string& name) const;
};

/// Seconds of search and check in a fresh process, of a repeat there, and of replay in Arb.
struct ProofTimes {
  double cold, warm, replay;
};

/// Throws unless the claim is proved within 30 s and its certificate replays.
[[nodiscard]] ProofTimes time_proof(const language::Claim& claim);

void published(const Settings& settings, Page& page);
void expectations(const Settings& settings, Page& page);
void sums(const Settings& settings, Page& page);
void parameters(const Settings& settings, Page& page);
void digits(const Settings& settings, Page& page);
void features(const Settings& settings, Page& page);
void start(const Settings& settings, Page& page);
void parallel(const Settings& settings, Page& page);
void papers(const Settings& settings, Page& page);

}  // namespace lemmacert::bench

#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lemmacert::bench {

/// Seconds on each tool's own clock. A tool that cannot state the problem, or fails, has none.
struct PeerTimes {
  std::optional<double> coq, ibex, sollya, arb;

  [[nodiscard]] std::optional<double> fastest() const;
};

struct Peers {
  std::map<std::string, PeerTimes> times;
  /// Where the times come from, as a sentence or two.
  std::string origin;
};

/// The times in `directory`/timings.tsv.
[[nodiscard]] Peers recorded_peers(const std::filesystem::path& directory);

/// Runs Coq Interval and Sollya on those of these problems that they are recorded to prove, from
/// coq/NAME.v and sollya/NAME.sollya. Scales IBEX's recorded times as Sollya's have changed.
[[nodiscard]] Peers measured_peers(const std::filesystem::path& directory,
                                   const std::vector<std::string>& names);

}  // namespace lemmacert::bench

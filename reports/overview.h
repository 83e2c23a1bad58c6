#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/report.h"

namespace lemmacert::reports {

/// A paper in a few lines: what fails as printed, and how its numbered results fare.
struct Overview {
  struct Mention {
    std::string name;
    const Entry* entry;
  };
  /// The results that fail and have one source.
  struct Failure {
    Mention first;
    std::vector<Mention> repairs;
  };
  struct Group {
    std::string_view status;
    std::vector<Mention> results;
  };

  std::vector<Failure> failures;
  /// Each "Lemma 2.1" and the like that the sources name, and that no failure does. It is `proved`
  /// only if that is the whole source of a claim that is proved with no `special`.
  std::vector<Group> groups;
};

[[nodiscard]] Overview overview_of(const Outline& outline, const Section& section);

}  // namespace lemmacert::reports

#pragma once

#include <map>
#include <span>
#include <string>

#include "reports/report.h"

namespace lemmacert::reports {

/// The JSON report of docs/commands.md. A stored result is such a report of one claim.
[[nodiscard]] std::string to_json(std::span<const Record> records);

/// The same, with the unchecked statements.
[[nodiscard]] std::string to_json(const Report& report);

/// What a report needs of one claim file, beside the stored results.
struct Contents {
  /// Of each record, only the claim is set, without its statement. Versions up to 0.2.0 stored only
  /// its id.
  Report report;
  /// The claim file relative to the output directory; empty if it is unknown.
  std::string path;
  /// By id, the SHA-256 of each claim's canonical text.
  std::map<std::string, std::string> statement_hashes;
};

[[nodiscard]] std::string contents_json(const Contents& contents);

}  // namespace lemmacert::reports

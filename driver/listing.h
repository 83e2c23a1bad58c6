#pragma once

#include <string>
#include <vector>

#include "driver/store.h"
#include "reports/report.h"

namespace lemmacert::driver {

/// A statement of a claim file that was run into an output directory.
struct ListedEntry {
  /// Where the claim comes from, most authoritative first.
  enum class Origin { claim_file, stored_list, obsolete };

  /// Its record holds only the claim, which has syntax only for Origin::claim_file.
  reports::Entry entry;
  Origin origin = Origin::stored_list;
  /// Of hash_statement; empty if it is unknown, as in a list of version 0.2.0.
  std::string statement_hash{};
  /// For Origin::obsolete: why the claim file does not confirm it.
  std::string reason{};
};

struct Listing {
  /// An id repeats if several files have had it.
  std::vector<ListedEntry> entries;
  std::vector<language::Claim> plots;
};

[[nodiscard]] std::string hash_statement(const language::Claim& claim);

/// The statements of every claim file that was run into `store`: as they are now if the file
/// exists, and else as they were at its last run. Throws support::FileError.
[[nodiscard]] Listing load_listing(const Store& store);

}  // namespace lemmacert::driver

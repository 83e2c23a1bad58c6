#pragma once

#include <cstdlib>
#include <string_view>

/// Whether this run is of that mutant. Only the scratch copy that tests/mutants/run makes asks.
inline bool is_mutant(std::string_view name) {
  static const char* const chosen = std::getenv("LEMMACERT_MUTANT");
  return chosen != nullptr && name == chosen;
}

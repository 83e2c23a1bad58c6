#pragma once

#include <stdexcept>
#include <string_view>

#include "reports/json.h"

// Reads back what reports/json.h writes.
namespace lemmacert::reports {

/// A stored file that this program would not have written.
struct Damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// From to_json of one record. The claim's statement is parsed again, so no claim file is needed.
[[nodiscard]] Record read_result(std::string_view text);

/// From contents_json.
[[nodiscard]] Contents read_contents(std::string_view text);

}  // namespace lemmacert::reports

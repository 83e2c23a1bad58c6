#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/model/record.h"

// Phrases that several formats share. They are plain text, which each format must escape.
namespace lemmacert::reports {

[[nodiscard]] std::string duration(double seconds);
[[nodiscard]] std::string plural(std::size_t count, std::string_view noun);

/// The verdict, or what stands in its place.
[[nodiscard]] std::string_view label(const Record& record);

/// "x = 1, y = 2", for the relation "=".
[[nodiscard]] std::string list(const std::vector<kernel::NamedValue>& values,
                               std::string_view relation);

/// What is wrong with a claim whose outcome is not the expected one, to follow its id.
[[nodiscard]] std::string complaint(const Record& record);

/// The witness, sides, samples, open region and advice, each under a heading.
[[nodiscard]] std::vector<kernel::NamedValue> evidence(const kernel::ClaimResult& finding);

}  // namespace lemmacert::reports

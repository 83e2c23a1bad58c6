#pragma once

#include <span>
#include <string>
#include <vector>

#include "language/claim.h"

namespace lemmacert::driver {

/// The claims that any of the patterns selects, in their own order; all of them if there is no
/// pattern. A pattern that is some claim's id selects that claim, and any other is a shell glob.
/// Throws language::InputError if there is no claim, or if a pattern selects none.
[[nodiscard]] std::vector<language::Claim> select_claims(std::vector<language::Claim> claims,
                                                         std::span<const std::string> patterns);

}  // namespace lemmacert::driver

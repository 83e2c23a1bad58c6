#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lemmacert::language::syntax {

/// "did you mean `...`?" with the first of the nearest candidates, or "" if none is near.
[[nodiscard]] std::string did_you_mean(std::string_view word,
                                       const std::vector<std::string_view>& candidates);

/// How to write what papers and other programs call by this name, or "".
[[nodiscard]] std::string usual_spelling(std::string_view name);

}  // namespace lemmacert::language::syntax

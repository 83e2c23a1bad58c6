#include "driver/select.h"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "arith/format.h"
#include "language/syntax/spelling.h"

namespace lemmacert::driver {
namespace {

using language::Claim;

language::InputError no_match(const std::vector<Claim>& claims, const std::string& pattern) {
  std::vector<std::string_view> ids;
  std::vector<std::string_view> supersets;
  for (const Claim& claim : claims) {
    ids.emplace_back(claim.id);
    if (claim.id.find(pattern) != std::string::npos) supersets.emplace_back(claim.id);
  }
  std::string help = language::syntax::did_you_mean(pattern, ids);
  if (!supersets.empty()) {
    help = format_text("did you mean `{}`?", std::ranges::min(supersets, {}, std::ranges::size));
  }
  if (pattern.find(',') != std::string::npos) help = "give --only once for each id";
  if (help.empty()) help = format_text("`list` shows the ids, such as `{}`", ids.front());
  return language::InputError(format_text("error: `{}` selects no claim; {}", pattern, help));
}

}  // namespace

std::vector<Claim> select_claims(std::vector<Claim> claims, std::span<const std::string> patterns) {
  if (claims.empty()) throw language::InputError("error: there is no claim in the input");
  if (patterns.empty()) return claims;

  std::vector<bool> required(claims.size());
  for (const std::string& pattern : patterns) {
    const bool exact = std::ranges::count(claims, pattern, &Claim::id) > 0;
    bool matched = false;
    for (std::size_t i = 0; i < claims.size(); ++i) {
      const std::string& id = claims[i].id;
      if (exact ? id == pattern : fnmatch(pattern.c_str(), id.c_str(), 0) == 0) {
        required[i] = matched = true;
      }
    }
    if (!matched) throw no_match(claims, pattern);
  }

  std::vector<Claim> selected;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (required[i]) selected.push_back(std::move(claims[i]));
  }
  return selected;
}

}  // namespace lemmacert::driver

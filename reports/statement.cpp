#include "reports/statement.h"

#include "language/syntax/loader.h"

namespace lemmacert::reports {

using language::ClaimSyntax;
using language::syntax::Definition;

Statement::Statement(std::string canonical_text, bool is_variant) {
  // Canonical text holds no string. So it has no import, and just the one claim named here.
  const std::size_t keyword = ("\n" + canonical_text).find("\nclaim\n");
  if (keyword == std::string::npos || canonical_text.find_first_of("\"#") != std::string::npos) {
    throw language::InputError("a statement is not in canonical form");
  }
  canonical_text.insert(keyword + std::string_view("claim").size(),
                        is_variant ? " \"stored\" variant" : " \"stored\"");
  module_ = language::syntax::Loader().load_text(canonical_text, "<statement>");
  if (!std::holds_alternative<ClaimSyntax>(module_->items.back())) {
    throw language::InputError("a statement does not end with its claim");
  }
}

std::vector<const Definition*> Statement::definitions() const {
  std::vector<const Definition*> found;
  for (const auto& item : module_->items) {
    if (const auto* definition = std::get_if<Definition>(&item)) found.push_back(definition);
  }
  return found;
}

std::shared_ptr<const ClaimSyntax> Statement::syntax() const {
  return {module_, &std::get<ClaimSyntax>(module_->items.back())};
}

}  // namespace lemmacert::reports

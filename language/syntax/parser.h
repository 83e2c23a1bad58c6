#pragma once

#include <deque>

#include "language/syntax/ast.h"

namespace lemmacert::language::syntax {

/// The imports, `let`s and claims of a file, with names not yet resolved.
[[nodiscard]] std::deque<Item> parse_items(const Source& source);

/// A source that is one expression.
[[nodiscard]] TermPtr parse_term(const Source& source);

}  // namespace lemmacert::language::syntax

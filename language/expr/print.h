#pragma once

#include <string>

#include "language/expr/expr.h"

namespace lemmacert::language {

/// Claim-language text, from which parse_expression gives back an expression with the same value
/// and domain. Its length is that of the expression written out as a tree.
[[nodiscard]] std::string to_text(const Expr& e);

/// The same, cut short with "..." past about `length` characters, in time bounded by that length.
[[nodiscard]] std::string to_short_text(const Expr& e, std::size_t length = 120);

}  // namespace lemmacert::language

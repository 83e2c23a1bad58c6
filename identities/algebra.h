#pragma once

#include <functional>
#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::identities {

/// What the caller knows of the domain, which is the set of points that results speak of.
struct AssumptionQuery {
  /// Whether a condition is known to hold at every point of the domain where it is defined.
  /// False means "not shown".
  std::function<bool(const language::Expr& condition)> holds;
  /// The symbols that take integer values only.
  std::vector<language::Expr> integers;
};

/// Whether the lowered expression e is shown to be 0 at every point of the domain where it is
/// defined.
[[nodiscard]] bool is_zero(const language::Expr& e, const AssumptionQuery& facts);

/// e with terms cancelled and collected over one denominator. At every point of the domain where
/// e is defined, the result is too and has the same value.
[[nodiscard]] language::Expr simplify(const language::Expr& e, const AssumptionQuery& facts);

/// The same as a product of integer powers of irreducible factors, and a number.
[[nodiscard]] language::Expr factor(const language::Expr& e, const AssumptionQuery& facts);

}  // namespace lemmacert::identities

#pragma once

#include "language/expr/expr.h"

namespace lemmacert::identities {

using language::Expr;

/// A formula for the partial derivative of f in the symbol x, for f without `diff` or `weighted`.
/// At each point where both f and the formula are defined, the formula gives the derivative
/// relative to the domain of f, in which the point may be isolated: see interval_domain.h. The
/// formula may be undefined where f is differentiable after all. Throws arith::Unsupported where
/// there is no rule.
[[nodiscard]] Expr derivative(const Expr& f, const Expr& x);

}  // namespace lemmacert::identities

#pragma once

#include <vector>

#include "language/expr/expr.h"

// What can be read from the form of an expression, with no algebra and no numerics.

namespace lemmacert::identities {

using language::Binder;
using language::DistributionKind;
using language::Expr;
using language::ExprMap;
using language::Kind;
using language::Op;
using language::Range;
using language::Rational;

/// The subexpressions of e that `enter` accepts and that are reached through such, each once,
/// outer ones first. Those in the bodies of binders are for reading only.
[[nodiscard]] std::vector<Expr> subexpressions(const Expr& e,
                                               const std::function<bool(const Expr&)>& enter);

/// Whether this node itself may have a kink or a jump.
[[nodiscard]] bool is_piecewise(const Expr& e);
/// Whether this node itself, which depends on the symbol x, may jump as x moves.
[[nodiscard]] bool may_jump(const Expr& e, const Expr& x);

/// Whether e has a branch, sign, rounding or power that may jump as the symbol x moves.
[[nodiscard]] bool has_jump(const Expr& e, const Expr& x);
/// Whether its form shows e continuous in the symbol x, on the set where it is defined.
[[nodiscard]] bool is_continuous_in(const Expr& e, const Expr& x);

/// Whether a range or distribution has a point for all valid values of its parameters.
[[nodiscard]] bool is_never_empty(const Expr& domain);

/// Whether a and b are ranges or laws of one kind, with ends or parameters that `same` accepts.
[[nodiscard]] bool have_one_shape(const Expr& a, const Expr& b,
                                  const std::function<bool(const Expr&, const Expr&)>& same);

/// e with subexpressions replaced, outermost first and not inside binders.
[[nodiscard]] Expr replaced(const Expr& e, ExprMap<Expr> values);

[[nodiscard]] bool has_nearby(const Expr& e);
[[nodiscard]] Expr without_nearby(const Expr& e);

}  // namespace lemmacert::identities

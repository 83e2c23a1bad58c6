#pragma once

#include <functional>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// The expression on whose sign an abs, sign, min, max or comparison turns: its operand, or its
/// first operand less its second. Null for any other node.
[[nodiscard]] Expr switch_of(const Expr& e);

/// What such a node is where its switch has the sign of `side`, which is not 0.
[[nodiscard]] Expr on_side(const Expr& e, const Expr& side);

/// e with each abs, sign, floor, ceil, min, max and branch replaced by the case that `holds` shows
/// to be taken throughout, and without the conditions of `provided`. Where e is defined the result
/// is too, with the same value.
[[nodiscard]] Expr resolve_kinks(const Expr& e, const std::function<bool(const Expr&)>& holds);

}  // namespace lemmacert::identities

#pragma once

#include <vector>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// derivative(e, x) for a component of a root.
[[nodiscard]] Expr root_derivative(const Expr& e, const Expr& x);

/// For a condition 0 <= m on a root's equations, margins without its variables that are nonnegative
/// just if it holds throughout. Empty unless m has none of them, or is affine in one bounded one.
[[nodiscard]] std::vector<Expr> margins_at_ends(const Binder& root, const Expr& condition);

}  // namespace lemmacert::identities

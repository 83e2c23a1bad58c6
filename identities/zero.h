#pragma once

#include "identities/normal_form/assumption_context.h"

// algebra.h for the rules that work inside it. Their expressions have no `nearby`.

namespace lemmacert::identities {

/// By the normal form alone, with binders as atoms.
[[nodiscard]] bool cancels(const Expr& e, const AssumptionContext& knowledge);

/// By every method. `depth` counts the case splits and binders that are open already.
[[nodiscard]] bool is_zero(const Expr& e, const AssumptionContext& knowledge, int depth);

/// The normal form with as few atoms as possible, or e if it is too large.
[[nodiscard]] Expr normalised(const Expr& e, const AssumptionContext& knowledge);

}  // namespace lemmacert::identities

#pragma once

#include "identities/calculus/linear_binder.h"

// Each function here gives an expression that is defined and equal to its input at every point of
// the domain where that is defined, or else null.

namespace lemmacert::identities {

/// For bodies made of polynomials and exponentials, and series of the like.
[[nodiscard]] Expr closed_form(const LinearBinder& s, const AssumptionContext& knowledge);
[[nodiscard]] Expr closed_series(const LinearBinder& sum, const AssumptionContext& knowledge);

}  // namespace lemmacert::identities

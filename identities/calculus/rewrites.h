#pragma once

#include "identities/normal_form/assumption_context.h"

// Rewrites of all the sums, integrals and expectations in an expression. The result is defined and
// equal to it at every point of the domain where it is defined.

namespace lemmacert::identities {

/// Writes out closed forms. Unless `with_cases`, not those that need a case distinction.
[[nodiscard]] Expr with_closed_forms(const Expr& e, const AssumptionContext& knowledge,
                                     bool with_cases);

/// Takes sums and constant factors out of bodies, where each term is shown to converge.
[[nodiscard]] Expr split_by_linearity(const Expr& e, const AssumptionContext& knowledge);

/// Writes each mean whose body is a linear function of another's through that other.
[[nodiscard]] Expr with_related_means(const Expr& e, const AssumptionContext& knowledge);

/// The outermost of them that are evaluated whenever e is.
[[nodiscard]] std::vector<Expr> evaluated_summations(const Expr& e);

}  // namespace lemmacert::identities

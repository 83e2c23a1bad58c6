#pragma once

#include <span>

#include "identities/normal_form/assumption_context.h"

// A derivative at a point needs the function to be defined on an interval that contains the point,
// possibly as an endpoint.

namespace lemmacert::identities {

struct IntervalCondition {
  Expr condition;
  /// Binders that `condition` requires to be defined on a neighbourhood, each with the form that
  /// states this. That form has the same value, so it may replace the binder.
  ExprMap<Expr> widened_binders;
};

/// `formulas` holds a function and one or more of its successive derivatives in x. At a point where
/// the last is defined and the resulting condition is true, all the others are defined on an
/// interval that has the point as an endpoint. The condition is false where no rule shows this.
[[nodiscard]] IntervalCondition derive_interval_condition(std::span<const Expr> formulas,
                                                          const Expr& x);

/// Whether f is shown to be defined for all x in a neighbourhood of each point of `context` at
/// which f and derivative(f, x) are defined.
[[nodiscard]] bool is_domain_open(const Expr& f, const Expr& x, const AssumptionContext& context);

}  // namespace lemmacert::identities

#pragma once

#include "identities/series/expander.h"

namespace lemmacert::identities::series {

/// The model of the function e of one operand, which is unbounded as u goes to 0.
[[nodiscard]] Model expand_at_infinity(Expander& expand, const Expr& e);

/// The model of normal_quantile(p), where p tends to 0.
[[nodiscard]] Model expand_small_quantile(Expander& expand, const Expr& p);

}  // namespace lemmacert::identities::series

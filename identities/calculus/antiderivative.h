#pragma once

#include "identities/calculus/closed_form.h"

namespace lemmacert::identities {

/// A guess at F with dF/dz = f, as a sum of terms, or null. It is to be checked.
[[nodiscard]] Expr guess_antiderivative(const Expr& f, const Expr& z,
                                        const AssumptionContext& inside);

/// The value of an integral over an open range, wherever it is defined, through a checked
/// antiderivative; or null.
[[nodiscard]] Expr by_antiderivative(const LinearBinder& integral,
                                     const AssumptionContext& knowledge);

}  // namespace lemmacert::identities

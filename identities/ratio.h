#pragma once

#include <functional>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// A sum over the divisor of one of its terms, with terms collected that have the same varying
/// factors: 3 - x (a - b)/(a + b) becomes ((3 - x) a + (3 + x) b)/(a + b), whose sign may be
/// evident. It is defined and equal wherever the sum is defined. Null if that term has no varying
/// divisor, or the result is too long.
[[nodiscard]] Expr as_ratio(const Expr& sum, const Expr& term,
                            const std::function<bool(const Expr&)>& varies);

}  // namespace lemmacert::identities

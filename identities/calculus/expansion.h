#pragma once

#include <optional>
#include <vector>

#include "identities/normal_form/assumption_context.h"

namespace lemmacert::identities {

/// coefficient * z^power * base^z * exp(linear z + quadratic z^2) * the other factors.
/// Only those depend on z.
struct BodyTerm {
  Expr coefficient = 1;
  long power = 0;
  Expr base = 1;
  Expr linear = 0;
  Expr quadratic = 0;
  std::vector<Expr> others;
};

/// A body multiplied out in z, unless that is too long. Each term is defined wherever the body is.
/// `base` is 1 unless z is known to be a nonnegative integer.
[[nodiscard]] std::optional<std::vector<BodyTerm>> expansion(const Expr& body, const Expr& z,
                                                             const AssumptionContext& inside);

/// The term without its power of z.
[[nodiscard]] Expr cofactor(const BodyTerm& term, const Expr& z);

}  // namespace lemmacert::identities

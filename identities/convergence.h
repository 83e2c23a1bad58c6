#pragma once

#include <optional>
#include <vector>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// What a sum, integral or expectation asks of the symbols outside it.
struct Convergence {
  /// The parts of its body that are free of its variable. They must be defined.
  std::vector<Expr> parameters;
  /// Comparisons among those parts that the argument assumed. They suffice but may not be needed.
  std::vector<Expr> assumptions;
};

/// Shows from its form that the body of a sum, integral or expectation is defined on the whole
/// range and converges absolutely, for every valid choice of the law's parameters or the finite
/// ends, and uniformly while those and the parts in the result stay bounded.
[[nodiscard]] std::optional<Convergence> convergence(const Expr& binder);

}  // namespace lemmacert::identities

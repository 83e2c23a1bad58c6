#pragma once

#include "identities/algebra.h"

namespace lemmacert::identities {

/// e with values of gamma written through others in it, by the formulas of reflection and of
/// duplication. At every point of the domain where e is defined, the result is too and is equal.
[[nodiscard]] language::Expr with_gamma_relations(const language::Expr& e,
                                                  const AssumptionQuery& facts);

}  // namespace lemmacert::identities

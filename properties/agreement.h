#pragma once

#include "language/expr/expr.h"

namespace lemmacert::properties {

/// Sides agree if they differ by at most 10^-this times 1 plus their sizes.
constexpr int agreement_digits = 9;

/// The condition with each `==` and `<=` also true where its sides agree. No enclosure shows two
/// sides equal, so that is the most that a sample of an identity can show. `<` and `!=` stay as
/// they are, since equal sides would break them.
[[nodiscard]] language::Expr up_to_agreement(const language::Expr& condition);

}  // namespace lemmacert::properties

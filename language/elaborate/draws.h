#pragma once

#include "language/elaborate/elaborator.h"

namespace lemmacert::language::elaborate {

/// The most joint outcomes of the finite draws of one expectation.
constexpr long max_outcomes = 1L << 32;
/// Up to this many are written out, which is what exact algebra needs.
constexpr long max_written_outcomes = 1L << 16;

/// E[...] or P[...], one scalar draw after another. Finite laws become weighted sums: written
/// out if the outcomes are few, and else one `sum` inside another, for the kernel to enumerate.
[[nodiscard]] Expr expectation(Elaborator& elaborator, const Term& term);

}  // namespace lemmacert::language::elaborate

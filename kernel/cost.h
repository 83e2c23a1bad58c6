#pragma once

#include "arith/tape/tape.h"
#include "language/expr/expr.h"

// Estimates for sharing out work. They never depend on a clock, and no verdict rests on them.

namespace lemmacert::kernel {

/// How deeply the binders in e are nested.
[[nodiscard]] int nesting_of(const language::Expr& e);

/// About how many fast interval operations one lane of the tape takes, if it holds jets of this
/// order.
[[nodiscard]] double cost_of(const arith::Tape& tape, int nesting, int order);

}  // namespace lemmacert::kernel

#pragma once

#include <span>

#include "arith/tape/tape.h"
#include "language/expr/expr.h"

namespace lemmacert::kernel {

using language::Expr;

/// The tape that computes lowered expressions from these symbols. A condition comes out as 1 or
/// 0. Throws arith::Unsupported for a construct that has no enclosure.
[[nodiscard]] arith::Tape compile(std::span<const Expr> outputs, std::span<const Expr> inputs);

}  // namespace lemmacert::kernel

#pragma once

#include "language/expr/expr.h"

namespace lemmacert::kernel {

/// Whether a sum, integral or expectation with no free symbols is shown to have no value,
/// by a lower bound on the size of its terms, towards an end of its range or a point inside it,
/// that is not integrable. False means "not shown", and is the answer for any other expression. It
/// computes in ArbInterval.
[[nodiscard]] bool diverges(const language::Expr& binder);

}  // namespace lemmacert::kernel

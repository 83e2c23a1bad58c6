#pragma once

#include "language/expr/expr.h"

namespace lemmacert::identities {

/// The form that rules work on: without `diff` and `weighted`. Wherever the result is defined, e
/// is too and has the same value. The converse may fail, so it never shows e undefined.
[[nodiscard]] language::Expr lower(const language::Expr& e);

}  // namespace lemmacert::identities

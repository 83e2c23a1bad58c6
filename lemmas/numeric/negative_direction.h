#pragma once

#include <optional>
#include <span>
#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::lemmas {

/// A vector of small integers, mostly 0 if it can be, at which the form of a square matrix of
/// constants seems to be negative, or with `allow_zero` not positive. The entries are by rows.
[[nodiscard]] std::optional<std::vector<arith::Rational>> negative_direction(
    std::span<const language::Expr> entries, bool allow_zero);

}  // namespace lemmacert::lemmas

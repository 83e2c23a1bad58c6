#pragma once

#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::lemmas {

/// The constant parts of e that are not rational, such as pi or sqrt(5).
[[nodiscard]] std::vector<language::Expr> constants_in(const language::Expr& e);

/// Exact numbers near x, the plainer ones first: rationals, rational multiples of pi and of these
/// constants, quadratic irrationals, exponentials and logarithms of rationals. The nearer a number
/// is, the more complicated it may be.
[[nodiscard]] std::vector<language::Expr> exact_values_near(
    double x, const std::vector<language::Expr>& constants);

}  // namespace lemmacert::lemmas

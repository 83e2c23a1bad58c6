#pragma once

#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::kernel {

using language::Expr;

/// factor(x) * core(offset + slope * x), where the factor is a polynomial.
struct NormalTerm {
  Expr factor;
  Expr core;  ///< In the symbol u.
  Expr offset, slope;
};

/// Writes a body in x as a sum of terms whose cores have as few parameters as can be arranged.
/// The body is defined wherever all the parts of the terms are.
[[nodiscard]] std::vector<NormalTerm> normal_terms(const Expr& body, const Expr& x, const Expr& u);

/// The coefficients of a term's factor, or of any polynomial so written, lowest first.
[[nodiscard]] std::vector<Expr> factor_coefficients(const Expr& factor, const Expr& x);

}  // namespace lemmacert::kernel

#pragma once

#include "language/expr/expr.h"

namespace lemmacert::oracle {

using language::Expr;
using language::Rational;

/// A constant for each free symbol.
using Point = language::ExprMap<Expr>;

/// What the reference makes of an expression at a point. A condition has the value 1 or 0.
struct Reading {
  enum class Status { known, undefined, unsure };

  Status status = Status::unsure;
  Rational value;
  /// A generous estimate, not a bound. It is 0 if nothing was rounded.
  Rational error;

  [[nodiscard]] bool is_known() const { return status == Status::known; }
  [[nodiscard]] bool is_undefined() const { return status == Status::undefined; }
  [[nodiscard]] bool is_true() const { return is_known() && !value.is_zero(); }
  [[nodiscard]] bool is_false() const { return is_known() && value.is_zero(); }
};

/// Evaluates e straight from the language's definitions, in floating point of 100 digits with
/// integrals to about 14. It shares no arithmetic and no rule with the product. It is unsure where
/// rounding could decide a comparison or a domain, and of the constructs that it does not cover.
/// It takes the equation of a root to be monotone, and the body of an extremum convex or concave.
[[nodiscard]] Reading reference(const Expr& e, const Point& point = {});

}  // namespace lemmacert::oracle

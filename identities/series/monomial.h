#pragma once

#include <array>
#include <vector>

#include "identities/series/context.h"

namespace lemmacert::identities::series {

struct Rate;

/// The positive function x^a log(x)^b loglog(x)^c exp(sum of rates) of x = 1/u.
struct Monomial {
  /// a, b and c, which may depend on parameters.
  std::array<Expr, 3> exponents;
  /// The fastest first.
  std::vector<Rate> rates;

  Monomial();
  /// u^p.
  static Monomial power_of_u(const Rational& p);
  /// x, log(x) or loglog(x), for level 0, 1 or 2.
  static Monomial base(std::size_t level);

  [[nodiscard]] bool is_one() const;
  [[nodiscard]] Expr expr(const Expr& u) const;
};

/// coefficient * growth, where growth outgrows log(x).
struct Rate {
  Monomial growth;
  Expr coefficient;
};

[[nodiscard]] Monomial product(Context& context, const Monomial& a, const Monomial& b);
[[nodiscard]] Monomial quotient(Context& context, const Monomial& a, const Monomial& b);
[[nodiscard]] Monomial power(Context& context, const Monomial& m, const Expr& exponent);

/// 0 if a and b are one function; else 1 if a is the larger near u = 0, and -1 if b is. Only the
/// answer 0 is relied on, since `range_of` checks for itself. Throws OpenOrder if it
/// depends on the parameters.
[[nodiscard]] int compare(Context& context, const Monomial& a, const Monomial& b = {});

/// The value of a bounded monomial, as an expression in slack. Throws arith::Unsupported if it is
/// not shown bounded.
[[nodiscard]] Expr range_of(Context& context, const Monomial& m);

/// Requires that m tend to 0.
void require_vanishing(Context& context, const Monomial& m);

/// x, log(x) or loglog(x) at u = width, where each is least.
[[nodiscard]] Expr least_base(const Context& context, std::size_t level);

}  // namespace lemmacert::identities::series

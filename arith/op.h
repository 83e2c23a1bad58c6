#pragma once

#include <cstdint>
#include <string_view>

namespace lemmacert::arith {

// clang-format off
// The one table of primitive operations: X(name, number of operands).
// Real functions of one variable.
#define LEMMACERT_FUNCTIONS(X)                                                                    \
  X(sqr, 1) X(sqrt, 1) X(exp, 1) X(expm1, 1) X(log, 1) X(log1p, 1) X(log2, 1) X(xlogx, 1)         \
  X(sin, 1) X(cos, 1) X(tan, 1) X(asin, 1) X(acos, 1) X(atan, 1) X(sinh, 1) X(cosh, 1) X(tanh, 1) \
  X(sech, 1) X(asinh, 1) X(acosh, 1) X(atanh, 1) X(erf, 1) X(erfc, 1) X(erfcx, 1) X(erfinv, 1)    \
  X(normal_pdf, 1) X(normal_cdf, 1) X(normal_quantile, 1) X(gamma, 1) X(rgamma, 1) X(lgamma, 1)   \
  X(digamma, 1) X(abs, 1) X(sign, 1) X(floor, 1) X(ceil, 1) X(nearby, 1)
#define LEMMACERT_OPS(X)                                                                        \
  LEMMACERT_FUNCTIONS(X) X(neg, 1) X(powi, 1) X(polygamma, 1) X(add, 2) X(sub, 2) X(mul, 2)     \
  X(div, 2) X(pow, 2) X(min, 2) X(max, 2) X(less, 2) X(less_equal, 2) X(equal, 2) X(select, 3)  \
  X(require, 2) X(hull, 2) X(meet, 2) X(lower, 1) X(upper, 1) X(smooth_only, 1) X(slope, 1)
// clang-format on

/// Those that are not evident:
///   erfcx(x)          exp(x^2) erfc(x)
///   rgamma(x)         1/gamma(x), which is 0 at the poles
///   lgamma(x)         log(gamma(x)), for x > 0
///   nearby(x)         x, with an enclosure widened to hold a neighbourhood of it
///   powi, polygamma   x^n and the n-th derivative of digamma, for the integer n of the instruction
///   pow(x, y)         defined for x > 0; for x = 0 and y >= 0; for x < 0 and integer y. 0^0 is 1
///   less, less_equal, equal
///                     1 if true, else 0; so [0, 1] where both may happen
///   select(c, a, b)   a where c is 1, b where c is 0; only the branch taken need be defined
///   require(c, a)     a, defined only where c is defined and 1.
///                     If c surely is, a's regularity stays
/// These act on enclosures, and are not functions of real numbers:
///   hull(a, b)        the least interval around both, with the lesser regularity
///   meet(a, b)        the intersection of two enclosures of one quantity, with a's regularity.
///                     If they are disjoint it is a
///   lower(a), upper(a)  that end as a point; a itself if that end is infinite
///   smooth_only(a)    a if it is smooth, else the unknown enclosure
///   slope(a)          the slopes of abs on a: 1 or -1, or if a holds 0 then [-1, 1],
///                     at most `defined`
enum class Op : std::uint8_t {
#define LEMMACERT_X(name, operands) name,
  LEMMACERT_OPS(LEMMACERT_X)
#undef LEMMACERT_X
};

constexpr int arity(Op op) {
  constexpr int table[] = {
#define LEMMACERT_X(name, operands) operands,
      LEMMACERT_OPS(LEMMACERT_X)
#undef LEMMACERT_X
  };
  return table[static_cast<int>(op)];
}

constexpr std::string_view name(Op op) {
  constexpr std::string_view table[] = {
#define LEMMACERT_X(name, operands) #name,
      LEMMACERT_OPS(LEMMACERT_X)
#undef LEMMACERT_X
  };
  return table[static_cast<int>(op)];
}

}  // namespace lemmacert::arith

// The gamma family and xlogx on ArbInterval: functions that are convex, or monotone, between poles.

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>

#include "arith/interval/arb_functions.h"
#include "arith/interval/scoped_arb.h"

namespace lemmacert::arith::precise {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();

/// Up to here the poles, and their neighbours, are doubles.
constexpr double leftmost = -0x1p52;

/// Encloses a function at an end of an interval; at a pole or at infinity, its limit.
using AtEnd = std::function<ArbInterval(const arf_struct*)>;

ArbInterval ends(const AtEnd& f, const ArbInterval& x) {
  return x.is_point() ? f(x.exact_lo()) : hull(f(x.exact_lo()), f(x.exact_hi()));
}

ArbInterval plain(const ArbInterval& x) { return x.with_regularity(Regularity::smooth); }

// The range on x of a convex f whose least value is taken in `window`. The greatest value is at an
// end. The least is at an end or in the window, where f is above each of its tangents.
ArbInterval convex(const AtEnd& f, const AtEnd& derivative, const ArbInterval& x,
                   const ArbInterval& window) {
  ArbInterval at_ends = ends(f, x);
  if (x.is_point() || equal(x, window).is_zero()) return at_ends;
  ArbInterval rest = meet(plain(window), x);
  if (derivative(rest.exact_lo()).is_positive() || derivative(rest.exact_hi()).is_negative()) {
    return at_ends;
  }
  for (int step = 0;; ++step) {
    const ArbInterval t = rest.midpoint();
    const ArbInterval rate = derivative(t.exact_lo());
    if (!rate.is_finite()) return ArbInterval::unknown();
    const bool decided = rate.is_positive() || rate.is_negative();
    if (!decided || step == 28 || rest.log2_width() < -28) {
      const ArbInterval tangent = f(t.exact_lo()) + rate * (rest - t);
      return ArbInterval::from_ends(min(tangent, at_ends).exact_lo(), at_ends.exact_hi());
    }
    rest = hull(t, rate.is_positive() ? lower(rest) : upper(rest));
  }
}

bool is_pole(const arf_struct* x) { return arf_sgn(x) <= 0 && arf_is_int(x); }

bool touches_pole(const ArbInterval& x) {
  return !x.is_positive() && (!x.is_negative() || holds_integer(x));
}

/// The closed stretch between two neighbouring poles of gamma, or from 0 up.
struct Cell {
  ArbInterval turning;  ///< Where |gamma| is least.
  bool negative;        ///< The sign of gamma.
};

// Digamma's positive root is 1.46163214496836234...
Cell positive_cell() { return {ArbInterval::between(1.461632144968362, 1.461632144968363), false}; }

std::optional<Cell> cell_of(const ArbInterval& x) {
  if (x.is_point() && is_pole(x.exact_lo())) return std::nullopt;
  if (x.is_nonnegative()) return positive_cell();
  if (arf_cmp_d(x.exact_lo(), leftmost) < 0) return std::nullopt;
  const auto left = static_cast<double>(arf_get_si(x.exact_lo(), ARF_RND_FLOOR));
  const ArbInterval span = ArbInterval::between(left, left + 1);
  if (!span.contains(x)) return std::nullopt;
  return Cell{span, is_odd(lower(span))};
}

ArbInterval digamma_at(const arf_struct* x) { return value_at(arb_digamma, x); }

ArbInterval gamma_size_at(const arf_struct* x) {
  if (is_pole(x) || arf_is_inf(x)) return ArbInterval::point(inf);
  if (arf_cmp_2exp_si(x, exponential_reach / 2) <= 0) return plain(abs(value_at(arb_gamma, x)));
  ScopedArf edge;
  arf_set_si_2exp_si(edge, 1, exponential_reach / 2);
  return hull(value_at(arb_gamma, edge), ArbInterval::point(inf));
}

// In a cell log |gamma| is convex, since trigamma is a sum of squares. So |gamma| is convex too.
ArbInterval gamma_in(const Cell& cell, const ArbInterval& x) {
  const auto rate = [](const arf_struct* t) {
    return is_pole(t) ? ArbInterval::unknown() : gamma_size_at(t) * digamma_at(t);
  };
  const ArbInterval size =
      meet(convex(gamma_size_at, rate, x, cell.turning), ArbInterval::between(0, inf));
  return plain(cell.negative ? -size : size);
}

// The Hurwitz zeta function: the sum of (x + k)^-s over k >= 0, for an integer s >= 2.
ArbInterval hurwitz_at(long s, const arf_struct* x) {
  if (arf_is_inf(x)) return 0;
  if (arf_cmp_2exp_si(x, working_precision() + 16) > 0) {
    // The sum is between its integral and that plus its first term.
    const ArbInterval point = ArbInterval::from_ends(x, x);
    const auto exponent = static_cast<int>(s);
    return powi(point, 1 - exponent) / (exponent - 1) +
           hull(ArbInterval(0), powi(point, -exponent));
  }
  if (arf_sgn(x) < 0) {
    // Arb's function is for x > 0, so the terms before that are summed one by one.
    ArbInterval point = ArbInterval::from_ends(x, x), total;
    const PrecisionScope guard(working_precision() + arf_bits(x) + 32);
    for (; point.is_negative(); point += 1) total += powi(point, static_cast<int>(-s));
    if (!point.is_positive()) return ArbInterval::unknown();
    return total + hull(hurwitz_at(s, point.exact_lo()), hurwitz_at(s, point.exact_hi()));
  }
  ScopedArb order, point, value;
  arb_set_si(order, s);
  arb_set_arf(point, x);
  // Arb aims at an absolute error, and the value is near x^(1 - s).
  const long size = std::max(0L, arf_abs_bound_lt_2exp_si(x));
  arb_hurwitz_zeta(value, order, point, working_precision() + 24 + std::min(size * s, 2048L));
  return ArbInterval::from_ball(value);
}

// For n >= 1, polygamma is (-1)^(n+1) n! times this sum. In a cell the sum is convex and positive
// for even s, and falls for odd s. From 0 up it falls to 0.
ArbInterval hurwitz_in(const Cell& cell, long s, const ArbInterval& x) {
  const auto f = [&](const arf_struct* t) {
    if (!is_pole(t)) return hurwitz_at(s, t);
    return ArbInterval::point(s % 2 == 0 || arf_equal(t, x.exact_lo()) ? inf : -inf);
  };
  if (s % 2 == 1 && !x.is_nonnegative()) return ends(f, x);
  const auto rate = [&](const arf_struct* t) {
    return static_cast<int>(-s) * hurwitz_at(s + 1, t);
  };
  return meet(x.is_nonnegative() ? ends(f, x) : convex(f, rate, x, cell.turning),
              ArbInterval::between(0, inf));
}

ArbInterval smooth_unless_pole(const ArbInterval& x, const ArbInterval& result) {
  return result.with_regularity(touches_pole(x) ? Regularity::unknown : Regularity::smooth);
}

}  // namespace

ArbInterval xlogx_of(const ArbInterval& x) {
  if (x.is_negative()) return ArbInterval::unknown();
  const auto f = [](const arf_struct* t) {
    if (arf_is_special(t)) return ArbInterval::from_ends(t, t);
    return ArbInterval::from_ends(t, t) * value_at(arb_log, t);
  };
  const auto rate = [](const arf_struct* t) { return value_at(arb_log, t) + 1; };
  const ArbInterval near_inverse_e = ArbInterval::between(0.367879441171442, 0.367879441171443);
  const Regularity at_edge = x.is_nonnegative() ? Regularity::continuous : Regularity::unknown;
  return convex(f, rate, meet(x, ArbInterval::between(0, inf)), near_inverse_e)
      .with_regularity(x.is_positive() ? Regularity::smooth : at_edge);
}

ArbInterval gamma_of(const ArbInterval& x) {
  const std::optional<Cell> cell = cell_of(x);
  return smooth_unless_pole(x, cell ? gamma_in(*cell, x) : ArbInterval::unknown());
}

ArbInterval rgamma_of(const ArbInterval& x) {
  if (x.is_point() && is_pole(x.exact_lo())) return 0;
  if (const std::optional<Cell> cell = cell_of(x)) return plain(1 / gamma_in(*cell, x));
  if (arf_cmp_d(x.exact_lo(), leftmost) < 0) return plain(ArbInterval::unknown());
  if (!x.is_nonpositive()) {
    return hull(rgamma_of(min(x, ArbInterval(0))), rgamma_of(max(x, ArbInterval(0))));
  }
  const ArbInterval pole = ArbInterval::point(floor(x).lo() + 1);
  if (arf_cmp_d(x.exact_hi(), pole.lo() + 8) <= 0) {
    return hull(rgamma_of(min(x, pole)), rgamma_of(max(x, pole)));
  }
  // By reflection, 1 / gamma(x) is sin(pi x) gamma(1 - x) / pi.
  return plain((gamma_of(1 - x) / ArbInterval::pi()).symmetric());
}

ArbInterval lgamma_of(const ArbInterval& x) {
  if (x.is_nonpositive()) return ArbInterval::unknown();
  const auto f = [](const arf_struct* t) {
    return arf_is_special(t) ? ArbInterval::point(inf) : value_at(arb_lgamma, t);
  };
  const ArbInterval inside = meet(x, ArbInterval::between(0, inf));
  return smooth_unless_pole(x, convex(f, digamma_at, inside, positive_cell().turning));
}

ArbInterval polygamma_of(const ArbInterval& x, int n) {
  const std::optional<Cell> cell = cell_of(x);
  if (n < 0) return ArbInterval::unknown();
  // Arb's time grows with the order, and for n >= 1 with the number of poles passed.
  constexpr int limit = 4096;
  if (!cell || n > limit || (n > 0 && arf_cmp_si(x.exact_lo(), -limit) < 0)) {
    return smooth_unless_pole(x, ArbInterval::unknown());
  }
  if (n == 0) {
    const auto f = [&](const arf_struct* t) {
      if (!is_pole(t) && arf_is_finite(t)) return digamma_at(t);
      return ArbInterval::point(arf_equal(t, x.exact_lo()) ? -inf : inf);
    };
    return smooth_unless_pole(x, ends(f, x));
  }
  const ArbInterval size = ArbInterval(Rational::factorial(n)) * hurwitz_in(*cell, n + 1L, x);
  return smooth_unless_pole(x, n % 2 == 1 ? size : -size);
}

}  // namespace lemmacert::arith::precise

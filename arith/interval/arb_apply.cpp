// Every Op on ArbInterval. The algebraic and piecewise ones are here.

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "arith/interruptible.h"
#include "arith/interval/arb_functions.h"
#include "arith/interval/scoped_arb.h"

namespace lemmacert::arith {
namespace precise {

bool holds_integer(const ArbInterval& x) {
  ScopedArf first;
  arf_ceil(first, x.exact_lo());
  return arf_cmp(first, x.exact_hi()) <= 0;
}

bool is_odd(const ArbInterval& integer) { return arf_is_int_2exp_si(integer.exact_lo(), 1) == 0; }

}  // namespace precise
namespace {

using enum Regularity;

constexpr double infinity = std::numeric_limits<double>::infinity();

ArbInterval at_most(Regularity cap, ArbInterval x) {
  const Regularity regularity = std::min(cap, x.regularity());
  return std::move(x).with_regularity(regularity);
}

Regularity smooth_if(bool condition, Regularity otherwise) {
  return condition ? smooth : otherwise;
}

bool avoids_zero(const ArbInterval& x) { return x.is_positive() || x.is_negative(); }
bool is_one(const ArbInterval& x) { return arf_is_one(x.exact_lo()) && arf_is_one(x.exact_hi()); }
bool is_below(const ArbInterval& a, const ArbInterval& b) {
  return arf_cmp(a.exact_hi(), b.exact_lo()) < 0;
}
bool are_apart(const ArbInterval& a, const ArbInterval& b) {
  return is_below(a, b) || is_below(b, a);
}

const arf_struct* least(const arf_struct* a, const arf_struct* b) {
  return arf_cmp(a, b) <= 0 ? a : b;
}
const arf_struct* greatest(const arf_struct* a, const arf_struct* b) {
  return arf_cmp(a, b) >= 0 ? a : b;
}

ArbInterval abs_of(const ArbInterval& x) {
  if (x.is_nonnegative() || x.is_nonpositive()) {
    return (x.is_nonnegative() ? x : -x).with_regularity(smooth_if(avoids_zero(x), continuous));
  }
  return ArbInterval::from_ends(ScopedArf(), x.symmetric().exact_hi(), continuous);
}

ArbInterval sqr_of(const ArbInterval& x) {
  if (x.is_nonnegative() || x.is_nonpositive()) return x * x;
  const ArbInterval size = abs_of(x).with_regularity(smooth);
  return size * size;
}

ArbInterval sqrt_of(const ArbInterval& x) {
  if (x.is_negative()) return ArbInterval::unknown();
  ScopedArf lo, hi;
  if (x.is_positive()) arf_sqrt(lo, x.exact_lo(), working_precision(), ARF_RND_FLOOR);
  arf_sqrt(hi, x.exact_hi(), working_precision(), ARF_RND_CEIL);
  const Regularity at_edge = x.is_nonnegative() ? continuous : unknown;
  return ArbInterval::from_ends(lo, hi, smooth_if(x.is_positive(), at_edge));
}

// x^n for n >= 1, every product rounded toward zero or every one away from it.
void raise_end(arf_struct* result, const arf_struct* x, unsigned long n, bool away_from_zero) {
  if (n == 1) return arf_set(result, x);
  const arf_rnd_t mode = away_from_zero ? ARF_RND_UP : ARF_RND_DOWN;
  raise_end(result, x, n / 2, away_from_zero);
  arf_mul(result, result, result, working_precision() + 40, mode);
  if (n % 2 == 1) arf_mul(result, result, x, working_precision() + 40, mode);
}

ArbInterval powi_of(const ArbInterval& x, long n) {
  if (n == 0) return 1;
  const ArbInterval base = n % 2 == 0 ? abs_of(x) : x;
  ScopedArf lo, hi;
  raise_end(lo, base.exact_lo(), std::labs(n), !base.is_nonnegative());
  raise_end(hi, base.exact_hi(), std::labs(n), !base.is_nonpositive());
  const ArbInterval power = ArbInterval::from_ends(lo, hi);
  return n > 0 ? power.rounded() : 1 / power;
}

// x^y for x >= 0. It jumps at 0^0, and has no value at 0^y for y < 0.
ArbInterval power_of_nonnegative(const ArbInterval& x, const ArbInterval& y) {
  const Regularity at_zero = y.is_positive() ? continuous : y.is_nonnegative() ? defined : unknown;
  if (x.is_zero()) {
    return y.is_negative() ? ArbInterval::unknown()
                           : ArbInterval::between(0, y.is_positive() ? 0 : 1, at_zero);
  }
  if (y.is_point() && arf_cmp_2exp_si(y.exact_lo(), -1) == 0) return sqrt_of(x);
  const auto with_guard_bits = [&] {
    const PrecisionScope guard(working_precision() + 32);
    return exp(y * log(x));
  };
  return with_guard_bits().rounded().with_regularity(smooth_if(x.is_positive(), at_zero));
}

ArbInterval pow_of(const ArbInterval& x, const ArbInterval& y) {
  const bool integer = y.is_point() && arf_is_int(y.exact_lo());
  if (integer && arf_cmpabs_2exp_si(y.exact_lo(), 31) < 0) {
    return powi_of(x, arf_get_si(y.exact_lo(), ARF_RND_DOWN));
  }
  if (x.is_nonnegative()) return power_of_nonnegative(x, y);

  const ArbInterval half_line = ArbInterval::between(0, infinity);
  ArbInterval result = power_of_nonnegative(meet(-x, half_line), y);
  if (!integer) {
    if (!precise::holds_integer(y)) {
      if (x.is_negative()) return ArbInterval::unknown();
      return power_of_nonnegative(meet(x, half_line), y).with_regularity(unknown);
    }
    result = result.symmetric().with_regularity(unknown);
  } else if (precise::is_odd(y)) {
    result = -result;
  }
  return x.is_negative() ? result : hull(result, power_of_nonnegative(meet(x, half_line), y));
}

ArbInterval floor_of(const ArbInterval& x) {
  ScopedArf lo, hi;
  arf_floor(lo, x.exact_lo());
  arf_floor(hi, x.exact_hi());
  return ArbInterval::from_ends(lo, hi, smooth_if(!precise::holds_integer(x), defined));
}

// The next number below, at the working precision.
void step_down(arf_struct* result, const arf_struct* x) {
  ScopedArf step;
  arf_abs(step, x);
  if (arf_is_special(x)) arf_one(step);
  arf_mul_2exp_si(step, step, arf_is_zero(x) ? -20 * working_precision() : -working_precision());
  arf_sub(result, x, step, working_precision(), ARF_RND_FLOOR);
}

ArbInterval nearby_of(const ArbInterval& x) {
  ScopedArf lo, hi;
  step_down(lo, x.exact_lo());
  step_down(hi, (-x).exact_lo());
  arf_neg(hi, hi);
  return ArbInterval::from_ends(lo, hi);
}

ArbInterval compare(Op op, const ArbInterval& a, const ArbInterval& b) {
  if (is_below(a, b)) return op == Op::equal ? 0 : 1;
  if (is_below(b, a)) return 0;
  const bool at_most_b = arf_equal(a.exact_hi(), b.exact_lo()) != 0;
  const bool at_least_b = arf_equal(a.exact_lo(), b.exact_hi()) != 0;
  const bool always = op != Op::less && at_most_b && (op == Op::less_equal || at_least_b);
  const bool never = op == Op::less && at_least_b;
  return ArbInterval::between(always ? 1 : 0, never ? 0 : 1, defined);
}

ArbInterval end_of(const ArbInterval& x, const arf_struct* end) {
  return arf_is_finite(end) ? ArbInterval::from_ends(end, end) : x;
}

ArbInterval special(Op op, const ArbInterval& x, int n) {
  switch (op) {
    case Op::xlogx: return precise::xlogx_of(x);
    case Op::gamma: return precise::gamma_of(x);
    case Op::rgamma: return precise::rgamma_of(x);
    case Op::lgamma: return precise::lgamma_of(x);
    case Op::digamma: return precise::polygamma_of(x, 0);
    case Op::polygamma: return precise::polygamma_of(x, n);
    default: return precise::transcendental(op, x);
  }
}

// With many digits, one call of Arb can take minutes.
ArbInterval special_in_time(Op op, const ArbInterval& x, int n) {
  constexpr long slow_precision = 8192;
  if (working_precision() < slow_precision) return special(op, x, n);
  return interruptibly([op, x, n] { return special(op, x, n); });
}

// The result, with the regularity of the operation itself.
ArbInterval unary(Op op, const ArbInterval& x, int n) {
  switch (op) {
    case Op::sqr: return sqr_of(x);
    case Op::sqrt: return sqrt_of(x);
    case Op::powi: return powi_of(x, n);
    case Op::abs: return abs_of(x);
    case Op::floor: return floor_of(x);
    case Op::ceil: return -floor_of(-x);
    case Op::nearby: return nearby_of(x);
    case Op::sign:
      return ArbInterval::between(arf_sgn(x.exact_lo()), arf_sgn(x.exact_hi()),
                                  smooth_if(avoids_zero(x), defined));
    case Op::slope:
      if (avoids_zero(x)) return x.is_positive() ? 1 : -1;
      return ArbInterval::between(-1, 1, defined);
    case Op::lower: return end_of(x, x.exact_lo());
    case Op::upper: return end_of(x, x.exact_hi());
    case Op::smooth_only: return x.is_smooth() ? x : ArbInterval::unknown();
    default: return special_in_time(op, x, n);
  }
}

ArbInterval binary(Op op, const ArbInterval& a, const ArbInterval& b) {
  const arf_struct *a_lo = a.exact_lo(), *a_hi = a.exact_hi();
  const arf_struct *b_lo = b.exact_lo(), *b_hi = b.exact_hi();
  switch (op) {
    case Op::pow: return pow_of(a, b);
    case Op::hull: return ArbInterval::from_ends(least(a_lo, b_lo), greatest(a_hi, b_hi));
    case Op::min:
      return ArbInterval::from_ends(least(a_lo, b_lo), least(a_hi, b_hi),
                                    smooth_if(are_apart(a, b), continuous));
    case Op::max:
      return ArbInterval::from_ends(greatest(a_lo, b_lo), greatest(a_hi, b_hi),
                                    smooth_if(are_apart(a, b), continuous));
    case Op::less:
    case Op::less_equal:
    case Op::equal: return compare(op, a, b);
    default: return ArbInterval::unknown();
  }
}

}  // namespace

ArbInterval apply(Op op, const ArbInterval& a, const ArbInterval& b, const ArbInterval& c, int n) {
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::div: return a / b;
    case Op::neg: return -a;
    case Op::select:
      if (is_one(a)) return at_most(a.regularity(), b);
      if (a.is_zero()) return at_most(a.regularity(), c);
      return at_most(std::min(a.regularity(), defined), hull(b, c));
    case Op::require: return at_most(smooth_if(a.is_defined() && is_one(a), unknown), b);
    case Op::meet:
      if (are_apart(a, b)) return a;
      return ArbInterval::from_ends(greatest(&a.lo_, &b.lo_), least(&a.hi_, &b.hi_),
                                    a.regularity());
    default: break;
  }
  if (arity(op) == 1) return at_most(a.regularity(), unary(op, a, n));
  return at_most(std::min(a.regularity(), b.regularity()), binary(op, a, b));
}

}  // namespace lemmacert::arith

// Monotone and periodic functions on ArbInterval, from Arb's values at the ends.

#include "arith/interval/arb_functions.h"

#include <algorithm>
#include <limits>

#include "arith/interval/monotone.h"
#include "arith/interval/scoped_arb.h"

#if __has_include(<flint/arb_hypgeom.h>)
#include <flint/arb_hypgeom.h>
#else
#include <arb_hypgeom.h>
#endif

namespace lemmacert::arith::precise {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr long guard_bits = 10;

void ball_log2(arb_struct* result, const arb_struct* x, long bits) {
  arb_log_base_ui(result, x, 2, bits);
  // Keeps powers of two exact, also the negative ones.
  if (arb_is_exact(x) && arf_bits(arb_midref(x)) == 1) {
    arb_set_fmpz(result, ARF_EXPREF(arb_midref(x)));
    arb_sub_ui(result, result, 1, bits);
  }
}

// For x > 0, erfcx(x) is (1 - t / (2 x^2)) / (x sqrt(pi)) with t in [0, 1] (DLMF 7.12.1).
void ball_erfcx(arb_struct* result, const arb_struct* x, long bits) {
  ScopedArb factor;
  if (arf_cmp_2exp_si(arb_midref(x), bits / 2) > 0) {
    arb_one(result);
    arb_add_error_2exp_si(result, -2 * (bits / 2));
    arb_const_sqrt_pi(factor, bits);
    arb_mul(factor, factor, x, bits);
    return arb_div(result, result, factor, bits);
  }
  arb_sqr(factor, x, 2 * bits);
  arb_exp(factor, factor, bits);
  arb_hypgeom_erfc(result, x, bits);
  arb_mul(result, result, factor, bits);
}

void ball_normal_pdf(arb_struct* result, const arb_struct* x, long bits) {
  ScopedArb factor;
  arb_const_pi(factor, bits);
  arb_mul_2exp_si(factor, factor, 1);
  arb_rsqrt(factor, factor, bits);
  arb_sqr(result, x, 2 * bits);
  arb_mul_2exp_si(result, result, -1);
  arb_neg(result, result);
  arb_exp(result, result, bits);
  arb_mul(result, result, factor, bits);
}

void ball_normal_cdf(arb_struct* result, const arb_struct* x, long bits) {
  ScopedArb scaled;
  arb_rsqrt_ui(scaled, 2, bits + 32);
  arb_mul(scaled, scaled, x, bits + 32);
  arb_neg(scaled, scaled);
  arb_hypgeom_erfc(result, scaled, bits);
  arb_mul_2exp_si(result, result, -1);
}

void ball_normal_quantile(arb_struct* result, const arb_struct* p, long bits) {
  ScopedArb factor;
  arb_mul_2exp_si(factor, p, 1);
  arb_hypgeom_erfcinv(result, factor, bits);
  arb_sqrt_ui(factor, 2, bits);
  arb_mul(result, result, factor, bits);
  arb_neg(result, result);
}

/// How to ask Arb for a monotone function.
struct Evaluator {
  BallFunction f;
  bool takes_balls = true;  ///< False if Arb's radius may be far above the true variation.
  long reach = 0;           ///< If not 0, Arb is not asked past 2^reach.
};

// One call of Arb is enough if x is so narrow that a ball loses nothing against the ends.
bool try_as_ball(BallFunction f, const ArbInterval& x, ArbInterval& result) {
  if (!x.is_finite() || x.is_point() || !(x.is_positive() || x.is_negative())) return false;
  ScopedArb ball, value;
  x.to_ball(ball);
  const long bits = working_precision();
  if (arb_rel_accuracy_bits(ball) < bits * 3 / 4) return false;
  if (arf_cmpabs_2exp_si(ball.mid(), 8) > 0) return false;
  f(value, ball, bits + guard_bits);
  if (arb_rel_accuracy_bits(value) < bits * 5 / 8) return false;
  result = ArbInterval::from_ball(value);
  return result.is_defined();
}

// At an end that is outside the domain this is the limit, which may be infinite on both sides.
ArbInterval value_at_end(const Monotone& m, const Evaluator& arb, const arf_struct* x) {
  const int side = arf_cmp_d(x, m.from) <= 0 ? -1 : arf_cmp_d(x, m.to) >= 0 ? 1 : 0;
  ScopedArf edge;
  if (side != 0) {
    arf_set_d(edge, side < 0 ? m.from : m.to);
    if (m.closed && arf_is_finite(edge)) return value_at(arb.f, edge);
    return ArbInterval::point(side < 0 ? m.at_from : m.at_to);
  }
  if (arb.reach == 0 || arf_cmpabs_2exp_si(x, arb.reach) <= 0) return value_at(arb.f, x);
  arf_set_si_2exp_si(edge, arf_sgn(x), arb.reach);
  return hull(value_at(arb.f, edge), ArbInterval::point(arf_sgn(x) < 0 ? m.at_from : m.at_to));
}

ArbInterval monotone(Op op, const Evaluator& arb, const ArbInterval& x) {
  const Monotone m = monotone_shape(op);
  const int inside_from = m.from == -inf ? 1 : arf_cmp_d(x.exact_lo(), m.from);
  const int inside_to = m.to == inf ? 1 : -arf_cmp_d(x.exact_hi(), m.to);
  const int inside = std::min(inside_from, inside_to);
  if (inside <= 0) {
    const int overlap = std::min(arf_cmp_d(x.exact_hi(), m.from), -arf_cmp_d(x.exact_lo(), m.to));
    if (overlap < 0 || (overlap == 0 && !m.closed)) return ArbInterval::unknown();
  }

  ArbInterval result;
  if (!(inside > 0 && arb.takes_balls && try_as_ball(arb.f, x, result))) {
    result = value_at_end(m, arb, x.exact_lo());
    if (!x.is_point()) {
      const ArbInterval last = value_at_end(m, arb, x.exact_hi());
      result = m.rises() ? ArbInterval::from_ends(result.exact_lo(), last.exact_hi())
                         : ArbInterval::from_ends(last.exact_lo(), result.exact_hi());
    }
  }
  const Regularity regularity = inside > 0                ? Regularity::smooth
                                : inside == 0 && m.closed ? Regularity::continuous
                                                          : Regularity::unknown;
  return meet(result, ArbInterval::between(m.least(), m.most())).with_regularity(regularity);
}

// The size of x, for an even function, which has no kink at 0.
ArbInterval size_of(const ArbInterval& x) { return abs(x).with_regularity(Regularity::smooth); }

// x / pi - offset, accurate to far below the spacing of the ends of x.
ArbInterval half_turns(const ArbInterval& x, double offset) {
  const long size = std::max(0L, arf_abs_bound_lt_2exp_si(x.symmetric().exact_hi()));
  const PrecisionScope scope(working_precision() + size + 32);
  return x / ArbInterval::pi() - ArbInterval::point(offset);
}

// Reducing an argument needs as many bits of pi as its exponent says.
bool is_reducible(const ArbInterval& x) {
  const long reach = std::max(65536L, 4 * working_precision());
  return x.is_finite() && arf_cmpabs_2exp_si(x.symmetric().exact_hi(), reach) < 0;
}

// f is cos(x - pi offset): it is (-1)^k where x / pi - offset = k, and monotone between.
ArbInterval wave(BallFunction f, double offset, const ArbInterval& x) {
  ArbInterval range = ArbInterval::between(-1, 1);
  ArbInterval result;
  if (!try_as_ball(f, x, result)) {
    if (!is_reducible(x)) return range;
    result = value_at(f, x.exact_lo());
    if (!x.is_point()) {
      const ArbInterval turns = half_turns(x, offset);
      if (holds_integer(turns)) {
        const ArbInterval first = lower(ceil(turns));
        if (!arf_equal(first.exact_lo(), floor(turns).exact_hi())) return range;
        result = hull(result, ArbInterval(is_odd(first) ? -1 : 1));
      }
      result = hull(result, value_at(f, x.exact_hi()));
    }
  }
  return meet(result, range).with_regularity(Regularity::smooth);
}

// It grows like exp(x^2) on the left only.
ArbInterval erfcx_of(const ArbInterval& x) {
  if (x.is_nonnegative()) return monotone(Op::erfcx, {ball_erfcx, false}, x);
  const ArbInterval left =
      monotone(Op::erfcx, {ball_erfcx, false, exponential_reach / 2}, min(x, ArbInterval(0)));
  return x.is_nonpositive() ? left : hull(left, erfcx_of(max(x, ArbInterval(0))));
}

ArbInterval tan_of(const ArbInterval& x) {
  if (!is_reducible(x)) return ArbInterval::unknown();
  if (x.is_point()) return value_at(arb_tan, x.exact_lo());
  if (holds_integer(half_turns(x, 0.5))) return ArbInterval::unknown();
  return hull(value_at(arb_tan, x.exact_lo()), value_at(arb_tan, x.exact_hi()));
}

}  // namespace

ArbInterval value_at(BallFunction f, const arf_struct* x) {
  free_flint_caches_at_thread_exit();
  ScopedArb point, value;
  arb_set_arf(point, x);
  long bits = working_precision() + guard_bits;
  for (int attempt = 0; attempt < 4; ++attempt, bits *= 2) {
    f(value, point, bits);
    if (arb_rel_accuracy_bits(value) >= working_precision()) break;
  }
  return ArbInterval::from_ball(value);
}

ArbInterval transcendental(Op op, const ArbInterval& x) {
  free_flint_caches_at_thread_exit();
  constexpr long far = exponential_reach;
  constexpr long far_squared = exponential_reach / 2;
  switch (op) {
    case Op::exp: return monotone(op, {arb_exp, true, far}, x);
    case Op::expm1: return monotone(op, {arb_expm1, true, far}, x);
    case Op::log: return monotone(op, {arb_log}, x);
    case Op::log1p: return monotone(op, {arb_log1p}, x);
    case Op::log2: return monotone(op, {ball_log2}, x);
    case Op::sin: return wave(arb_sin, 0.5, x);
    case Op::cos: return wave(arb_cos, 0, x);
    case Op::tan: return tan_of(x);
    case Op::asin: return monotone(op, {arb_asin, false}, x);
    case Op::acos: return monotone(op, {arb_acos, false}, x);
    case Op::atan: {
      const ArbInterval result = monotone(op, {arb_atan}, x);
      return x.is_finite() ? result : meet(result, (ArbInterval::pi() / 2).symmetric());
    }
    case Op::sinh: return monotone(op, {arb_sinh, true, far}, x);
    case Op::cosh: return monotone(op, {arb_cosh, true, far}, size_of(x));
    case Op::tanh: return monotone(op, {arb_tanh, true, far}, x);
    case Op::sech: return monotone(op, {arb_sech, true, far}, size_of(x));
    case Op::asinh: return monotone(op, {arb_asinh}, x);
    case Op::acosh: return monotone(op, {arb_acosh, false}, x);
    case Op::atanh: return monotone(op, {arb_atanh, false}, x);
    case Op::erf: return monotone(op, {arb_hypgeom_erf, true, far_squared}, x);
    case Op::erfc: return monotone(op, {arb_hypgeom_erfc, true, far_squared}, x);
    case Op::erfcx: return erfcx_of(x);
    case Op::erfinv: return monotone(op, {arb_hypgeom_erfinv, false}, x);
    case Op::normal_pdf: return monotone(op, {ball_normal_pdf, true, far_squared}, size_of(x));
    case Op::normal_cdf: return monotone(op, {ball_normal_cdf, true, far_squared}, x);
    case Op::normal_quantile: return monotone(op, {ball_normal_quantile, false}, x);
    default: return ArbInterval::unknown();
  }
}

}  // namespace lemmacert::arith::precise

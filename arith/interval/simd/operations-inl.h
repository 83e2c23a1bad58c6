// Each Op on whole intervals: its domain, its turning points and its regularity.

#if defined(LEMMACERT_SIMD_OPERATIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMACERT_SIMD_OPERATIONS_INL_H
#undef LEMMACERT_SIMD_OPERATIONS_INL_H
#else
#define LEMMACERT_SIMD_OPERATIONS_INL_H
#endif

#include "arith/interval/monotone.h"
#include "arith/interval/regularity.h"
#include "arith/interval/simd/gamma-inl.h"
#include "arith/interval/simd/gaussian-inl.h"
#include "arith/interval/simd/trigonometric-inl.h"

// NOLINTBEGIN(misc-definitions-in-headers): only lanes.cpp includes this, once for each target.
HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::HWY_NAMESPACE {

/// The result of an operation that is not smooth everywhere.
struct Outcome {
  Range range;
  V cap;  ///< The operation's own Regularity, or `deferred`.
};

using enum Regularity;

/// Marks a lane that is left to ArbInterval.
inline constexpr double deferred = -1;

HWY_INLINE V level(Regularity regularity) { return all(static_cast<int>(regularity)); }

HWY_INLINE V smooth_if(Mask m, Regularity otherwise) {
  return pick(m, level(smooth), level(otherwise));
}

HWY_INLINE Outcome as_outcome(Range x) { return {x, level(smooth)}; }
HWY_INLINE Outcome as_outcome(Outcome x) { return x; }

HWY_INLINE Outcome defer_if(Mask m, Outcome x) { return {x.range, pick(m, all(deferred), x.cap)}; }

// Arithmetic.

HWY_INLINE Range neg_op(Range x) { return -x; }
HWY_INLINE Range sqr_op(Range x) { return square(x); }
HWY_INLINE Range add_op(Range a, Range b) { return a + b; }
HWY_INLINE Range sub_op(Range a, Range b) { return a - b; }
HWY_INLINE Range mul_op(Range a, Range b) { return a * b; }
HWY_INLINE Outcome div_op(Range a, Range b) { return {a / b, smooth_if(avoids_zero(b), unknown)}; }

HWY_INLINE Outcome powi_op(Range x, int n) {
  if (n == 0) return {point(1), level(smooth)};
  const std::uint32_t size = n > 0 ? n : 0U - n;
  Range power;
  if (size % 2 == 0) {
    power = raise(absolute(x), size);
  } else {
    power = {negate_if(x.minus_lo > all(0), raise(point(Abs(x.minus_lo)), size)).minus_lo,
             negate_if(is_negative(x), raise(point(Abs(x.hi)), size)).hi};
  }
  if (n > 0) return {power, level(smooth)};
  return {point(1) / power, smooth_if(avoids_zero(x), unknown)};
}

// Kinks and jumps.

HWY_INLINE Outcome abs_op(Range x) { return {absolute(x), smooth_if(avoids_zero(x), continuous)}; }

HWY_INLINE V sign_of(V x) { return pick(x < all(0), all(-1), IfThenElseZero(x > all(0), all(1))); }

HWY_INLINE Outcome sign_op(Range x) {
  return {{sign_of(x.minus_lo), sign_of(x.hi)}, smooth_if(avoids_zero(x), defined)};
}

HWY_INLINE Outcome slope_op(Range x) {
  const Outcome sign = sign_op(x);
  return {pick(avoids_zero(x), sign.range, between(-1, 1)), sign.cap};
}

HWY_INLINE Outcome floor_op(Range x) {
  return {{ceil_of(x.minus_lo), floor_of(x.hi)}, smooth_if(Not(holds_integer(x)), defined)};
}

HWY_INLINE Outcome ceil_op(Range x) {
  const Outcome mirrored = floor_op(-x);
  return {-mirrored.range, mirrored.cap};
}

HWY_INLINE Outcome min_op(Range a, Range b) {
  return {{Max(a.minus_lo, b.minus_lo), Min(a.hi, b.hi)}, smooth_if(are_apart(a, b), continuous)};
}

HWY_INLINE Outcome max_op(Range a, Range b) {
  const Outcome mirrored = min_op(-a, -b);
  return {-mirrored.range, mirrored.cap};
}

HWY_INLINE Outcome truth(Mask always, Mask possibly, Range a, Range b) {
  return {{IfThenElseZero(always, all(-1)), IfThenElseZero(possibly, all(1))},
          smooth_if(are_apart(a, b), defined)};
}

HWY_INLINE Outcome less_op(Range a, Range b) { return truth(is_below(a, b), lo(a) < b.hi, a, b); }

HWY_INLINE Outcome less_equal_op(Range a, Range b) {
  return truth(a.hi <= lo(b), lo(a) <= b.hi, a, b);
}

HWY_INLINE Outcome equal_op(Range a, Range b) {
  return truth(And(a.hi == lo(b), lo(a) == b.hi), Not(are_apart(a, b)), a, b);
}

// Operations on enclosures.

HWY_INLINE Range nearby_op(Range x) {
  return widen(x, all(std::numeric_limits<double>::denorm_min()));
}
HWY_INLINE Range hull_op(Range a, Range b) { return hull(a, b); }
HWY_INLINE Range upper_op(Range x) { return pick(x.hi < all(inf), point(x.hi), x); }
HWY_INLINE Range lower_op(Range x) { return -upper_op(-x); }

// These four are given their operands' regularity as caps, and decide the result's by themselves.

HWY_INLINE Outcome select_op(Outcome condition, Outcome a, Outcome b) {
  const Mask yes = is_exactly(condition.range, 1);
  const Mask no = is_exactly(condition.range, 0);
  const V either = Min(Min(a.cap, b.cap), level(defined));
  return {pick(yes, a.range, pick(no, b.range, hull(a.range, b.range))),
          Min(condition.cap, pick(yes, a.cap, pick(no, b.cap, either)))};
}

HWY_INLINE Outcome require_op(Outcome condition, Outcome a, Outcome /*unused*/) {
  const Mask holds = And(is_exactly(condition.range, 1), condition.cap >= level(defined));
  return {a.range, pick(holds, a.cap, level(unknown))};
}

HWY_INLINE Outcome meet_op(Outcome a, Outcome b, Outcome /*unused*/) {
  return {pick(are_apart(a.range, b.range), a.range, intersect(a.range, b.range)), a.cap};
}

HWY_INLINE Outcome smooth_only_op(Outcome a, Outcome /*unused*/, Outcome /*unused*/) {
  const Mask kept = a.cap == level(smooth);
  return {pick(kept, a.range, entire()), smooth_if(kept, unknown)};
}

// Monotone functions.

using AtPoint = Range (*)(V);

/// f is asked at the ends of x, moved into a closed domain. Where an end is not strictly inside
/// the domain, its answer is dropped for the limit.
template <Op op, AtPoint f>
HWY_INLINE Outcome monotone(Range x) {
  constexpr Monotone m = monotone_shape(op);
  const Range domain = between(m.from, m.to);
  const Range inner = m.closed ? intersect(x, domain) : x;
  const Mask from_inside = x.minus_lo < domain.minus_lo;
  const Mask to_inside = x.hi < domain.hi;
  const Range first = pick(from_inside, f(lo(inner)), point(m.at_from));
  const Range last = pick(to_inside, f(inner.hi), point(m.at_to));
  const Range ends = m.rises() ? Range{first.minus_lo, last.hi} : Range{last.minus_lo, first.hi};
  const Range range = intersect(ends, between(m.least(), m.most()));
  if constexpr (m.from == -inf) return {range, level(smooth)};

  const Mask inside = m.to == inf ? from_inside : And(from_inside, to_inside);
  if constexpr (m.closed) {
    const Mask within = And(x.minus_lo <= domain.minus_lo, x.hi <= domain.hi);
    return {pick(are_apart(x, domain), entire(), range),
            pick(within, smooth_if(inside, continuous), level(unknown))};
  }
  const Mask overlaps = And(x.hi > all(m.from), lo(x) < all(m.to));
  return {pick(overlaps, range, entire()), smooth_if(inside, unknown)};
}

template <Op op, AtPoint f>
HWY_INLINE Outcome even(Range x) {
  return monotone<op, f>(absolute(x));
}

/// For functions that answer with the whole line where they fail.
template <Op op, AtPoint f>
HWY_INLINE Outcome monotone_or_deferred(Range x) {
  const Outcome result = monotone<op, f>(x);
  return defer_if(And(result.cap == level(smooth), magnitude(result.range) == all(inf)), result);
}

/// For a costly f that is at its limits, to a double, at the largest doubles: an interval that only
/// rounding has widened, such as a node of a quadrature, takes one evaluation and not two.
template <Op op, Range (*f)(Range)>
HWY_INLINE Range monotone_on_narrow(Range x) {
  constexpr Monotone m = monotone_shape(op);
  const Mask whole = And(width(x) <= all(narrow), Min(x.minus_lo, x.hi) <= all(0));
  const Range first = f(pick(whole, x, point(Max(lo(x), all(-largest)))));
  const Range last = every(whole) ? first : f(pick(whole, x, point(Min(x.hi, all(largest)))));
  const Range ends = m.rises() ? Range{first.minus_lo, last.hi} : Range{last.minus_lo, first.hi};
  return intersect(ends, between(m.least(), m.most()));
}

HWY_INLINE Range sqrt_at(V x) { return square_root(point(x)); }

inline constexpr auto sqrt_op = monotone<Op::sqrt, sqrt_at>;
inline constexpr auto exp_op = monotone<Op::exp, exp_at>;
inline constexpr auto expm1_op = monotone<Op::expm1, expm1_at>;
inline constexpr auto log_op = monotone<Op::log, log_at>;
inline constexpr auto log1p_op = monotone<Op::log1p, log1p_at>;
inline constexpr auto log2_op = monotone<Op::log2, log2_at>;
inline constexpr auto asin_op = monotone<Op::asin, asin_at>;
inline constexpr auto acos_op = monotone<Op::acos, acos_at>;
inline constexpr auto atan_op = monotone<Op::atan, atan_at>;
inline constexpr auto sinh_op = monotone<Op::sinh, sinh_at>;
inline constexpr auto tanh_op = monotone<Op::tanh, tanh_at>;
inline constexpr auto asinh_op = monotone<Op::asinh, asinh_at>;
inline constexpr auto acosh_op = monotone<Op::acosh, acosh_at>;
inline constexpr auto atanh_op = monotone<Op::atanh, atanh_at>;
inline constexpr auto erf_op = monotone<Op::erf, erf_at>;
inline constexpr auto erfc_op = monotone_on_narrow<Op::erfc, erfc_on>;
inline constexpr auto erfcx_op = monotone<Op::erfcx, erfcx_at>;
inline constexpr auto normal_cdf_op = monotone_on_narrow<Op::normal_cdf, normal_cdf_on>;
inline constexpr auto cosh_op = even<Op::cosh, cosh_at>;
inline constexpr auto sech_op = even<Op::sech, sech_at>;
inline constexpr auto normal_pdf_op = even<Op::normal_pdf, normal_pdf_at>;
inline constexpr auto erfinv_op = monotone_or_deferred<Op::erfinv, erfinv_at>;
inline constexpr auto normal_quantile_op =
    monotone_or_deferred<Op::normal_quantile, normal_quantile_at>;

// Periodic functions.

/// Angles too large to reduce here are deferred, unless the interval spans a period anyway.
HWY_INLINE Outcome periodic(Range x, Outcome reduced, Outcome whole) {
  const Mask wide = width(x) > all(7);
  return defer_if(AndNot(wide, magnitude(x) > all(largest_angle)),
                  {pick(wide, whole.range, reduced.range), pick(wide, whole.cap, reduced.cap)});
}

/// sin(x + ahead pi/2).
HWY_NOINLINE Outcome wave(const Range& x, double ahead) {
  const Angle from = split_angle(lo(x));
  const Angle to = split_angle(x.hi);
  const Range ends = intersect(hull(sin_at(from, ahead), sin_at(to, ahead)), between(-1, 1));
  const Range range = {pick(passes(from, to, 3 - ahead, 4), all(1), ends.minus_lo),
                       pick(passes(from, to, 1 - ahead, 4), all(1), ends.hi)};
  return periodic(x, {range, level(smooth)}, {between(-1, 1), level(smooth)});
}

HWY_INLINE Outcome sin_op(Range x) { return wave(x, 0); }
HWY_INLINE Outcome cos_op(Range x) { return wave(x, 1); }

HWY_INLINE Outcome tan_op(Range x) {
  const Angle from = split_angle(lo(x));
  const Angle to = split_angle(x.hi);
  const Mask pole = passes(from, to, 1, 2);
  const Range range = pick(pole, entire(), Range{tan_at(from).minus_lo, tan_at(to).hi});
  return periodic(x, {range, smooth_if(Not(pole), unknown)}, {entire(), level(unknown)});
}

// Functions that fall to a least value and then rise.

template <AtPoint f>
HWY_INLINE Range valley(Range x, constants::Bracket turning, double least) {
  const Range ends = hull(f(lo(x)), f(Min(x.hi, all(largest))));
  return {pick(are_apart(x, constant(turning)), ends.minus_lo, all(-least)), ends.hi};
}

HWY_INLINE Range xlogx_at(V x) {
  return pick(x == all(0), point(0), scale(log_of_narrow(point(x)), x));
}

HWY_INLINE Outcome xlogx_op(Range x) {
  const Range range = valley<xlogx_at>(intersect(x, between(0, inf)), constants::inverse_e,
                                       -constants::inverse_e.hi);
  return {pick(is_negative(x), entire(), range),
          pick(is_nonnegative(x), smooth_if(is_positive(x), continuous), level(unknown))};
}

/// Poles and what lies between them are left to ArbInterval.
HWY_INLINE Outcome right_of_poles(Range x, Range range) {
  return defer_if(Not(is_positive(x)), {range, level(smooth)});
}

HWY_INLINE Outcome gamma_op(Range x) {
  return right_of_poles(x, valley<gamma_at>(x, constants::digamma_root, constants::least_gamma.lo));
}

HWY_INLINE Outcome rgamma_op(Range x) {
  return right_of_poles(x, over(point(1), gamma_op(x).range));
}

HWY_INLINE Outcome lgamma_op(Range x) {
  return right_of_poles(x,
                        valley<lgamma_at>(x, constants::digamma_root, constants::least_lgamma.lo));
}

HWY_INLINE Outcome digamma_op(Range x) {
  return right_of_poles(x, monotone<Op::digamma, digamma_at>(x).range);
}

HWY_INLINE Outcome polygamma_op(Range x, int n) {
  if (n == 0) return digamma_op(x);
  if (n < 0 || n > highest_polygamma) return {entire(), all(deferred)};
  const Range zeta = {hurwitz_zeta(x.hi, n + 1).minus_lo, hurwitz_zeta(lo(x), n + 1).hi};
  const Range size = scale(zeta, all(series::factorial(n)));
  return right_of_poles(x, n % 2 == 1 ? size : -size);
}

// Powers.

/// For x >= 0 and one exponent.
HWY_INLINE Range power_of_range(Range x, V y) {
  const Mask rises = y > all(0);
  return {pow_at(pick(rises, lo(x), x.hi), y).minus_lo, pow_at(pick(rises, x.hi, lo(x)), y).hi};
}

/// x^y is monotone in y. A negative base has a value only at integers y, of either sign.
HWY_INLINE Outcome real_power(Range x, Range y) {
  const Mask signs = AndNot(is_nonnegative(x), holds_integer(y));
  const Range base = pick(signs, absolute(x), intersect(x, between(0, inf)));
  Range range = power_of_range(base, y.hi);
  if (!every(is_point(y))) range = hull(range, power_of_range(base, lo(y)));
  if (any(is_exactly(y, 0.5))) range = pick(is_exactly(y, 0.5), square_root(base), range);
  range = pick(is_negative(base), entire(), pick(signs, hull(range, -range), range));

  const V at_zero = pick(is_positive(y), level(continuous),
                         pick(is_nonnegative(y), level(defined), level(unknown)));
  const V cap =
      pick(is_positive(x), level(smooth), pick(is_nonnegative(x), at_zero, level(unknown)));
  return defer_if(And(signs, is_point(y)), {range, cap});
}

HWY_INLINE Outcome pow_op(Range x, Range y) {
  Mask pending = And(And(is_point(y), holds_integer(y)), Abs(y.hi) < all(0x1p31));
  Outcome result = every(pending) ? Outcome{x, level(unknown)} : real_power(x, y);
  HWY_ALIGN double exponents[widest];
  Store(y.hi, Doubles(), exponents);
  while (any(pending)) {
    const double n = exponents[FindFirstTrue(Doubles(), pending)];
    const Mask same = And(pending, y.hi == all(n));
    const Outcome power = powi_op(x, static_cast<int>(n));
    result = {pick(same, power.range, result.range), pick(same, power.cap, result.cap)};
    pending = AndNot(same, pending);
  }
  return result;
}

}  // namespace lemmacert::arith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(misc-definitions-in-headers)

#endif

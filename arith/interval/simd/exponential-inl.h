// exp, log and the functions built from them, each at a finite point of its domain. Apart from
// `sum_of`, a step is exact or is interval arithmetic.
//
// Several clamp their argument. Past the clamp the function passes no further double, so bounds
// that hold at the clamp hold beyond it.

#if defined(LEMMACERT_SIMD_EXPONENTIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMACERT_SIMD_EXPONENTIAL_INL_H
#undef LEMMACERT_SIMD_EXPONENTIAL_INL_H
#else
#define LEMMACERT_SIMD_EXPONENTIAL_INL_H
#endif

#include "arith/interval/simd/range-inl.h"

// NOLINTBEGIN(misc-definitions-in-headers): only lanes.cpp includes this, once for each target.
HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::HWY_NAMESPACE {

/// 2^k (1 + m).
struct Exponential {
  V k;
  Range m;
};

/// k times the tail of ln 2, for an integer k.
HWY_INLINE Range ln2_tails(V k) {
  constexpr constants::Bracket tail = constants::ln2_tail;
  return widen(scale(point(k), all(tail.lo)), Abs(k) * all(tail.hi - tail.lo));
}

/// exp(x + extra), for |x| <= 760 and |extra| <= 2^-10, so that |r| < 0.35.
///
/// The head is exact: k has 11 bits and ln2_head 32, and unless k is 0, |x| > 1/4, so that the
/// difference is a multiple of 2^-54 below 1/2.
template <class... Extra>
HWY_INLINE Exponential split_exp(V x, Extra... extra) {
  const V k = nearest_integer(x * all(constants::log2_e.lo));
  const Range head = point(x - k * all(constants::ln2_head));
  const Range tail = (-ln2_tails(k) + ... + extra);
  const Range r = head + tail;
  return {k, head + (tail + times(square(r), sum_of(series::exp, r)))};
}

/// x 2^k for |k| <= 2000, with overflow and underflow rounded outward.
HWY_INLINE Range shift(Range x, V k) {
  const V first = clamp(k, -1000, 1000);
  return scale(scale(x, power_of_two(first)), power_of_two(k - first));
}

HWY_INLINE Range value_of(Exponential e) { return shift(point(1) + e.m, e.k); }

HWY_INLINE Range exp_at(V x) { return value_of(split_exp(clamp(x, -750, 711))); }

/// exp(head + extra), where |extra| <= 2^-20 max(1, |head|).
HWY_NOINLINE Range exp_of_sum(V head, const Range& extra) {
  const V clamped = clamp(head, -750, 711);
  return value_of(split_exp(clamped, pick(clamped == head, extra, point(0))));
}

HWY_INLINE Range expm1_at(V x) {
  const auto [k, m] = split_exp(clamp(x, -40, 711));
  // From k = 54 up, 1 - 2^-k lies between the same two doubles.
  return shift(m + (point(1) - point(power_of_two(Neg(Min(k, all(60)))))), k);
}

/// e / (e + c), which rises with e, for e > -c.
HWY_INLINE Range ratio(Range e, double c) {
  return {signed_over(point(lo(e)), point(lo(e)) + point(c)).minus_lo,
          signed_over(point(e.hi), point(e.hi) + point(c)).hi};
}

HWY_INLINE Range tanh_at(V x) {
  const auto [k, m] = split_exp(clamp(x + x, -40, 40));
  const V power = power_of_two(k);
  return ratio(scale(m, power) + (point(power) - point(1)), 2);
}

HWY_NOINLINE Range sinh_at(V x) {
  const Range e = expm1_at(Abs(x));
  const Range capped = {Max(e.minus_lo, all(-0x1p60)), Min(e.hi, all(0x1p60))};
  return negate_if(x < all(0), scale(e + ratio(capped, 1), all(0.5)));
}

HWY_INLINE Range cosh_at(V size) {
  const auto [k, m] = split_exp(Min(size, all(711)));
  const Range half = value_of({k - all(1), m});
  return half + over(point(0.25), half);
}

HWY_INLINE Range sech_at(V size) {
  const Range q = exp_at(Neg(size));
  return over(q + q, point(1) + times(q, q));
}

/// k ln 2 + f - deficit.
struct Logarithm {
  V k;
  V f;
  Range deficit;
};

/// f - log(1 + f), for 1 + f from 0.707 to 1.415, so that s^2 < 0.03.
///
/// With s = f / (2 + f), log(1 + f) is 2 atanh(s) and 2s is f - s f. So this is s (f - s^2 S(s^2)).
/// The upper bound of |s| has two roundings. If it underflows, the result's lower end is 0 anyway.
HWY_INLINE Range log_deficit(V f) {
  const V above = Abs(f) / lo(point(f) + point(2));
  const Range s = {above * all(-(1 - 0x1p-51)), above};
  const Range z = times(s, s);
  const Range rest = times(z, sum_of(series::log, z));
  return times(point(Abs(f)) - negate_if(f < all(0), rest), s);
}

/// Sets k and f so that x = 2^k (1 + f), exactly.
HWY_INLINE void split_binade(V x, V& k, V& f) {
  const Mask tiny = x < all(0x1p-1000);
  const auto bits = BitCast(Words(), pick(tiny, x * all(0x1p100), x));
  const auto start = BitCast(Words(), all(constants::sqrt_half.lo));
  const auto one = BitCast(Words(), all(1));
  const auto biased = hn::ShiftRight<52>(bits + (one - start));
  f = BitCast(Doubles(), bits - hn::ShiftLeft<52>(biased) + one) - all(1);
  k = Or(BitCast(Doubles(), biased), all(0x1p52)) -
      pick(tiny, all(0x1p52 + 1123), all(0x1p52 + 1023));
}

HWY_INLINE Logarithm split_log(V x) {
  V k, f;
  split_binade(x, k, f);
  return {k, f, log_deficit(f)};
}

HWY_INLINE Range value_of(Logarithm l) {
  return point(l.k * all(constants::ln2_head)) + (point(l.f) + (ln2_tails(l.k) - l.deficit));
}

HWY_INLINE Range log_at(V x) { return value_of(split_log(x)); }

/// For a narrow x > 0. The logarithm is concave, so it is below its tangent at the lower end.
HWY_NOINLINE Range log_of_narrow(const Range& x) {
  return log_at(lo(x)) + Range{all(0), width(x) / lo(x)};
}

HWY_NOINLINE Range log2_at(V x) {
  const auto [k, f, deficit] = split_log(x);
  return point(k) + signed_times(point(f) - deficit, constant(constants::log2_e));
}

/// Near 0, f is x itself. Elsewhere 1 + x is u (1 - d) for a double u and |d| <= 2^-52, and
/// -log(1 - d) is between d and d + 2^-100.
HWY_NOINLINE Range log1p_at(V x) {
  const Mask near = And(x > all(-0.29), x < all(0.41));
  const V u = Min(x + all(1), all(largest));
  const Range d = over((point(u) - point(1)) - point(x), point(u)) + between(0, 0x1p-100);
  V k, f;
  split_binade(u, k, f);
  f = pick(near, x, f);
  return value_of({IfThenZeroElse(near, k), f, log_deficit(f) + pick(near, point(0), d)});
}

/// For a narrow x >= 0, by the tangent again.
HWY_INLINE Range log1p_of_narrow(Range x) {
  return log1p_at(lo(x)) + Range{all(0), width(x) / lo(point(1) + x)};
}

/// asinh or acosh: log1p(increment), or from x = 2^30 up log(2x), within 1/(2 x^2).
HWY_INLINE Range inverse_hyperbolic(V x, Range increment) {
  const Mask far = x > all(0x1p30);
  return log1p_of_narrow(pick(far, point(x) - point(1), increment)) +
         pick(far, widen(constant(constants::ln2), all(0x1p-60)), point(0));
}

HWY_NOINLINE Range asinh_at(V x) {
  const Range a = point(Abs(x));
  const Range z = times(a, a);
  const Range increment = a + over(z, point(1) + square_root(point(1) + z));
  return negate_if(x < all(0), intersect(inverse_hyperbolic(a.hi, increment), between(0, inf)));
}

HWY_NOINLINE Range acosh_at(V x) {
  const Range t = point(x) - point(1);
  return inverse_hyperbolic(x, t + square_root(times(t, t + point(2))));
}

HWY_NOINLINE Range atanh_at(V x) {
  const Range a = point(Abs(x));
  return negate_if(x < all(0), scale(log1p_of_narrow(over(a + a, point(1) - a)), all(0.5)));
}

/// x^y for x >= 0, with the limits at infinite x or y and at x = 0.
///
/// An error in y log(x) is a relative error in the result, so its leading part is kept exact.
HWY_NOINLINE Range pow_at(V x, V y) {
  y = clamp(y, -0x1p70, 0x1p70);
  const Logarithm l = split_log(x);
  const V log_head = leading_half(value_of(l).hi);
  const Range log_tail = ((point(l.k * all(constants::ln2_head)) - point(log_head)) + point(l.f)) +
                         (ln2_tails(l.k) - l.deficit);
  const V y_head = leading_half(y);
  const Range extra = point(y - y_head) * point(log_head) + point(y) * log_tail;
  const Range power = exp_of_sum(y_head * log_head, extra);

  const Mask grows = Xor(x == all(0), y > all(0));
  const Range limit = pick(y == all(0), point(1), pick(grows, between(largest, inf), point(0)));
  return pick(Or(x == all(0), x == all(inf)), limit, power);
}

}  // namespace lemmacert::arith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(misc-definitions-in-headers)

#endif

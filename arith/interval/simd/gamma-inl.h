// The gamma family for x > 0: a series about 2 and the recurrence, or an asymptotic series.

#if defined(LEMMACERT_SIMD_GAMMA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMACERT_SIMD_GAMMA_INL_H
#undef LEMMACERT_SIMD_GAMMA_INL_H
#else
#define LEMMACERT_SIMD_GAMMA_INL_H
#endif

#include "arith/interval/simd/exponential-inl.h"

// NOLINTBEGIN(misc-definitions-in-headers): only lanes.cpp includes this, once for each target.
HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::HWY_NAMESPACE {

/// lgamma(2 + t), for |t| <= 1/2.
HWY_NOINLINE Range lgamma_near_two(V t) {
  const Range rest = signed_times(point(t), sum_of(series::lgamma, point(t)));
  return signed_times(point(t), constant(constants::one_minus_euler) + rest);
}

/// For n the integer nearest x, gamma(x) is gamma(2 + x - n) times this if n >= 2, else over it.
HWY_NOINLINE Range recurrence_factor(V x, V n) {
  Range product = pick(n < all(2), point(x), point(1));
  product = pick(n < all(1), times(product, point(x) + point(1)), product);
  for (V j = all(1); any(j + all(2) <= n); j = j + all(1)) {
    product = pick(j + all(2) <= n, scale(product, x - j), product);
  }
  return product;
}

/// Exact at the integers up to 23. Gamma overflows before 172.
HWY_NOINLINE Range gamma_at(V x) {
  x = Min(x, all(172));
  const V n = nearest_integer(x);
  const Range logarithm = lgamma_near_two(x - n);
  const Range core = exp_of_sum(logarithm.hi, logarithm - point(logarithm.hi));
  const Range factor = recurrence_factor(x, n);
  return pick(n < all(2), over(core, factor), times(core, factor));
}

HWY_NOINLINE Range lgamma_at(V x) {
  const Mask far = x >= all(series::stirling_start);
  const V near = pick(far, all(2), x);
  const V n = nearest_integer(near);
  const Range logarithm = log_of_narrow(pick(far, point(x), recurrence_factor(near, n)));
  const Range shifted = lgamma_near_two(near - n) + negate_if(n < all(2), logarithm);

  const Range w = over(point(1), point(x));
  const Range correction = constant(constants::stirling_constant) +
                           times(w, sum_of(series::stirling_lgamma, times(w, w)));
  return pick(far, times(point(x) - point(0.5), logarithm - point(1)) + correction, shifted);
}

HWY_NOINLINE Range digamma_at(V x) {
  const Mask far = x >= all(series::stirling_start);
  const V near = pick(far, all(2), x);
  const V n = nearest_integer(near);
  const Range t = point(near - n);
  const Range w = over(point(1), point(x));
  Range sum = constant(constants::one_minus_euler) + signed_times(t, sum_of(series::digamma, t));
  sum = pick(n < all(1), sum - over(point(1), point(x) + point(1)), sum);
  sum = pick(n < all(2), sum - w, sum);
  for (V j = all(1); any(j + all(2) <= n); j = j + all(1)) {
    sum = pick(j + all(2) <= n, sum + over(point(1), point(x - j)), sum);
  }

  const Range z = times(w, w);
  const Range correction = scale(w, all(0.5)) + times(z, sum_of(series::stirling_digamma, z));
  return pick(far, log_of_narrow(point(x)) - correction, sum);
}

/// Up to here n! is a double.
inline constexpr int highest_polygamma = 22;

/// The sum of (x + k)^-s over k >= 0, for x > 0 and s >= 2, by Euler-Maclaurin summation after the
/// first terms. The summand's derivatives alternate in sign, so the remainder is between 0 and the
/// first omitted term.
HWY_NOINLINE Range hurwitz_zeta(V at, int s) {
  const Range x = point(at);
  const int direct = 10 + s;
  const Range w = over(point(1), x + point(direct));
  const Range z = times(w, w);
  constexpr int last = 8;
  Range corrections = point(0);
  Range factor = scale(z, all(s / 2.0));  // s (s + 1) ... (s + 2k) z^(k+1) / (2k + 2)!
  for (int k = 0; k <= last; ++k) {
    const V rounded = all(series::bernoulli(k));
    const Range term = signed_times(widen(point(rounded), Abs(rounded) * all(0x1p-52)), factor);
    corrections = corrections + (k == last ? hull(term, point(0)) : term);
    factor = over(scale(times(factor, z), all((s + 2 * k + 1) * (s + 2 * k + 2))),
                  point((2 * k + 3) * (2 * k + 4)));
  }
  const Range bracket = over(point(1), point(s - 1)) + (scale(w, all(0.5)) + corrections);
  Range sum = times(bracket, raise(w, s - 1));
  for (int k = direct - 1; k >= 0; --k) sum = sum + raise(over(point(1), x + point(k)), s);
  return sum;
}

}  // namespace lemmacert::arith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(misc-definitions-in-headers)

#endif

// The error function and its relatives, at a finite point of their domain.

#if defined(LEMMACERT_SIMD_GAUSSIAN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMACERT_SIMD_GAUSSIAN_INL_H
#undef LEMMACERT_SIMD_GAUSSIAN_INL_H
#else
#define LEMMACERT_SIMD_GAUSSIAN_INL_H
#endif

#include "arith/interval/simd/exponential-inl.h"

// NOLINTBEGIN(misc-definitions-in-headers): only lanes.cpp includes this, once for each target.
HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::HWY_NAMESPACE {

inline constexpr double narrow = 0x1p-44;

/// The terms of erfcx_fit from degree k up at q = sign * size, over size^k. Horner's rule
/// multiplies by a size >= 0 only, so plain interval steps enclose it.
template <std::size_t k>
HWY_INLINE Range erfcx_polynomial(V sign, V size) {
  if constexpr (k == series::erfcx_head) {
    return sum_of(series::erfcx_tail, point(sign * size));
  } else {
    const V c = all(constants::erfcx_fit[k]);
    return point(k % 2 == 0 ? c : c * sign) + scale(erfcx_polynomial<k + 1>(sign, size), size);
  }
}

/// For a narrow x >= 0. The bounds on the fit are in constants.h. Since 1 + p < 1.5, its relative
/// error is an absolute one of at most 1.5 times as much.
HWY_NOINLINE Range scaled_erfc(const Range& x) {
  const Mask left = x.hi < all(4);
  const Range size = point(1) - over(pick(left, x + x, point(8)), x + point(4));
  // Around x = 4 the size may reach below 0; the slope covers its whole width.
  const V at = Max(size.hi, all(0));
  const V slope = all(0.26) + all(2) * at * at;
  const Range p = widen(erfcx_polynomial<0>(pick(left, all(-1), all(1)), at),
                        slope * (at + size.minus_lo) + all(1.5 * constants::erfcx_fit_error));
  const Range value = over(point(0.5) + scale(p, all(0.5)), x + point(0.5));
  return pick(x.hi == all(0), point(1), intersect(value, between(0, 1)));
}

/// exp(c x^2) for c = 1, -1 or -1/2 and x >= 0 no wider than `narrow`. The leading part of the
/// square is exact.
HWY_INLINE Range gaussian(Range x, double c) {
  x = pick(x.hi > all(40), point(40), x);
  const V head = leading_half(lo(x));
  const Range rest = scale(times(x + point(head), x - point(head)), all(c < 0 ? -c : c));
  return exp_of_sum(head * head * all(c), c < 0 ? -rest : rest);
}

HWY_INLINE Range erfc_of_size(Range size) { return times(scaled_erfc(size), gaussian(size, -1)); }

/// These two take an interval of one sign, no wider than `narrow`.
HWY_INLINE Range erfc_on(Range x) {
  const Range tail = erfc_of_size(absolute(x));
  return pick(is_nonnegative(x), tail, point(2) - tail);
}

HWY_INLINE Range normal_cdf_on(Range x) {
  const Range scaled = scaled_erfc(times(absolute(x), constant(constants::sqrt_half)));
  const Range tail = times(scale(scaled, all(0.5)), gaussian(absolute(x), -0.5));
  return pick(is_nonnegative(x), point(1) - tail, tail);
}

HWY_NOINLINE Range erf_at(V x) {
  const Mask near = Abs(x) <= all(0.75);
  Range size = times(odd_series(series::erf, point(Abs(x))), constant(constants::two_over_sqrt_pi));
  if (!every(near)) size = pick(near, size, point(1) - erfc_of_size(point(Abs(x))));
  return negate_if(x < all(0), size);
}

HWY_INLINE Range erfcx_at(V x) {
  const Range mirrored = scaled_erfc(point(Abs(x)));
  if (!any(x < all(0))) return mirrored;
  return pick(x < all(0), scale(gaussian(point(Abs(x)), 1), all(2)) - mirrored, mirrored);
}

HWY_INLINE Range normal_pdf_at(V size) {
  return times(gaussian(point(size), -0.5), constant(constants::inverse_sqrt_two_pi));
}

HWY_INLINE V rough_log(V x) { return log_of_narrow(point(x)).hi; }

/// Roughly the y with erfc(y) = c: Winitzki's formula, then Newton's method on log(erfc).
HWY_INLINE V guess_inverse_erf(V x, V c) {
  const V log_product = rough_log(c * (all(2) - c));
  const V t = all(4.33) + all(0.5) * log_product;
  V y = Sqrt(Max(Sqrt(t * t - log_product * all(6.803)) - t, all(0)));
  const V log_c = rough_log(c);
  const V half_sqrt_pi = all(0.886226925452758);
  for (int step = 0; step < 2; ++step) {
    const V scaled = scaled_erfc(point(y)).hi;
    y = clamp(y + (rough_log(scaled) - y * y - log_c) * scaled * half_sqrt_pi, 0, 28);
  }
  return pick(x < all(0x1p-17), x * half_sqrt_pi, y);
}

/// The y >= 0 with erf(y) = x and erfc(y) = c, of which the smaller is exact; or the whole line.
///
/// Let d be Newton's step from a guess in [0, 28], with |d| <= 2^-30. Within 2|d| of the guess the
/// slope of erf changes by a factor within 1 +- 2^-22. So the root is there, at d (1 +- 2^-21).
HWY_NOINLINE Range inverse_erf(V x, V c) {
  const V y = guess_inverse_erf(x, c);
  const Range bell = gaussian(point(y), -1);
  const Mask near = x < all(0.5);
  Range residual = times(scaled_erfc(point(y)), bell) - point(c);
  if (any(near)) residual = pick(near, point(x) - erf_at(y), residual);
  const Range step = residual / times(bell, constant(constants::two_over_sqrt_pi));
  const Range root = point(y) + widen(step, magnitude(step) * all(0x1p-21));
  return pick(magnitude(step) <= all(0x1p-30), intersect(root, between(0, inf)), entire());
}

HWY_INLINE Range erfinv_at(V x) {
  return negate_if(x < all(0), inverse_erf(Abs(x), all(1) - Abs(x)));
}

HWY_INLINE Range normal_quantile_at(V p) {
  const V c = all(2) * Min(p, all(1) - p);
  const Range sqrt_two = scale(constant(constants::sqrt_half), all(2));
  return negate_if(p < all(0.5), signed_times(inverse_erf(all(1) - c, c), sqrt_two));
}

}  // namespace lemmacert::arith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(misc-definitions-in-headers)

#endif

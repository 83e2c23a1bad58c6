// The circular functions and their inverses at a point.

#if defined(LEMMACERT_SIMD_TRIGONOMETRIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMACERT_SIMD_TRIGONOMETRIC_INL_H
#undef LEMMACERT_SIMD_TRIGONOMETRIC_INL_H
#else
#define LEMMACERT_SIMD_TRIGONOMETRIC_INL_H
#endif

#include "arith/interval/simd/range-inl.h"

// NOLINTBEGIN(misc-definitions-in-headers): only lanes.cpp includes this, once for each target.
HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::HWY_NAMESPACE {

inline constexpr double largest_angle = 0x1p20;

/// The angle quarters pi/2 + rest.
struct Angle {
  V quarters;
  Range rest;
};

/// For |x| <= largest_angle. The count has 20 bits, so its products with the two leading parts of
/// pi/2 are exact, and rest^2 < 0.62.
HWY_INLINE Angle split_angle(V x) {
  const V n = nearest_integer(x * all(0x1.45f306dc9c883p-1));
  const Range head = point(x) - point(n * all(constants::half_pi_head));
  const Range tail = signed_times(point(n), constant(constants::half_pi_tail));
  return {n, (head - point(n * all(constants::half_pi_middle))) - tail};
}

/// n mod m, for a power of two m.
HWY_INLINE V remainder_of(V n, double m) { return n - all(m) * floor_of(n * all(1 / m)); }

/// Whether some j pi/2 with j = residue mod m may lie between the two angles.
HWY_INLINE Mask passes(Angle from, Angle to, double residue, double m) {
  const V first = from.quarters + IfThenElseZero(is_positive(from.rest), all(1));
  const V last = to.quarters - IfThenElseZero(is_negative(to.rest), all(1));
  return first + remainder_of(all(residue) - first, m) <= last;
}

HWY_INLINE Range small_cos(Range r) {
  const Range z = square(r);
  return point(1) - times(z, sum_of(series::cos, z));
}

/// sin(x + ahead pi/2).
HWY_INLINE Range sin_at(Angle x, double ahead) {
  const V quadrant = remainder_of(x.quarters + all(ahead), 4);
  const Mask odd = Or(quadrant == all(1), quadrant == all(3));
  return negate_if(quadrant >= all(2),
                   pick(odd, small_cos(x.rest), odd_series(series::sin, x.rest)));
}

HWY_NOINLINE Range tan_at(const Angle& x) {
  const Mask odd = remainder_of(x.quarters, 2) == all(1);
  const Range sine = odd_series(series::sin, x.rest);
  const Range cosine = small_cos(x.rest);
  return pick(odd, -cosine, sine) / pick(odd, sine, cosine);
}

/// atan(y / x) for narrow x, y >= 0, not both 0.
///
/// It is atan(c) + atan(t) for t = (y - c x) / (x + c y). One of c = 0, 1/2, 1, 2 and infinity
/// makes |t| <= 1/4, give or take the widths.
HWY_NOINLINE Range angle_of(const Range& x, const Range& y) {
  const Mask past_zero = y.hi > x.hi * all(0.25);
  const Mask past_half = y.hi > x.hi * all(0.72);
  const Mask past_one = y.hi > x.hi * all(1.4);
  const Mask past_two = y.hi > x.hi * all(4);
  const V c = pick(past_one, all(2), pick(past_half, all(1), IfThenElseZero(past_zero, all(0.5))));
  const Range t =
      signed_over(pick(past_two, -x, y - scale(x, c)), pick(past_two, y, x + scale(y, c)));

  Range base = pick(past_zero, constant(constants::atan_half), point(0));
  base = pick(past_half, scale(constant(constants::half_pi), all(0.5)), base);
  base = pick(past_one, constant(constants::atan_two), base);
  base = pick(past_two, constant(constants::half_pi), base);
  return intersect(base + odd_series(series::atan, t), between(0, inf));
}

HWY_INLINE Range atan_at(V x) { return negate_if(x < all(0), angle_of(point(1), point(Abs(x)))); }

/// sqrt(1 - x^2).
HWY_INLINE Range other_leg(V x) {
  return square_root(times(point(1) - point(x), point(1) + point(x)));
}

HWY_INLINE Range asin_at(V x) {
  return negate_if(x < all(0), angle_of(other_leg(x), point(Abs(x))));
}

HWY_INLINE Range acos_at(V x) {
  const Range acute = angle_of(point(Abs(x)), other_leg(x));
  return pick(x < all(0), scale(constant(constants::half_pi), all(2)) - acute, acute);
}

}  // namespace lemmacert::arith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(misc-definitions-in-headers)

#endif

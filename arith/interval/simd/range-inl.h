// Interval arithmetic on vectors. Everything in this directory runs with upward rounding, and keeps
// minus the lower end, so that both ends round outward. For the same bits on every instruction set
// nothing is fused, and no result depends on a NaN or on the sign of a zero.

#if defined(LEMMACERT_SIMD_RANGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMACERT_SIMD_RANGE_INL_H
#undef LEMMACERT_SIMD_RANGE_INL_H
#else
#define LEMMACERT_SIMD_RANGE_INL_H
#endif

#include <hwy/highway.h>

#include <limits>

#include "arith/interval/simd/series.h"

HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr std::size_t widest = 8;
using Doubles = hn::CappedTag<double, widest>;
using Words = hn::RebindToUnsigned<Doubles>;
using V = hn::Vec<Doubles>;
using Mask = hn::Mask<Doubles>;
inline constexpr std::size_t vector_size = hn::MaxLanes(Doubles());

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double largest = std::numeric_limits<double>::max();

HWY_INLINE V all(double x) { return hn::Set(Doubles(), x); }
HWY_INLINE bool any(Mask m) { return !hn::AllFalse(Doubles(), m); }
HWY_INLINE bool every(Mask m) { return hn::AllTrue(Doubles(), m); }
HWY_INLINE V pick(Mask m, V yes, V no) { return hn::IfThenElse(m, yes, no); }
HWY_INLINE V clamp(V x, double lo, double hi) { return Min(Max(x, all(lo)), all(hi)); }

/// Doubles of size 2^52 to 2^53 are the integers, and sums round up.
HWY_INLINE V ceil_of(V x) {
  const V shift = pick(x < all(0), all(-0x1p52), all(0x1p52));
  return pick(Abs(x) < all(0x1p52), (x + shift) - shift, x);
}
HWY_INLINE V floor_of(V x) { return Neg(ceil_of(Neg(x))); }

/// An integer within 1/2 of x, for |x| < 2^50.
HWY_INLINE V nearest_integer(V x) { return ((x - all(0.5)) + all(0x1.8p52)) - all(0x1.8p52); }

/// 2^k for an integer k from -1022 to 1023.
HWY_INLINE V power_of_two(V k) {
  return BitCast(Doubles(), hn::ShiftLeft<52>(BitCast(Words(), k + all(0x1p52 + 1023))));
}

/// The first 26 bits of x, or 0 if it is tiny: a product of two such is exact.
HWY_INLINE V leading_half(V x) {
  const V kept = BitCast(Doubles(), hn::Set(Words(), ~std::uint64_t{0} << 27));
  return IfThenElseZero(Abs(x) > all(0x1p-400), And(x, kept));
}

struct Range {
  V minus_lo;
  V hi;
};

HWY_INLINE V lo(Range x) { return Neg(x.minus_lo); }
HWY_INLINE V width(Range x) { return x.hi + x.minus_lo; }
HWY_INLINE V magnitude(Range x) { return Max(x.minus_lo, x.hi); }
HWY_INLINE Range point(V x) { return {Neg(x), x}; }
HWY_INLINE Range between(double lo, double hi) { return {all(-lo), all(hi)}; }
HWY_INLINE Range point(double x) { return between(x, x); }
HWY_INLINE Range constant(constants::Bracket c) { return between(c.lo, c.hi); }
HWY_INLINE Range entire() { return between(-inf, inf); }

HWY_INLINE Mask is_positive(Range x) { return x.minus_lo < all(0); }
HWY_INLINE Mask is_nonnegative(Range x) { return x.minus_lo <= all(0); }
HWY_INLINE Mask is_negative(Range x) { return x.hi < all(0); }
HWY_INLINE Mask is_point(Range x) { return lo(x) == x.hi; }
HWY_INLINE Mask is_exactly(Range x, double c) { return And(x.minus_lo == all(-c), x.hi == all(c)); }
HWY_INLINE Mask avoids_zero(Range x) { return Min(x.minus_lo, x.hi) < all(0); }
HWY_INLINE Mask is_below(Range a, Range b) { return a.hi < lo(b); }
HWY_INLINE Mask are_apart(Range a, Range b) { return Or(is_below(a, b), is_below(b, a)); }
HWY_INLINE Mask holds_integer(Range x) { return ceil_of(lo(x)) <= x.hi; }

HWY_INLINE Range pick(Mask m, Range yes, Range no) {
  return {pick(m, yes.minus_lo, no.minus_lo), pick(m, yes.hi, no.hi)};
}
HWY_INLINE Range hull(Range a, Range b) { return {Max(a.minus_lo, b.minus_lo), Max(a.hi, b.hi)}; }
HWY_INLINE Range intersect(Range a, Range b) {
  return {Min(a.minus_lo, b.minus_lo), Min(a.hi, b.hi)};
}
HWY_INLINE Range widen(Range x, V radius) { return {x.minus_lo + radius, x.hi + radius}; }
HWY_INLINE Range absolute(Range x) { return {Min(Min(x.minus_lo, x.hi), all(0)), magnitude(x)}; }

HWY_INLINE Range operator-(Range x) { return {x.hi, x.minus_lo}; }
HWY_INLINE Range operator+(Range a, Range b) { return {a.minus_lo + b.minus_lo, a.hi + b.hi}; }
HWY_INLINE Range operator-(Range a, Range b) { return a + -b; }
HWY_INLINE Range negate_if(Mask m, Range x) { return pick(m, -x, x); }

/// For a factor >= 0.
HWY_INLINE Range scale(Range x, V factor) { return {x.minus_lo * factor, x.hi * factor}; }

/// For two quantities >= 0, where b's lower end is too.
HWY_INLINE Range times(Range a, Range b) { return {a.minus_lo * lo(b), a.hi * b.hi}; }

/// For a quantity a >= 0, and b > 0.
HWY_INLINE Range over(Range a, Range b) { return {a.minus_lo / b.hi, a.hi / lo(b)}; }

/// For a of any sign, and b >= 0, with no 0 times infinity.
HWY_INLINE Range signed_times(Range a, Range b) {
  return {a.minus_lo * pick(a.minus_lo > all(0), b.hi, lo(b)),
          a.hi * pick(a.hi > all(0), b.hi, lo(b))};
}

/// For a of any sign, and b >= 0 but not [0, 0].
HWY_INLINE Range signed_over(Range a, Range b) {
  const V least = Abs(b.minus_lo);
  return {a.minus_lo / pick(a.minus_lo > all(0), least, b.hi),
          a.hi / pick(a.hi > all(0), least, b.hi)};
}

HWY_INLINE Range square(Range x) { return times(absolute(x), absolute(x)); }

/// An infinite end is not a value, so 0 times it is 0.
HWY_INLINE V multiply_ends(V a, V b) {
  const V product = a * b;
  return IfThenElseZero(product == product, product);
}

/// For each end of a, its sign says which end of b gives the greatest and the least product.
HWY_INLINE Range operator*(Range a, Range b) {
  const Mask lo_positive = is_positive(a);
  const Mask hi_positive = a.hi > all(0);
  const V b_lo = lo(b);
  return {Max(multiply_ends(a.minus_lo, pick(lo_positive, b_lo, b.hi)),
              multiply_ends(Neg(a.hi), pick(hi_positive, b_lo, b.hi))),
          Max(multiply_ends(lo(a), pick(lo_positive, b.hi, b_lo)),
              multiply_ends(a.hi, pick(hi_positive, b.hi, b_lo)))};
}

/// The values where b is not 0.
HWY_INLINE Range operator/(Range a, Range b) {
  const Mask flip = b.hi <= all(0);
  const Range divisor = negate_if(flip, b);
  const Range quotient = signed_over(negate_if(flip, a), divisor);
  if (HWY_LIKELY(every(is_positive(divisor)))) return quotient;
  const Mask bounded = And(divisor.hi > all(0), Or(is_nonnegative(divisor), is_exactly(a, 0)));
  return pick(bounded, quotient, entire());
}

/// For x >= 0. A root rounded up is exact just if its square rounded up is x; if it is not, the
/// double before it is below the true root.
HWY_INLINE Range square_root(Range x) {
  const V above = Sqrt(lo(x));
  return {above * pick(above * above == lo(x), all(-1), all(-(1 - 0x1p-53))), Sqrt(x.hi)};
}

/// For x >= 0 and n >= 1.
HWY_INLINE Range raise(Range x, std::uint32_t n) {
  for (; n % 2 == 0; n /= 2) x = times(x, x);
  Range result = x;
  while ((n /= 2) != 0) {
    x = times(x, x);
    if (n % 2 == 1) result = times(result, x);
  }
  return result;
}

/// Coefficients first, first + 2, ... by Horner's rule.
template <std::size_t first, std::size_t terms>
HWY_INLINE V every_other_term(const series::Series<terms>& s, V z_squared) {
  if constexpr (first + 2 >= terms) {
    return all(s.coefficients[first]);
  } else {
    return every_other_term<first + 2>(s, z_squared) * z_squared + all(s.coefficients[first]);
  }
}

/// Encloses the series' sum, for z within its radius. The bound is in series.h.
template <std::size_t terms>
HWY_INLINE Range sum_of(const series::Series<terms>& s, Range z) {
  const V z_squared = z.hi * z.hi;
  const V sum = every_other_term<0>(s, z_squared) + z.hi * every_other_term<1>(s, z_squared);
  return widen(point(sum), all(s.error) + all(s.slope) * width(z));
}

/// x - x^3 S(x^2), for a positive series S.
template <std::size_t terms>
HWY_INLINE Range odd_series(const series::Series<terms>& s, Range x) {
  const Range z = square(x);
  return x - signed_times(x, times(z, sum_of(s, z)));
}

}  // namespace lemmacert::arith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

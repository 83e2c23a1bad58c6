// DoubleInterval, one interval at a time. Its four operations give the bits of directed rounding
// without a switch of the rounding mode, by finding on which side of the exact result the rounded
// one fell.

#include "arith/interval/double_interval.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "arith/interval/arb_interval.h"
#include "arith/interval/lanes.h"

namespace lemmacert::arith {
namespace {

// 0, or of a size within 2^-256 and 2^256: then neither a result nor its error under- or overflows.
bool is_moderate(double x) {
  const std::uint64_t size = std::bit_cast<std::uint64_t>(x) << 1;
  return static_cast<bool>((size == 0) | ((size >> 53) - (1023 - 256) < 512));
}

inline bool are_moderate(const DoubleInterval& a, const DoubleInterval& b) {
  return is_moderate(a.lo()) && is_moderate(a.hi()) && is_moderate(b.lo()) && is_moderate(b.hi());
}

// The least double that is not below the exact result, given the rounded one.
double round_up(double rounded, bool is_too_low) {
  const auto bits = std::bit_cast<std::int64_t>(rounded);
  return std::bit_cast<double>(bits + (((bits >> 63) | 1) & -std::int64_t{is_too_low}));
}

// Taking the larger term from the rounded sum is exact, in every rounding mode. Taking the smaller
// may round, but monotonically, so it never shows an error that is not there.
double add_up(double a, double b) {
  const double sum = a + b;
  return round_up(sum, static_cast<bool>((sum - a < b) | (sum - b < a)));
}

double multiply_up(double a, double b) {
  const double product = a * b;
  return round_up(product, std::fma(a, b, -product) > 0);
}

// Needs b > 0.
double divide_up(double a, double b) {
  const double quotient = a / b;
  return round_up(quotient, std::fma(quotient, b, -a) < 0);
}

// Zeros come out as +0, as they do in lanes.
DoubleInterval from_upper_bounds(double minus_lo, double hi, const DoubleInterval& a,
                                 const DoubleInterval& b) {
  return DoubleInterval::between(0 - minus_lo, hi + 0, std::min(a.regularity(), b.regularity()));
}

DoubleInterval abs_of(const DoubleInterval& x) {
  const double least = std::max({x.lo(), -x.hi(), 0.0}), most = std::max(-x.lo(), x.hi());
  const Regularity cap = least > 0 ? Regularity::smooth : Regularity::continuous;
  return DoubleInterval::between(least + 0, most + 0, std::min(x.regularity(), cap));
}

/// The operations that only pick among moderate ends, which needs no lanes.
std::optional<DoubleInterval> pick_ends(Op op, const DoubleInterval& a, const DoubleInterval& b) {
  const Regularity least = std::min(a.regularity(), b.regularity());
  const bool are_apart = a.hi() < b.lo() || b.hi() < a.lo();
  const Regularity kinked = are_apart ? least : std::min(least, Regularity::continuous);
  const double low = std::min(a.lo(), b.lo()) + 0, inner_low = std::max(a.lo(), b.lo()) + 0;
  const double high = std::max(a.hi(), b.hi()) + 0, inner_high = std::min(a.hi(), b.hi()) + 0;
  switch (op) {
    case Op::hull: return DoubleInterval::between(low, high, least);
    case Op::min: return DoubleInterval::between(low, inner_high, kinked);
    case Op::max: return DoubleInterval::between(inner_low, high, kinked);
    case Op::lower: return DoubleInterval::between(low, low, least);
    case Op::upper: return DoubleInterval::between(high, high, least);
    case Op::abs: return abs_of(a);
    case Op::meet:
      if (are_apart) return std::nullopt;
      return DoubleInterval::between(inner_low, inner_high, a.regularity());
    default: return std::nullopt;
  }
}

}  // namespace

DoubleInterval::DoubleInterval(const Rational& value) {
  const fmpz numerator = *fmpq_numref(value.raw());
  const fmpz denominator = *fmpq_denref(value.raw());
  const auto is_double = [](fmpz x) { return !COEFF_IS_MPZ(x) && std::llabs(x) <= (1LL << 53); };
  if (is_double(numerator) && is_double(denominator)) {
    *this = point(static_cast<double>(numerator)) / point(static_cast<double>(denominator));
  } else {
    const PrecisionScope scope(64);
    *this = ArbInterval(value).to_double_interval();
  }
}

DoubleInterval DoubleInterval::pi() { return between(0x1.921fb54442d18p+1, 0x1.921fb54442d19p+1); }

bool DoubleInterval::is_finite() const { return std::isfinite(lo_) && std::isfinite(hi_); }

DoubleInterval DoubleInterval::midpoint() const {
  return point(std::clamp(is_finite() ? lo_ / 2 + hi_ / 2 : 0, lo_, hi_));
}

DoubleInterval DoubleInterval::symmetric() const {
  const double size = std::max(std::abs(lo_), std::abs(hi_));
  return between(negated(size), size, regularity_);
}

double DoubleInterval::log2_magnitude() const {
  return std::log2(std::max(std::abs(lo_), std::abs(hi_)));
}

double DoubleInterval::log2_width() const {
  const double width = hi_ - lo_;
  return std::isfinite(width) ? std::log2(width) : std::log2(hi_ / 2 - lo_ / 2) + 1;
}

DoubleInterval operator+(const DoubleInterval& a, const DoubleInterval& b) {
  if (!are_moderate(a, b)) return apply_in_one_lane(Op::add, a, b, b, 0);
  return from_upper_bounds(add_up(-a.lo_, -b.lo_), add_up(a.hi_, b.hi_), a, b);
}

DoubleInterval operator-(const DoubleInterval& a, const DoubleInterval& b) {
  if (!are_moderate(a, b)) return apply_in_one_lane(Op::sub, a, b, b, 0);
  return from_upper_bounds(add_up(-a.lo_, b.hi_), add_up(a.hi_, -b.lo_), a, b);
}

// The cases are those of the product of ArbInterval.
DoubleInterval operator*(const DoubleInterval& a, const DoubleInterval& b) {
  if (!are_moderate(a, b)) return apply_in_one_lane(Op::mul, a, b, b, 0);
  if (b.lo_ < 0 && b.hi_ > 0) {
    return from_upper_bounds(std::max(multiply_up(-a.lo_, b.hi_), multiply_up(-a.hi_, b.lo_)),
                             std::max(multiply_up(a.lo_, b.lo_), multiply_up(a.hi_, b.hi_)), a, b);
  }
  const double least = b.lo_ >= 0 ? a.lo_ : a.hi_;
  const double most = b.lo_ >= 0 ? a.hi_ : a.lo_;
  return from_upper_bounds(multiply_up(-least, least >= 0 ? b.lo_ : b.hi_),
                           multiply_up(most, most >= 0 ? b.hi_ : b.lo_), a, b);
}

DoubleInterval operator/(const DoubleInterval& a, const DoubleInterval& b) {
  if (!are_moderate(a, b) || (b.lo_ <= 0 && b.hi_ >= 0))
    return apply_in_one_lane(Op::div, a, b, b, 0);
  if (b.hi_ < 0) return -a / -b;
  return from_upper_bounds(divide_up(-a.lo_, a.lo_ >= 0 ? b.hi_ : b.lo_),
                           divide_up(a.hi_, a.hi_ <= 0 ? b.hi_ : b.lo_), a, b);
}

DoubleInterval apply(Op op, const DoubleInterval& a, const DoubleInterval& b,
                     const DoubleInterval& c, int n) {
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::div: return a / b;
    case Op::neg: return -a;
    default: break;
  }
  if (const DoubleInterval& second = arity(op) == 1 ? a : b; are_moderate(a, second)) {
    if (op == Op::sqr) return (abs_of(a) * abs_of(a)).with_regularity(a.regularity());
    if (const std::optional<DoubleInterval> picked = pick_ends(op, a, second)) return *picked;
  }
  return apply_in_one_lane(op, a, b, c, n);
}

}  // namespace lemmacert::arith

#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "arith/functions.h"
#include "arith/interval/regularity.h"
#include "arith/rational.h"

namespace lemmacert::arith {

/// An interval of doubles, rounded outward. See Regularity for its contract.
/// ArbInterval has the same members, so that rules are written once for both.
class DoubleInterval {
 public:
  DoubleInterval() = default;  ///< Exactly 0.
  DoubleInterval(int integer) : lo_(integer), hi_(integer) {}
  DoubleInterval(double) = delete;  // 0.1 is not 1/10: say point or between.
  explicit DoubleInterval(const Rational& value);

  static DoubleInterval between(double lo, double hi, Regularity regularity = Regularity::smooth) {
    DoubleInterval result;
    result.lo_ = lo;
    result.hi_ = hi;
    result.regularity_ = regularity;
    return result;
  }
  static DoubleInterval point(double value) { return between(value, value); }
  static DoubleInterval pi();
  static DoubleInterval unknown() {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return between(-infinity, infinity, Regularity::unknown);
  }

  /// The ends, rounded outward to doubles.
  [[nodiscard]] double lo() const { return lo_; }
  [[nodiscard]] double hi() const { return hi_; }
  [[nodiscard]] Regularity regularity() const { return regularity_; }
  [[nodiscard]] bool is_defined() const { return regularity_ >= Regularity::defined; }
  [[nodiscard]] bool is_smooth() const { return regularity_ == Regularity::smooth; }
  [[nodiscard]] DoubleInterval with_regularity(Regularity regularity) const {
    return between(lo_, hi_, regularity);
  }

  // These speak of the ends alone, whatever the regularity. False means "not shown".
  [[nodiscard]] bool is_positive() const { return lo_ > 0; }
  [[nodiscard]] bool is_nonnegative() const { return lo_ >= 0; }
  [[nodiscard]] bool is_negative() const { return hi_ < 0; }
  [[nodiscard]] bool is_nonpositive() const { return hi_ <= 0; }
  [[nodiscard]] bool is_zero() const { return lo_ == 0 && hi_ == 0; }
  [[nodiscard]] bool is_point() const { return lo_ == hi_; }
  [[nodiscard]] bool is_finite() const;
  [[nodiscard]] bool contains(const DoubleInterval& other) const {
    return lo_ <= other.lo_ && other.hi_ <= hi_;
  }

  /// Some point of the interval, at its middle if it is finite.
  [[nodiscard]] DoubleInterval midpoint() const;
  /// [-m, m] for the largest absolute value m.
  [[nodiscard]] DoubleInterval symmetric() const;
  /// Estimates, for choosing steps only: -inf for 0, +inf if unbounded. They do not underflow.
  [[nodiscard]] double log2_magnitude() const;
  [[nodiscard]] double log2_width() const;

  friend DoubleInterval apply(Op op, const DoubleInterval& a, const DoubleInterval& b,
                              const DoubleInterval& c, int n);
  friend DoubleInterval operator-(const DoubleInterval& a) {
    return between(negated(a.hi_), negated(a.lo_), a.regularity_);
  }
  friend DoubleInterval operator+(const DoubleInterval& a, const DoubleInterval& b);
  friend DoubleInterval operator-(const DoubleInterval& a, const DoubleInterval& b);
  friend DoubleInterval operator*(const DoubleInterval& a, const DoubleInterval& b);
  friend DoubleInterval operator/(const DoubleInterval& a, const DoubleInterval& b);
  DoubleInterval& operator+=(const DoubleInterval& other) { return *this = *this + other; }
  DoubleInterval& operator-=(const DoubleInterval& other) { return *this = *this - other; }
  DoubleInterval& operator*=(const DoubleInterval& other) { return *this = *this * other; }

 private:
  /// Leaves 0 as +0, and does no arithmetic, which could flush a subnormal number.
  static double negated(double x) { return std::bit_cast<std::uint64_t>(x) << 1 == 0 ? 0 : -x; }

  double lo_ = 0;
  double hi_ = 0;
  Regularity regularity_ = Regularity::smooth;
};

}  // namespace lemmacert::arith

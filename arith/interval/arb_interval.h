#pragma once

#include "arith/flint.h"
#include "arith/functions.h"
#include "arith/interval/double_interval.h"
#include "arith/rational.h"

namespace lemmacert::arith {

/// Sets the bits that ArbInterval rounds to on this thread while it lives. The default is 64.
class PrecisionScope {
 public:
  explicit PrecisionScope(long bits);
  PrecisionScope(const PrecisionScope&) = delete;
  PrecisionScope& operator=(const PrecisionScope&) = delete;
  ~PrecisionScope();

 private:
  long outer_;
};

[[nodiscard]] long working_precision();

/// Has FLINT's caches of this thread freed when it ends. ArbInterval calls it by itself.
void free_flint_caches_at_thread_exit();

/// An interval with arbitrary-precision ends, on Arb. Its members mean what those of DoubleInterval
/// do.
class ArbInterval {
 public:
  ArbInterval();
  ArbInterval(int integer);
  ArbInterval(double) = delete;
  explicit ArbInterval(const Rational& value);
  explicit ArbInterval(const DoubleInterval& value);
  ArbInterval(const ArbInterval& other);
  ArbInterval(ArbInterval&& other) noexcept;
  ArbInterval& operator=(const ArbInterval& other);
  ArbInterval& operator=(ArbInterval&& other) noexcept;
  ~ArbInterval();

  static ArbInterval between(double lo, double hi, Regularity regularity = Regularity::smooth);
  static ArbInterval point(double value) { return between(value, value); }
  /// Takes the ends as they are, without rounding.
  static ArbInterval from_ends(const arf_struct* lo, const arf_struct* hi,
                               Regularity regularity = Regularity::smooth);
  static ArbInterval pi();
  static ArbInterval unknown();
  /// Smooth for a finite ball, else unknown().
  static ArbInterval from_ball(const arb_struct* ball);
  void to_ball(arb_struct* ball) const;
  [[nodiscard]] DoubleInterval to_double_interval() const {
    return DoubleInterval::between(lo(), hi(), regularity_);
  }
  [[nodiscard]] const arf_struct* exact_lo() const { return &lo_; }
  [[nodiscard]] const arf_struct* exact_hi() const { return &hi_; }

  [[nodiscard]] double lo() const;
  [[nodiscard]] double hi() const;
  [[nodiscard]] Regularity regularity() const { return regularity_; }
  [[nodiscard]] bool is_defined() const { return regularity_ >= Regularity::defined; }
  [[nodiscard]] bool is_smooth() const { return regularity_ == Regularity::smooth; }
  [[nodiscard]] ArbInterval with_regularity(Regularity regularity) const&;
  [[nodiscard]] ArbInterval with_regularity(Regularity regularity) &&;
  /// The ends rounded outward to the working precision.
  [[nodiscard]] ArbInterval rounded() const;

  [[nodiscard]] bool is_positive() const;
  [[nodiscard]] bool is_nonnegative() const;
  [[nodiscard]] bool is_negative() const;
  [[nodiscard]] bool is_nonpositive() const;
  [[nodiscard]] bool is_zero() const;
  [[nodiscard]] bool is_point() const;
  [[nodiscard]] bool is_finite() const;
  [[nodiscard]] bool contains(const ArbInterval& other) const;

  [[nodiscard]] ArbInterval midpoint() const;
  [[nodiscard]] ArbInterval symmetric() const;
  [[nodiscard]] double log2_magnitude() const;
  [[nodiscard]] double log2_width() const;

  friend ArbInterval apply(Op op, const ArbInterval& a, const ArbInterval& b, const ArbInterval& c,
                           int n);
  friend ArbInterval operator-(const ArbInterval& a);
  friend ArbInterval operator+(const ArbInterval& a, const ArbInterval& b);
  friend ArbInterval operator-(const ArbInterval& a, const ArbInterval& b);
  friend ArbInterval operator*(const ArbInterval& a, const ArbInterval& b);
  friend ArbInterval operator/(const ArbInterval& a, const ArbInterval& b);
  ArbInterval& operator+=(const ArbInterval& other);
  ArbInterval& operator-=(const ArbInterval& other) { return *this = *this - other; }
  ArbInterval& operator*=(const ArbInterval& other) { return *this = *this * other; }

 private:
  arf_struct lo_{};
  arf_struct hi_{};
  Regularity regularity_ = Regularity::smooth;
};

template <class T>
concept Enclosure = std::same_as<T, DoubleInterval> || std::same_as<T, ArbInterval>;

}  // namespace lemmacert::arith

#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "arith/flint.h"

namespace lemmacert::arith {

/// An exact rational number, always in lowest terms.
class Rational {
 public:
  Rational() { fmpq_init(&value_); }
  Rational(long integer) : Rational() { fmpq_set_si(&value_, integer, 1); }
  Rational(int integer) : Rational(long{integer}) {}
  Rational(long numerator, long denominator);
  Rational(double) = delete;  // 0.1 is not 1/10: say from_double.
  Rational(const Rational& other) : Rational() { fmpq_set(&value_, &other.value_); }
  Rational(Rational&& other) noexcept : Rational() { fmpq_swap(&value_, &other.value_); }
  Rational& operator=(Rational other) noexcept {
    fmpq_swap(&value_, &other.value_);
    return *this;
  }
  ~Rational() { fmpq_clear(&value_); }

  /// The exact value of a finite double.
  static Rational from_double(double value);
  /// Reads "12", "-3/4" or "0.25".
  static std::optional<Rational> parse(std::string_view text);
  static Rational factorial(unsigned long n);
  /// The rational with the least denominator in [lo, hi].
  static Rational simplest_between(const Rational& lo, const Rational& hi);

  [[nodiscard]] int sign() const { return fmpq_sgn(&value_); }
  [[nodiscard]] bool is_zero() const { return fmpq_is_zero(&value_) != 0; }
  [[nodiscard]] bool is_one() const { return fmpq_is_one(&value_) != 0; }
  [[nodiscard]] bool is_integer() const { return fmpz_is_one(fmpq_denref(&value_)) != 0; }
  /// The value, if it is an integer of at most 62 bits.
  [[nodiscard]] std::optional<long> to_long() const;
  /// A nearby double, for guesses only.
  [[nodiscard]] double approximate() const;
  [[nodiscard]] std::string to_string() const;
  /// The bit length of the longer of numerator and denominator.
  [[nodiscard]] long bits() const { return static_cast<long>(fmpq_height_bits(&value_)); }
  /// The same on every machine.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] Rational numerator() const;
  [[nodiscard]] Rational denominator() const;
  [[nodiscard]] Rational floor() const;
  [[nodiscard]] Rational ceil() const { return -(-*this).floor(); }
  [[nodiscard]] Rational abs() const { return sign() < 0 ? -*this : *this; }
  /// Throws std::domain_error for a negative power of 0.
  [[nodiscard]] Rational pow(long exponent) const;
  /// The nonnegative n-th root, if it is rational.
  [[nodiscard]] std::optional<Rational> root(long n) const;

  Rational operator-() const;
  Rational& operator+=(const Rational& other);
  Rational& operator-=(const Rational& other);
  Rational& operator*=(const Rational& other);
  /// Throws std::domain_error for a divisor of 0.
  Rational& operator/=(const Rational& other);
  friend Rational operator+(Rational a, const Rational& b) { return std::move(a += b); }
  friend Rational operator-(Rational a, const Rational& b) { return std::move(a -= b); }
  friend Rational operator*(Rational a, const Rational& b) { return std::move(a *= b); }
  friend Rational operator/(Rational a, const Rational& b) { return std::move(a /= b); }
  friend bool operator==(const Rational& a, const Rational& b) {
    return fmpq_equal(&a.value_, &b.value_) != 0;
  }
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    return fmpq_cmp(&a.value_, &b.value_) <=> 0;
  }

  [[nodiscard]] const fmpq* raw() const { return &value_; }
  fmpq* raw() { return &value_; }

 private:
  fmpq value_{};
};

}  // namespace lemmacert::arith

#pragma once

#include <optional>

#include "arith/tape/complex.h"

// The arithmetic and the elementary functions behind `continuation`. Throughout, z = x + iy.

namespace lemmacert::arith::plane {

/// Where rest < 1/2, z = exp(exponent + e), with |e| <= 2 rest. Both terms are then real at real
/// points, and holomorphic if smooth. So it is for z = exp(exponent) (1 + u) with |u| <= rest.
struct Leading {
  Complex exponent;
  Value rest;
};

/// A complex value, with what a rectangle loses once the phase turns.
struct Point : Complex {
  Point() = default;
  Point(Value re, Value im) : Complex{re, im} {}
  Point(const Complex& z) : Complex(z) {}
  [[nodiscard]] bool is_real() const { return im.is_zero(); }

  /// Encloses |z|, whatever its regularity.
  std::optional<Value> modulus;
  /// Encloses its argument where its real part is positive.
  std::optional<Value> argument;
  /// Where smooth, a holomorphic logarithm that is real at real points.
  std::optional<Complex> logarithm;
  /// It lets the logarithm go on as the phase turns.
  std::optional<Leading> leading;
};

[[nodiscard]] Value constant_like(Value a, const Rational& value);
[[nodiscard]] Value zero_like(Value a);
[[nodiscard]] Point real(Value a);
[[nodiscard]] Point one_like(const Point& z);
[[nodiscard]] Value plus_or_minus(Value a);
[[nodiscard]] Value positive(Value a);
/// `value`, but unknown unless `other` is smooth.
[[nodiscard]] Value if_smooth(Value other, Value value);
[[nodiscard]] Point operator-(const Point& z);
[[nodiscard]] Point operator+(const Point& a, const Point& b);
[[nodiscard]] Point operator-(const Point& a, const Point& b);
[[nodiscard]] Point scaled(const Point& z, Value factor);
[[nodiscard]] Point times_i(const Point& z);
/// |z|, as regular as z even where it may be 0.
[[nodiscard]] Value modulus(const Point& z);
/// z, known to have this modulus.
[[nodiscard]] Point with_modulus(Point z, Value modulus);
[[nodiscard]] Point operator*(const Point& a, const Point& b);
[[nodiscard]] Point inverse(const Point& z);
[[nodiscard]] Point power(const Point& z, long n);
[[nodiscard]] Point exponential(const Point& z);
[[nodiscard]] Point choice(Value condition, const Point& a, const Point& b);
/// a + b, led by whichever is an exponential, or by the larger if both are.
[[nodiscard]] Point with_leading(const Point& a, const Point& b);
/// value + a complex number of modulus at most |radius|.
[[nodiscard]] Point disc(Value value, Value radius);
/// The principal branch, unless z has a logarithm, or a leading part whose phase turns far.
[[nodiscard]] Point logarithm(const Point& z);
[[nodiscard]] Point square_root(const Point& z);
[[nodiscard]] Point hyperbolic_cosine(const Point& z);
/// With s the sign of x, cosh z is exp(s z) / 2 times 1 + exp(-2 s z).
[[nodiscard]] Point led_hyperbolic_cosine(const Point& z);
[[nodiscard]] Point hyperbolic_sine(const Point& z);
/// (sinh 2x + i sin 2y) / (cosh 2x + cos 2y), with cosh 2x divided out so that wide x stay tight.
[[nodiscard]] Point hyperbolic_tangent(const Point& z);

}  // namespace lemmacert::arith::plane

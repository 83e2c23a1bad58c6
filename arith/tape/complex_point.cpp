#include "arith/tape/complex_point.h"

namespace lemmacert::arith::plane {
namespace {

Value sum(Value a, Value b) { return a.is_zero() ? b : b.is_zero() ? a : a + b; }

/// The logarithm that z brings to a product.
std::optional<Point> factor_logarithm(const Point& z) {
  if (z.logarithm) return *z.logarithm;
  if (!z.is_real() || (z.re.constant() && z.re.constant()->sign() <= 0)) return std::nullopt;
  return real(log(z.re));
}

/// A real factor leads itself.
std::optional<Leading> factor_leading(const Point& z) {
  if (!z.is_real()) return z.leading;
  const std::optional<Point> exponent = factor_logarithm(z);
  return exponent ? std::optional<Leading>({*exponent, z.im}) : std::nullopt;
}

/// |z| + x is 0 exactly on the cut.
Point principal_logarithm(const Point& z) {
  const Value size = modulus(z);
  const Value angle = 2 * atan(z.im / (size + z.re));
  const Value on_the_right = z.argument ? *z.argument : atan(z.im / z.re);
  return {log(size), meet(angle, select(positive(z.re), on_the_right, angle))};
}

}  // namespace

Value constant_like(Value a, const Rational& value) { return a.builder().constant(value); }
Value zero_like(Value a) { return constant_like(a, 0); }
Point real(Value a) { return {a, zero_like(a)}; }
Point one_like(const Point& z) { return real(constant_like(z.re, 1)); }
Value plus_or_minus(Value a) { return hull(-a, a); }
Value positive(Value a) { return less(zero_like(a), a); }

Value if_smooth(Value other, Value value) {
  return require(less(0 * smooth_only(other), constant_like(value, 1)), value);
}

Point operator-(const Point& z) {
  Point result{-z.re, -z.im};
  result.modulus = z.modulus;
  return result;
}
Point operator+(const Point& a, const Point& b) { return {sum(a.re, b.re), sum(a.im, b.im)}; }
Point operator-(const Point& a, const Point& b) { return a + -b; }
Point scaled(const Point& z, Value factor) {
  return {z.re * factor, z.is_real() ? z.im : z.im * factor};
}
Point times_i(const Point& z) { return {-z.im, z.re}; }

Value modulus(const Point& z) {
  const Value norm = sqr(z.re) + sqr(z.im);
  const Value plain = meet(hull(zero_like(norm), 1 + norm), z.is_real() ? abs(z.re) : sqrt(norm));
  return z.modulus ? meet(plain, *z.modulus) : plain;
}

Point with_modulus(Point z, Value modulus) {
  z.re = meet(z.re, plus_or_minus(modulus));
  z.im = meet(z.im, plus_or_minus(modulus));
  z.modulus = modulus;
  return z;
}

Point operator*(const Point& a, const Point& b) {
  Point result = a.is_real()   ? scaled(b, a.re)
                 : b.is_real() ? scaled(a, b.re)
                               : Point{a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  result.modulus = modulus(a) * modulus(b);
  if (a.logarithm || b.logarithm) {
    const auto log_a = factor_logarithm(a), log_b = factor_logarithm(b);
    if (log_a && log_b) result.logarithm = *log_a + *log_b;
  }
  if (a.leading || b.leading) {
    const auto lead_a = factor_leading(a), lead_b = factor_leading(b);
    if (lead_a && lead_b) {
      result.leading = {Point(lead_a->exponent) + lead_b->exponent,
                        sum(lead_a->rest, lead_b->rest)};
    }
  }
  return result;
}

Point inverse(const Point& z) {
  if (z.is_real()) return real(1 / z.re);
  const Value size = 1 / modulus(z);
  const Value unit = plus_or_minus(constant_like(size, 1));
  Point result{meet(z.re * size, unit) * size, -meet(z.im * size, unit) * size};
  result.modulus = size;
  if (z.logarithm) result.logarithm = -Point(*z.logarithm);
  if (z.leading) result.leading = {-Point(z.leading->exponent), z.leading->rest};
  return result;
}

Point power(const Point& z, long n) {
  if (n < 0) return power(inverse(z), -n);
  if (n == 0) return real(if_smooth(z.re + z.im, constant_like(z.re, 1)));
  if (n == 1) return z;
  const Point half = power(z, n / 2);
  Point result{sqr(half.re) - sqr(half.im), 2 * (half.re * half.im)};
  result.modulus = sqr(modulus(half));
  if (n % 2 == 1) result = result * z;
  if (n > 2) result = with_modulus(result, *result.modulus);
  if (z.logarithm) result.logarithm = scaled(*z.logarithm, constant_like(z.re, n));
  return result;
}

Point exponential(const Point& z) {
  const Value size = exp(z.re);
  Point result{size * cos(z.im), size * sin(z.im)};
  result.modulus = size;
  result.logarithm = z;
  result.leading = {z, zero_like(size)};
  return result;
}

Point choice(Value condition, const Point& a, const Point& b) {
  return {select(condition, a.re, b.re), select(condition, a.im, b.im)};
}

Point with_leading(const Point& a, const Point& b) {
  const auto is_exponential = [](const Point& z) { return z.leading && z.leading->rest.is_zero(); };
  if (!is_exponential(a)) return is_exponential(b) ? with_leading(b, a) : a + b;
  Point result = a + b;
  const Complex& w = a.leading->exponent;
  if (is_exponential(b)) {
    const Complex& v = b.leading->exponent;
    result.leading = {choice(less(v.re, w.re), w, v),
                      if_smooth(w.im + v.im, exp(-abs(w.re - v.re)))};
  } else {
    result.leading = {w, modulus(b) * exp(-w.re)};
  }
  return result;
}

Point disc(Value value, Value radius) {
  return {value + plus_or_minus(radius), plus_or_minus(radius)};
}

Point logarithm(const Point& z) {
  if (z.logarithm) return *z.logarithm;
  if (z.is_real()) return real(log(z.re));
  if (!z.leading) return principal_logarithm(z);
  const auto& [w, ratio] = *z.leading;
  const Value is_small = less(ratio, constant_like(ratio, {1, 2}));
  const Value turns = upper(less(constant_like(ratio, {3, 2}), abs(w.im)));
  const Point rest = disc(zero_like(ratio), require(is_small, 2 * ratio));
  return choice(held_constant(select(turns, lower(is_small), turns)), Point(w) + rest,
                principal_logarithm(z));
}

Point square_root(const Point& z) {
  const Point half_log = scaled(logarithm(z), constant_like(z.re, {1, 2}));
  if (z.logarithm) return exponential(half_log);
  const Value size = modulus(z);
  const Value re = sqrt((size + z.re) / 2);
  Point result = with_modulus({re, z.im / (2 * re)}, sqrt(size));
  result.logarithm = half_log;
  return result;
}

Point hyperbolic_cosine(const Point& z) {
  Point result{cosh(z.re) * cos(z.im), sinh(z.re) * sin(z.im)};
  result.modulus = sqrt(sqr(sinh(z.re)) + sqr(cos(z.im)));
  result.argument = atan(tanh(z.re) * tan(z.im));
  return result;
}

Point led_hyperbolic_cosine(const Point& z) {
  Point result = hyperbolic_cosine(z);
  result.leading = {scaled(z, sign(z.re)) - real(log(constant_like(z.re, 2))), exp(-2 * abs(z.re))};
  return result;
}

Point hyperbolic_sine(const Point& z) {
  Point result{sinh(z.re) * cos(z.im), cosh(z.re) * sin(z.im)};
  result.modulus = sqrt(sqr(sinh(z.re)) + sqr(sin(z.im)));
  return result;
}

Point hyperbolic_tangent(const Point& z) {
  const Value damping = sech(2 * z.re);
  const Value denominator = 1 + cos(2 * z.im) * damping;
  return {tanh(2 * z.re) / denominator, sin(2 * z.im) * damping / denominator};
}

}  // namespace lemmacert::arith::plane

#include "arith/tape/complex.h"

#include <map>
#include <optional>

#include "arith/tape/complex_point.h"
#include "arith/tape/generic_operator.h"
#include "arith/tape/interpret.h"

// Below, z = x + iy. A real value is constant on the rectangle, so a condition on a complex value
// is made unknown unless it is decided there.

namespace lemmacert::arith {
namespace {

using namespace plane;

/// Its argument, smooth wherever it is defined: a parameter is constant in the complex variable.
class HeldConstant final : public GenericOperator<HeldConstant> {
 public:
  std::size_t output_count() const override { return 1; }

 private:
  friend class GenericOperator<HeldConstant>;

  template <Enclosure T>
  static std::vector<AsymptoticBound<T>> growth_in(std::span<const AsymptoticBound<T>> arguments) {
    AsymptoticBound<T> value = arguments[0];
    if (value.is_defined()) value.range = value.range.with_regularity(Regularity::smooth);
    return {value};
  }
  template <Enclosure T>
  static Columns<T> run_in(Columns<T> arguments, std::size_t, Accuracy) {
    for (T& value : arguments[0]) {
      if (value.is_defined()) value = value.with_regularity(Regularity::smooth);
    }
    return arguments;
  }
};

/// f(z) = f(x) + iy times a mean of f' on the segment from x to z.
template <class Derivative>
Point along_vertical(Op f, const Point& z, Derivative derivative) {
  const Point slopes = derivative(Point{z.re, hull(zero_like(z.im), z.im)});
  return real(apply(f, z.re, z.re, z.re, 0)) + times_i(scaled(slopes, z.im));
}

Point erf_derivative(const Point& z) {
  return scaled(exponential(-power(z, 2)), 2 / sqrt(z.re.builder().pi()));
}

/// erfcx(z) / erfcx(x) is E exp(-2iyT), where T has the density of exp(-t^2 - 2xt) on t > 0: a
/// truncated normal law, so of variance at most 1/2, and of mean hazard - x. With
/// w = E exp(-2iy(T - E T)), which has |w| <= 1 and Re w >= 1 - y^2,
///     erfc(z) = erfc(x) exp(y^2 - 2iy hazard) w.
/// For |y| < 1 this has no zero, and keeps its relative accuracy however small erfc(x) is.
Point complementary_error(const Point& z) {
  Point result = along_vertical(Op::erfc, z, [](const Point& s) { return -erf_derivative(s); });
  const Value x = z.re, y = z.im, zero = zero_like(x);
  const Value hazard = 1 / (sqrt(x.builder().pi()) * erfcx(x));
  const Value right = max(x, zero);
  const Value monotone = log(erfc(min(x, zero))) + log(erfcx(right)) - sqr(right);
  const Value log_size = meet(log(erfcx(x)) - sqr(x), monotone) + sqr(y);
  const Value least_re = 1 - sqr(y);
  // tan |arg w| <= sqrt(1 - (1 - y^2)^2) / (1 - y^2) <= 3|y|/2 / (1 - y^2).
  const Value angle = plus_or_minus(atan(Rational(3, 2) * y / least_re));
  result.logarithm = Complex{log_size + hull(log(least_re), zero), angle - 2 * y * hazard};
  return with_modulus(result, exp(log_size) * hull(max(least_re, zero), constant_like(x, 1)));
}

/// By the integral above, |erfcx(z)| <= erfcx(x) and |erfcx'(z)| <= |erfcx'(x)|.
Point scaled_complementary_error(const Point& z) {
  const Value value = erfcx(z.re);
  const Value slope = 2 / sqrt(z.re.builder().pi()) - 2 * z.re * value;
  const Value least = max(1 - sqr(z.im), zero_like(value));
  return with_modulus(disc(value, z.im * slope), value * hull(least, constant_like(value, 1)));
}

/// q' = sqrt(2 pi) exp(q^2 / 2) is at most `speed` within r = 1/(1 + |q(x)|) of q(x), since
/// |q| r + r^2/2 <= 1. So by Picard's theorem q is holomorphic within r / speed of x.
Point quantile(const Point& z) {
  const Value value = normal_quantile(z.re);
  const Value radius = z.im * sqrt(2 * value.builder().pi()) * exp(1 + sqr(value) / 2);
  return disc(require(positive(1 - abs(radius) * (1 + abs(value))), value), radius);
}

/// The change of log gamma from x to z. Its second derivative, the sum of (z + k)^-2, is at most
/// its value at x in size; and |gamma(z)| <= |gamma(x)|.
Point log_gamma_change(const Point& z) {
  const Value rest = sqr(z.im) * polygamma(z.re, 1) / 2;
  return {hull(-rest, zero_like(rest)), z.im * digamma(z.re) + plus_or_minus(rest)};
}

Point gamma_function(const Point& z) {
  const Point change = log_gamma_change(z);
  Point result = real(gamma(z.re)) * exponential(change);
  result.logarithm = real(lgamma(z.re)) + change;
  return result;
}

/// |polygamma(z, n + 1)| <= (n + 1)! sum |x + k|^-(n + 2). That is polygamma(x, n + 1) for even n,
/// and for odd n at most the geometric mean of its neighbours, by Cauchy-Schwarz.
Point polygamma_function(const Point& z, int n) {
  const Value value = n == 0 ? digamma(z.re) : polygamma(z.re, n);
  const Value slope = n % 2 == 0 ? polygamma(z.re, n + 1) : sqrt(value * polygamma(z.re, n + 2));
  return disc(value, z.im * slope);
}

/// The sign of the real part, unknown unless it is 1 or -1 throughout.
Value side(const Point& z) { return if_smooth(z.im, smooth_only(sign(z.re))); }

std::optional<Point> special_function(Op op, const Point& z, int n) {
  const Point one = one_like(z);
  const Value half = constant_like(z.re, {1, 2});
  const auto root_of_product = [](const Point& a, const Point& b) {
    return square_root(a) * square_root(b);
  };
  switch (op) {
    case Op::asin:
      return along_vertical(
          op, z, [&](const Point& s) { return inverse(root_of_product(one - s, one + s)); });
    case Op::acos: return real(z.re.builder().pi() / 2) - *special_function(Op::asin, z, 0);
    case Op::atan:
      return along_vertical(
          op, z, [&](const Point& s) { return inverse((one - times_i(s)) * (one + times_i(s))); });
    case Op::asinh:
      return along_vertical(op, z, [&](const Point& s) {
        return inverse(root_of_product(one - times_i(s), one + times_i(s)));
      });
    case Op::acosh:
      return along_vertical(
          op, z, [&](const Point& s) { return inverse(root_of_product(s - one, s + one)); });
    case Op::atanh:
      return along_vertical(op, z, [&](const Point& s) { return inverse((one - s) * (one + s)); });
    case Op::erf: return along_vertical(op, z, erf_derivative);
    case Op::erfc: return complementary_error(z);
    case Op::erfcx: return scaled_complementary_error(z);
    case Op::erfinv: return scaled(quantile(scaled(one + z, half)), sqrt(half));
    case Op::normal_pdf:
      return exponential(scaled(power(z, 2) + real(log(2 * z.re.builder().pi())), -half));
    case Op::normal_cdf: return real(half) * complementary_error(scaled(z, -sqrt(half)));
    case Op::normal_quantile: return quantile(z);
    case Op::gamma: return gamma_function(z);
    case Op::rgamma: return inverse(gamma_function(z));
    case Op::lgamma: return real(lgamma(z.re)) + log_gamma_change(z);
    case Op::digamma: return polygamma_function(z, 0);
    case Op::polygamma: return polygamma_function(z, n);
    default: return std::nullopt;
  }
}

std::optional<Point> function(Op op, const Point& z, int n) {
  const Value x = z.re, y = z.im;
  switch (op) {
    case Op::neg: return -z;
    case Op::sqr: return power(z, 2);
    case Op::powi: return power(z, n);
    case Op::sqrt: return square_root(z);
    case Op::exp: return exponential(z);
    case Op::expm1: return Point{expm1(x) * cos(y) - 2 * sqr(sin(y / 2)), exp(x) * sin(y)};
    case Op::log: return logarithm(z);
    case Op::log1p: {
      const Point plain = logarithm(with_leading(z, one_like(z)));
      return Point{meet(plain.re, log1p(2 * x + sqr(x) + sqr(y)) / 2), plain.im};
    }
    case Op::log2: return scaled(logarithm(z), 1 / log(constant_like(x, 2)));
    case Op::xlogx: return z * logarithm(z);
    case Op::sin: return -times_i(hyperbolic_sine(times_i(z)));
    case Op::cos: return hyperbolic_cosine(times_i(z));
    case Op::tan: return -times_i(hyperbolic_tangent(times_i(z)));
    case Op::sinh: return hyperbolic_sine(z);
    case Op::cosh: return led_hyperbolic_cosine(z);
    case Op::tanh: return hyperbolic_tangent(z);
    case Op::sech: return inverse(led_hyperbolic_cosine(z));
    case Op::abs: return scaled(z, side(z));
    case Op::sign:
    case Op::slope: return real(side(z));
    case Op::floor:
    case Op::ceil: return real(if_smooth(y, smooth_only(apply(op, x, x, x, 0))));
    case Op::nearby:
    case Op::smooth_only: return z;
    default: return special_function(op, z, n);
  }
}

class ComplexAlgebra {
 public:
  explicit ComplexAlgebra(TapeBuilder& builder) : builder_(builder) {}

  Point constant(const Rational& value) { return real(builder_.constant(value)); }
  Point pi() { return real(builder_.pi()); }
  Point unknown() { return real(builder_.unknown()); }

  Point apply(Op op, const Point& a, const Point& b, const Point& c, int n) {
    const int operands = arity(op);
    if (a.is_real() && (operands < 2 || b.is_real()) && (operands < 3 || c.is_real())) {
      return real(
          arith::apply(op, a.re, operands < 2 ? a.re : b.re, operands < 3 ? a.re : c.re, n));
    }
    if (operands == 1) return function(op, a, n).value_or(unknown());
    if (op == Op::select) return choice(held(a).re, held(b), held(c));
    return binary(op, held(a), held(b));
  }

  std::vector<Point> call(const std::shared_ptr<const Operator>& callee,
                          std::span<const Point> arguments) {
    std::vector<Value> reals;
    for (const Point& argument : arguments) {
      if (argument.is_real()) reals.push_back(argument.re);
    }
    std::vector<Point> results;
    if (reals.size() == arguments.size()) {
      for (const Value value : builder_.call(callee, reals)) results.push_back(real(value));
    } else {
      const std::vector<Complex> plain(arguments.begin(), arguments.end());
      for (const Complex& value : callee->continuation(plain)) results.emplace_back(value);
    }
    return results;
  }

  /// z, with the regularity of a constant if it is real.
  Point held(const Point& z) {
    if (!z.is_real() || z.re.constant()) return z;
    const auto [entry, is_new] = held_.try_emplace(z.re.index());
    if (is_new) entry->second = held_constant(z.re);
    return real(entry->second);
  }

 private:
  Point binary(Op op, const Point& a, const Point& b) {
    switch (op) {
      case Op::add: return with_leading(a, b);
      case Op::sub: return a - b;
      case Op::mul: return a * b;
      case Op::div: return a * inverse(b);
      case Op::pow: return general_power(a, b);
      case Op::min: return choice(positive(side(b - a)), a, b);
      case Op::max: return choice(positive(side(a - b)), a, b);
      case Op::less:
      case Op::less_equal: return real(positive(side(b - a)));
      case Op::equal: return real(equal(side(b - a), builder_.constant(0)));
      case Op::require: return {require(a.re, b.re), b.im};
      case Op::meet: return a;
      default: return unknown();
    }
  }

  Point general_power(const Point& base, const Point& exponent) {
    const Rational* constant = exponent.is_real() ? exponent.re.constant() : nullptr;
    if (constant && constant->to_long()) return power(base, *constant->to_long());
    const Point general = exponential(exponent * logarithm(base));
    if (constant || !exponent.is_real()) return general;
    // A parameter that turns out to be a natural number gives a polynomial, which has no cut.
    const Value k = exponent.re;
    const Value is_natural = lower(equal(floor(abs(k)), k));
    const Value near_cut = upper(less_equal(base.re, builder_.constant(0)));
    const Value is_polynomial = held_constant(select(is_natural, near_cut, is_natural));
    const Value bound = if_smooth(base.re + base.im, held_constant(pow(modulus(base), k)));
    return choice(is_polynomial, disc(builder_.constant(0), bound), general);
  }

  TapeBuilder& builder_;
  std::map<std::uint32_t, Value> held_;
};

}  // namespace

Value held_constant(Value parameter) {
  static const auto callee = std::make_shared<const HeldConstant>();
  return parameter.constant() ? parameter : parameter.builder().call(callee, {&parameter, 1})[0];
}

std::vector<Complex> continuation(const Tape& tape, std::span<const Complex> inputs) {
  ComplexAlgebra algebra(inputs[0].re.builder());
  const std::vector<Point> points(inputs.begin(), inputs.end());
  std::vector<Complex> results;
  for (const Point& output : interpret<Point>(tape, points, algebra)) {
    results.push_back(algebra.held(output));
  }
  return results;
}

}  // namespace lemmacert::arith

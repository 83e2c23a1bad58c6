// How each operation acts on growth. A rule gives terms that hold wherever the result has a value;
// an interval in a formula stands for some number in it, which may change with t. Whether there is
// a value is judged apart, in AsymptoticBound::of.

#include <algorithm>
#include <limits>

#include "arith/asymptotics/asymptotic_bound.h"

namespace lemmacert::arith {
namespace {

template <class T>
struct Rules {
  using G = AsymptoticBound<T>;
  using Terms = std::vector<Term<T>>;

  static T unit() { return T::between(0, 1); }
  static T half() { return T::point(0.5); }
  static G either(const G& a, const G& b) { return a * unit() + b * unit(); }
  static bool is_signed(const T& x) { return x.is_positive() || x.is_negative(); }

  /// Whether it tends to 0 and is small enough for a Taylor polynomial to be of use.
  static bool is_small(const G& u) {
    return u.line && !u.terms.empty() && Term<T>{}.outgrows(u.terms.front()) &&
           T::between(-0.5, 0.5).contains(u.range);
  }

  /// Taylor's formula at 0, for |u| <= 1/2. It keeps the order of 1 - cos(u) and the like.
  static G near_zero(Op op, const G& u) {
    const T between = hull(T(0), u.range);
    const G u2 = u * u, u3 = u2 * u;
    switch (op) {
      case Op::exp: return 1 + u + u2 * half() + u3 * (exp(between) / 6);
      case Op::log1p: return u - u2 * half() + u3 * (powi(between + 1, -3) / 3);
      case Op::sin: return u - u3 * (cos(between) / 6);
      case Op::sinh: return u + u3 * (cosh(between) / 6);
      case Op::cos: return 1 - u2 * half() + u2 * u2 * (cos(between) / 24);
      case Op::cosh: return 1 + u2 * half() + u2 * u2 * (cosh(between) / 24);
      case Op::erf: return u * (2 * exp(-sqr(between)) / sqrt(T::pi()));
      // The derivatives of these lie between 1 - u^2 and 1, and between 1 and 1 + 3 u^2.
      case Op::tanh:
      case Op::atan:
      case Op::asinh: return u - u3 * (unit() / 3);
      case Op::tan:
      case Op::asin: return u + u3 * unit();
      default: return {};
    }
  }

  /// The small u with a = (its first term) * (1 + u), if that term is exact enough to cancel.
  static std::optional<G> correction(const G& a) {
    if (a.terms.size() < 2) return std::nullopt;
    const Term<T>& lead = a.terms.front();
    if (!lead.coefficient.is_point() || !lead.has_exact_exponents()) return std::nullopt;
    Term<T> rest = a.line->collapse(std::span(a.terms).subspan(1)).relative_to(lead);
    rest.coefficient = rest.coefficient / lead.coefficient;
    const G u(a.line, {rest});
    return is_small(u) ? std::optional(u) : std::nullopt;
  }

  /// a^p, where `raise` takes a number to the power p.
  template <class Raise>
  static G power(const G& a, const T& p, Raise raise) {
    if (!a.line) return raise(a.range);
    const std::optional<G> u = correction(a);
    Term<T> term = u ? a.terms.front() : a.leading();
    const bool is_one = T(1).contains(term.coefficient);
    if (!is_one) term.coefficient = raise(term.coefficient);
    for (T& exponent : term.exponents) exponent *= p;
    G lead(a.line, {term});
    if (!u) return lead;
    return lead * (1 + *u * (p * pow(1 + hull(T(0), u->range), p - 1)));
  }

  static G integer_power(const G& a, int n) {
    if (n >= 1 && n <= 4 && a.terms.size() > 1) {
      return n == 1 ? a : a * integer_power(a, n - 1);
    }
    return power(a, T(n), [n](const T& x) { return powi(x, n); });
  }

  static G real_power(const G& a, const T& p) {
    return power(a, p, [&](const T& x) { return pow(max(x, T(0)), p); });
  }

  static G general_power(const G& a, const G& y) {
    if (!y.line && y.integer && y.range.is_point() && std::abs(y.range.lo()) < 1e6) {
      return integer_power(a, static_cast<int>(y.range.lo()));
    }
    const int sign = a.strict_sign();
    const bool nonnegative = sign > 0 || a.range.is_nonnegative();
    const G size = nonnegative ? a : abs(a);
    const T direction = nonnegative ? T(1) : T::between(-1, 1);
    if (!y.line) return real_power(size, y.range) * direction;
    if (sign != 0) return exp(y * log(size)) * direction;
    if (!y.range.is_nonnegative()) return {};
    // The base may be 0, so raise something positive that is no smaller.
    Term<T> bound = size.leading();
    bound.coefficient = upper(max(abs(bound.coefficient), T::point(0x1p-60)));
    return exp(y * log(G(y.line, {bound}))) * hull(T(0), direction);
  }

  static G logarithm(const G& a) {
    const std::optional<G> u = correction(a);
    const Term<T> term = u ? a.terms.front() : a.leading();
    const auto& [q, p, linear, g, b] = term.exponents;
    const T constant = T(1).contains(term.coefficient) ? T(0) : log(term.coefficient);
    const auto m = Term<T>::monomial;
    // log t is L - 1, and 0 <= log L <= sqrt L.
    const G lead(a.line, {m(b, 2, 0), m(g, 1, 1), m(linear, 1, 0), m(p, 0, 1),
                          m(q * unit(), 0, half()), m(constant - p, 0, 0)});
    return u ? lead + near_zero(Op::log1p, *u) : lead;
  }

  /// What exp turns into a factor, for each scale but the first. L stands in for log t.
  static Term<T> scale_term(std::size_t scale) {
    return Term<T>::monomial(1,
                             scale == Scale::log_t       ? 0
                             : scale == Scale::t_squared ? 2
                                                         : 1,
                             scale == Scale::log_t || scale == Scale::t_l ? 1 : 0);
  }

  /// The fastest scale in which exp(term) surely decays, or else the slowest that bounds the term.
  static std::size_t best_scale(const HalfLine<T>& line, const Term<T>& term) {
    std::size_t bounding = Scale::t_squared;
    for (std::size_t scale = Scale::t_squared; scale >= Scale::log_t; --scale) {
      const T ratio = line.range(term.relative_to(scale_term(scale)));
      if (ratio.is_negative()) return scale;
      if (ratio.is_finite()) bounding = scale;
    }
    return bounding;
  }

  static G exponential(const G& a) {
    Term<T> factor{T(1)};
    Terms bounded, between_scales;
    for (const Term<T>& term : a.terms) {
      std::size_t scale = Scale::log_t;
      while (scale < Scale::count && !term.is_like(scale_term(scale))) ++scale;
      if (scale < Scale::count) {
        factor.exponents[scale] += term.coefficient;
      } else {
        (a.line->range(term).is_finite() ? bounded : between_scales).push_back(term);
      }
    }
    if (!between_scales.empty()) {
      const Term<T> term = a.line->collapse(between_scales);
      const std::size_t scale = best_scale(*a.line, term);
      factor.exponents[scale] += a.line->range(term.relative_to(scale_term(scale)));
    }
    // exp(p L) is e^p t^p. For an unbounded p, write L as log t times 1 + 1 / log t.
    T& p = factor.exponents[Scale::log_t];
    if (p.is_finite() || !(a.line->start() - 1).is_positive()) {
      bounded.push_back({p});
    } else {
      p *= 1 + unit() / (a.line->log_start() - 1);
    }
    const G rest(a.line, std::move(bounded));
    if (is_small(rest)) return G(a.line, {factor}) * near_zero(Op::exp, rest);
    if (!rest.range.is_zero()) factor.coefficient = exp(rest.range);
    return G(a.line, {factor});
  }

  static G absolute(const G& a) {
    if (const int sign = a.strict_sign()) return a * sign;
    const Term<T> term = a.leading();
    return G(a.line, {{abs(term.coefficient), term.exponents}});
  }

  static G maximum(const G& a, const G& b) {
    if (const int sign = (a - b).strict_sign()) return sign > 0 ? a : b;
    if (a.range.is_nonnegative() && b.range.is_nonnegative()) return (a + b) * T::between(0.5, 1);
    return either(a, b);
  }

  /// Mills' ratio: 1 / (1 + 1 / (2 a^2)) <= sqrt(pi) a erfcx(a) <= 1 for a > 0.
  static G scaled_complement(const G& a) {
    if (a.range.lo() < 1) return exp(sqr(a)) * complement(a);
    return (1 / (1 + unit() / (2 * sqr(a.range))) / sqrt(T::pi())) / a;
  }

  /// In general erfc(a) >= exp(-2 a^2) / sqrt(2), because (a + s)^2 <= 2 a^2 + 2 s^2.
  static G complement(const G& a) {
    if (a.range.lo() >= 1) return exp(-sqr(a)) * scaled_complement(a);
    if (a.range.hi() <= -1) return 2 - complement(-a);
    if (a.range.hi() < 1 || a.range.is_finite()) return erfc(a.range);
    return exp(sqr(a) * T::between(-2, 0)) * T::between(0.5, 2);
  }

  /// sech(a) exp(a), which tanh and sech share.
  static T damping(const G& a) { return 2 / (1 + exp(-2 * a.range)); }

  static G hyperbolic_tangent(const G& a) {
    if (a.range.is_negative()) return -hyperbolic_tangent(-a);
    return a.range.is_positive() ? 1 - exp(a * -2) * damping(a) : G();
  }

  static G hyperbolic_secant(const G& a) {
    if (a.range.is_negative()) return hyperbolic_secant(-a);
    return a.range.is_positive() ? exp(-a) * damping(a) : 1 / cosh(a);
  }

  /// Stirling's formula and the like, which hold for a > 0.
  static G gamma_family(Op op, const G& a, int n) {
    if (a.strict_sign() <= 0) return {};
    switch (op) {
      case Op::gamma: return is_small(a) ? gamma(a.range + 1) / a : exp(lgamma(a));
      case Op::rgamma: return is_small(a) ? rgamma(a.range + 1) * a : exp(-lgamma(a));
      case Op::lgamma:
        if (is_small(a)) return lgamma(a.range + 1) - log(a);
        return (a - half()) * log(a) - a + log(2 * T::pi()) / 2 + unit() / 12 / a;
      default:
        if (op == Op::digamma || n == 0) return log(a) - T::between(0.5, 1) / a;
        // The sum of n! / (a + k)^(n + 1) is its integral plus at most its first term.
        return (powi(a, -n) + powi(a, -n - 1) * (unit() * n)) * (gamma(T(n)) * (n % 2 ? 1 : -1));
    }
  }

  static G unary(Op op, const G& a, int n) {
    if (is_small(a)) {
      if (G series = near_zero(op, a); series.line) return series;
    }
    switch (op) {
      case Op::sqr: return integer_power(a, 2);
      case Op::powi: return integer_power(a, n);
      case Op::sqrt: return power(a, half(), [](const T& x) { return sqrt(max(x, T(0))); });
      case Op::exp: return exponential(a);
      case Op::expm1: return exp(a) - 1;
      case Op::log: return logarithm(a);
      case Op::log1p: return log(1 + a);
      case Op::log2: return log(a) / log(T(2));
      case Op::xlogx: return a.strict_sign() > 0 ? a * log(a) : either(-sqrt(a), sqr(a));
      case Op::sinh: return (exp(a) - exp(-a)) * half();
      case Op::cosh: return (exp(a) + exp(-a)) * half();
      case Op::tanh: return hyperbolic_tangent(a);
      case Op::sech: return hyperbolic_secant(a);
      case Op::asinh:
        if (a.range.is_negative()) return -asinh(-a);
        return a.range.is_positive() ? log(a + sqrt(sqr(a) + 1)) : a * unit();
      case Op::acosh: return log(a + sqrt(sqr(a) - 1));
      case Op::atanh: return (log1p(a) - log1p(-a)) * half();
      case Op::erf: return 1 - complement(a);
      case Op::erfc: return complement(a);
      case Op::erfcx: return scaled_complement(a);
      case Op::normal_pdf: return exp(sqr(a) * -half()) / sqrt(2 * T::pi());
      case Op::normal_cdf: return complement(a * -sqrt(half())) * half();
      // Chernoff: the mass beyond x > 0 is at most exp(-x^2 / 2).
      case Op::normal_quantile: return either(-sqrt(log(a) * -2), sqrt(log(1 - a) * -2));
      case Op::gamma:
      case Op::rgamma:
      case Op::lgamma:
      case Op::digamma:
      case Op::polygamma: return gamma_family(op, a, n);
      case Op::abs: return absolute(a);
      case Op::sign:
      case Op::slope: return a.strict_sign() != 0 ? G(a.strict_sign()) : G();
      case Op::floor: return a.integer ? a : a - unit();
      case Op::ceil: return a.integer ? a : a + unit();
      case Op::smooth_only: return a.range.is_smooth() ? a : G();
      default: return {};
    }
  }

  static G rule(Op op, const G& a, const G& b, const G& c, int n) {
    switch (op) {
      case Op::div: return a * integer_power(b, -1);
      case Op::pow: return general_power(a, b);
      case Op::max: return maximum(a, b);
      case Op::min: return -maximum(-a, -b);
      case Op::less:
      case Op::less_equal:
      case Op::equal: {
        const int sign = (b - a).strict_sign();
        return sign == 0 ? G() : G(sign > 0 && op != Op::equal ? 1 : 0);
      }
      case Op::select: return a.range.is_positive() ? b : a.range.is_zero() ? c : either(b, c);
      case Op::require: return b;
      case Op::hull: return either(a, b);
      case Op::meet: return a.strict_sign() == 0 && b.strict_sign() != 0 ? b : a;
      default: return unary(op, a, n);
    }
  }

  /// Whether the operands keep off every kink and edge, although their ranges may reach one.
  static bool stays_inside(Op op, const G& a, const G& b) {
    switch (op) {
      case Op::sqrt:
      case Op::log:
      case Op::log2:
      case Op::xlogx:
      case Op::gamma:
      case Op::lgamma:
      case Op::digamma:
      case Op::polygamma: return a.strict_sign() > 0;
      case Op::powi:
      case Op::abs:
      case Op::sign:
      case Op::slope: return a.strict_sign() != 0;
      case Op::div: return b.strict_sign() != 0;
      case Op::log1p: return (1 + a).strict_sign() > 0;
      case Op::acosh: return (a - 1).strict_sign() > 0;
      case Op::asin:
      case Op::acos:
      case Op::atanh: return (1 + a).strict_sign() > 0 && (1 - a).strict_sign() > 0;
      case Op::normal_quantile: return a.strict_sign() > 0 && (1 - a).strict_sign() > 0;
      case Op::pow:
        if (b.integer) return b.range.is_nonnegative() || a.strict_sign() != 0;
        return a.strict_sign() > 0;
      case Op::min:
      case Op::max:
      case Op::less:
      case Op::less_equal:
      case Op::equal: return (a - b).strict_sign() != 0;
      default: return false;
    }
  }

  static bool gives_integer(Op op, const G& a, const G& b, const G& c, int n) {
    switch (op) {
      case Op::floor:
      case Op::ceil: return true;
      case Op::powi: return a.integer && n >= 0;
      case Op::sqr:
      case Op::abs: return a.integer;
      case Op::min:
      case Op::max: return a.integer && b.integer;
      case Op::select: return b.integer && c.integer;
      default: return false;
    }
  }

  static G tightened(G a) {
    a.range = a.tight_range();
    return a;
  }

  static G nonlinear(Op op, const G& a, const G& b, const G& c, int n) {
    T range = apply(op, a.range, b.range, c.range, n);
    if (!range.is_smooth() && stays_inside(op, a, b)) {
      range = range.with_regularity(std::min(a.range.regularity(), b.range.regularity()));
    }
    G result = a.line || b.line || c.line || op == Op::pow ? rule(op, a, b, c, n) : G();
    result.range = meet(range, result.range);
    result.integer = gives_integer(op, a, b, c, n) || G(result.range).integer;
    const auto useless = [](const Term<T>& term) { return !term.coefficient.is_finite(); };
    const bool flat = result.terms.size() == 1 && result.terms.front().is_flat();
    if (flat || (result.range.is_finite() &&
                 std::any_of(result.terms.begin(), result.terms.end(), useless))) {
      result.line = nullptr;
      result.terms.clear();
    }
    return result;
  }
};

}  // namespace

template <class T>
AsymptoticBound<T> AsymptoticBound<T>::of(Op op, const AsymptoticBound& a, const AsymptoticBound& b,
                                          const AsymptoticBound& c, int n) {
  using R = Rules<T>;
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::neg: return -a;
    default: break;
  }
  const AsymptoticBound x = R::tightened(a);
  if (arity(op) == 1) return R::nonlinear(op, x, x, x, n);
  const AsymptoticBound y = R::tightened(b);
  return R::nonlinear(op, x, y, arity(op) == 2 ? y : c, n);
}

template AsymptoticBound<DoubleInterval> AsymptoticBound<DoubleInterval>::of(
    Op, const AsymptoticBound&, const AsymptoticBound&, const AsymptoticBound&, int);
template AsymptoticBound<ArbInterval> AsymptoticBound<ArbInterval>::of(Op, const AsymptoticBound&,
                                                                       const AsymptoticBound&,
                                                                       const AsymptoticBound&, int);

}  // namespace lemmacert::arith

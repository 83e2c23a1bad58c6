// First, since FLINT 3 declares its conversions for GMP and MPFR only if they are included.
// clang-format off
#include <mpfr.h>
// clang-format on

#include "tests/lemmas/oracle/reference.h"

#include <boost/math/quadrature/tanh_sinh.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include "arith/deadline.h"

namespace lemmacert::oracle {
namespace {

using language::DistributionKind;
using language::Kind;
using language::Op;
using language::Range;
using Real = boost::multiprecision::number<boost::multiprecision::mpfr_float_backend<100>,
                                           boost::multiprecision::et_off>;

struct Undefined {};
struct Unsure {};

/// A value with a running estimate of its error.
struct Number {
  Real value = 0;
  Real error = 0;
};

mpfr_ptr raw(Real& x) { return x.backend().data(); }
mpfr_srcptr raw(const Real& x) { return x.backend().data(); }

/// Runs the computation, and adds to `error` if MPFR says that it rounded.
Number rounded(const std::function<Real()>& compute, const Real& error = 0) {
  mpfr_clear_flags();
  const Real value = compute();
  const bool inexact = mpfr_inexflag_p() != 0;
  if (mpfr_number_p(raw(value)) == 0 || mpfr_underflow_p() != 0) throw Unsure{};
  return {value, inexact ? error + ldexp(abs(value), -310) : error};
}

Number operator+(const Number& a, const Number& b) {
  return rounded([&] { return a.value + b.value; }, a.error + b.error);
}
Number operator-(const Number& a, const Number& b) { return a + Number{-b.value, b.error}; }
Number operator*(const Number& a, const Number& b) {
  return rounded([&] { return a.value * b.value; },
                 abs(a.value) * b.error + abs(b.value) * a.error + a.error * b.error);
}

int sign_of(const Number& a) {
  if (a.error != 0 && abs(a.value) <= 4 * a.error) throw Unsure{};
  return a.value.sign();
}
void require(bool condition) {
  if (!condition) throw Undefined{};
}
bool is_integer(const Number& a) { return sign_of(a - Number{round(a.value)}) == 0; }
long to_index(const Number& a) {
  if (!is_integer(a) || abs(a.value) > 2000) throw Unsure{};
  return mpfr_get_si(raw(a.value), MPFR_RNDN);
}

/// f(a), with the error of a carried through by trying both ends of it.
Number through(const std::function<Real(const Real&)>& f, const Number& a) {
  Number result = rounded([&] { return f(a.value); });
  if (a.error == 0) return result;
  for (const int side : {-2, 2}) {
    const Number moved = rounded([&] { return f(a.value + side * a.error); });
    result.error += abs(moved.value - result.value) + moved.error;
  }
  return result;
}

using MpfrFunction = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
Real mpfr(MpfrFunction f, const Real& x) {
  Real y;
  f(raw(y), raw(x), MPFR_RNDN);
  return y;
}
Number through(MpfrFunction f, const Number& a) {
  // A huge argument takes long to reduce, and within a large error f may turn.
  if (abs(a.value) > 1e200 || a.error > 1e-3) throw Unsure{};
  return through([f](const Real& x) { return mpfr(f, x); }, a);
}

Number pi() {
  static const Number value = through(mpfr_acos, {-1});
  return value;
}

Number power(const Number& base, const Number& exponent) {
  if (exponent.error == 0 && is_integer(exponent)) {
    require(exponent.value >= 0 || sign_of(base) != 0);
    return through([&](const Real& x) { return pow(x, exponent.value); }, base);
  }
  const int sign = sign_of(base);
  if (sign <= 0) {
    require(sign == 0 ? sign_of(exponent) > 0 : is_integer(exponent));
    return {};
  }
  if (exponent.error != 0) return through(mpfr_exp, exponent * through(mpfr_log, base));
  return through([&](const Real& x) { return pow(x, exponent.value); }, base);
}
Number inverse(const Number& a) { return power(a, {-1}); }
Number square_root(const Number& a) {
  require(sign_of(a) >= 0);
  return through(mpfr_sqrt, a);
}

/// Newton's method from 0 rises to the answer, since erf is concave on that side.
Real inverse_erf(const Real& y) {
  if (abs(y) > 1 - 1e-9) throw Unsure{};
  const Real scale = sqrt(pi().value) / 2;
  Real x = 0;
  for (int i = 0; i < 40; ++i) {
    const Real step = (y - mpfr(mpfr_erf, x)) * scale * exp(x * x);
    x += step;
    if (abs(step) <= ldexp(abs(x), -200)) return x;
  }
  throw Unsure{};
}

bool is_in_domain(Op op, const Number& a) {
  const auto above = [&](int bound) { return sign_of(a - Number{bound}); };
  switch (op) {
    case Op::sqrt:
    case Op::xlogx: return above(0) >= 0;
    case Op::log:
    case Op::log2:
    case Op::lgamma: return above(0) > 0;
    case Op::log1p: return above(-1) > 0;
    case Op::acosh: return above(1) >= 0;
    case Op::asin:
    case Op::acos: return above(-1) >= 0 && above(1) <= 0;
    case Op::atanh:
    case Op::erfinv: return above(-1) > 0 && above(1) < 0;
    case Op::normal_quantile: return above(0) > 0 && above(1) < 0;
    case Op::tan: return sign_of(through(mpfr_cos, a)) != 0;
    case Op::gamma:
    case Op::digamma: return a.value > 0.5 || !is_integer(a);
    default: return true;
  }
}

Number function(Op op, const Number& a) {
  static const std::unordered_map<Op, MpfrFunction> direct = {
      {Op::sqrt, mpfr_sqrt},      {Op::exp, mpfr_exp},         {Op::expm1, mpfr_expm1},
      {Op::log, mpfr_log},        {Op::log1p, mpfr_log1p},     {Op::sin, mpfr_sin},
      {Op::cos, mpfr_cos},        {Op::tan, mpfr_tan},         {Op::asin, mpfr_asin},
      {Op::acos, mpfr_acos},      {Op::atan, mpfr_atan},       {Op::sinh, mpfr_sinh},
      {Op::cosh, mpfr_cosh},      {Op::tanh, mpfr_tanh},       {Op::sech, mpfr_sech},
      {Op::asinh, mpfr_asinh},    {Op::acosh, mpfr_acosh},     {Op::atanh, mpfr_atanh},
      {Op::erf, mpfr_erf},        {Op::erfc, mpfr_erfc},       {Op::gamma, mpfr_gamma},
      {Op::lgamma, mpfr_lngamma}, {Op::digamma, mpfr_digamma}, {Op::log2, mpfr_log2}};
  require(is_in_domain(op, a));
  if (const auto found = direct.find(op); found != direct.end()) return through(found->second, a);
  switch (op) {
    case Op::abs: return {abs(a.value), a.error};
    case Op::sign: return {sign_of(a)};
    case Op::floor: return {is_integer(a) ? a.value : floor(a.value)};
    case Op::ceil: return {is_integer(a) ? a.value : ceil(a.value)};
    case Op::sqr: return a * a;
    case Op::erfcx: return through(mpfr_exp, a * a) * through(mpfr_erfc, a);
    case Op::rgamma: return is_in_domain(Op::gamma, a) ? inverse(through(mpfr_gamma, a)) : Number{};
    case Op::normal_pdf:
      return through(mpfr_exp, a * a * Number{-0.5}) * inverse(square_root(pi() * Number{2}));
    case Op::normal_cdf: return through(mpfr_erfc, Number{} - a * square_root({0.5})) * Number{0.5};
    case Op::normal_quantile: return square_root({2}) * function(Op::erfinv, a + a - Number{1});
    case Op::xlogx: return sign_of(a) == 0 ? a : a * through(mpfr_log, a);
    case Op::erfinv: return through(inverse_erf, a) * Number{1, 1e-55};
    default: throw Unsure{};
  }
}

using Body = std::function<Number(const Number&)>;

Number integrate(const Body& f, const Number& lo, const Number& hi) {
  static boost::math::quadrature::tanh_sinh<double> rule(6, 1e-40);
  const Number width = hi - lo;
  require(sign_of(width) >= 0);
  if (width.value > 200) throw Unsure{};
  Real noise = 0;
  // `gap` is the signed distance from t to the nearer end of [-1, 1].
  const auto scaled = [&](double /*t*/, double gap) {
    const Number y = f((gap < 0 ? lo : hi) - width * Number{gap / 2});
    if (abs(y.value) > 1e12) throw Unsure{};
    noise = std::max(noise, y.error);
    return mpfr_get_d(raw(y.value), MPFR_RNDN);
  };
  double change = 0, size = 0;
  const double mean = rule.integrate(scaled, 1e-13, &change, &size) / 2;
  // At a kink convergence is slow, and the last change can be small by chance.
  const double error = change > 1e-13 * size ? 100 * change + 1e-2 * size : 1e-13 * size;
  return width * Number{mean, error + noise + 1e-30};
}

/// Cutting an infinite range at `end` is allowed only if f has died out there.
Number cut_at(const Body& f, const Number& end) {
  for (const double shift : {-0.37, 0.0, 1.0}) {
    if (abs(f(end + Number{shift}).value) > 1e-32) throw Unsure{};
  }
  return end;
}

Number add_up(const Body& f, long first, long last) {
  Number total;
  for (long k = first; k <= last; ++k) total = total + f({k});
  return total;
}

Number series(const Body& f, long first) {
  constexpr long terms = 150;
  const auto size = [&](long k) { return abs(f({first + k}).value); };
  if (size(terms) + size(terms + 1) + size(20 * terms) > 1e-32) throw Unsure{};
  return add_up(f, first, first + terms) + Number{0, 1e-28};
}

/// By bisection, for a strictly monotone f.
Number zero_of(const Body& f, const Number& lo, const Number& hi) {
  const int at_lo = sign_of(f(lo)), at_hi = sign_of(f(hi));
  require(at_lo != at_hi);
  if (at_lo == 0 || at_hi == 0) return at_lo == 0 ? lo : hi;
  Real from = lo.value, to = hi.value;
  for (int step = 0; step < 60; ++step) {
    const Real middle = (from + to) / 2;
    const int sign = sign_of(f({middle}));
    if (sign == 0) return {middle};
    (sign == at_lo ? from : to) = middle;
  }
  return {from, to - from};
}

/// The least value of side * f, by ternary search, for a smooth f that is convex or concave.
Number extremum_of(const Body& f, const Number& lo, const Number& hi, int side) {
  const auto at = [&](const Real& t) { return side * f({t}).value; };
  Real from = lo.value, to = hi.value;
  for (int step = 0; step < 45; ++step) {
    const Real third = (to - from) / 3;
    if (at(from + third) < at(to - third)) {
      to -= third;
    } else {
      from += third;
    }
  }
  const Number a = f(lo), b = f(hi);
  const Real least = std::min({side * a.value, side * b.value, at(from)});
  return {side * least, (1 + abs(a.value) + abs(b.value)) * 1e-12 + 4 * (a.error + b.error)};
}

class Evaluator {
 public:
  void set(const Expr& symbol, const Number& value) { symbols_[symbol] = value; }

  Number operator()(const Expr& e) {
    Evaluator& of = *this;
    switch (e.kind()) {
      case Kind::number: return rounded([&] { return to_real(*e.number()); });
      case Kind::pi: return pi();
      case Kind::symbol: return symbols_.at(e);
      case Kind::add:
      case Kind::mul: return fold(e);
      case Kind::pow: return power(of(e[0]), of(e[1]));
      case Kind::function:
        return e.operands().size() == 2 ? extreme(e) : function(e.op(), of(e[0]));
      case Kind::branch: return of(e[holds(e[0]) ? 1 : 2]);
      case Kind::provided: require(holds(e[0])); return of(e[1]);
      case Kind::weighted: return sign_of(of(e[0])) == 0 ? Number{} : of(e[0]) * of(e[1]);
      case Kind::sum:
      case Kind::product: return over_integers(e);
      case Kind::integral: return integral(e);
      case Kind::expectation: return expectation(e);
      case Kind::diff: return slope(e);
      case Kind::component: return located(e[0]);
      case Kind::minimum:
      case Kind::maximum: return located(e);
      default: return {holds(e) ? 1 : 0};
    }
  }

 private:
  static Real to_real(const Rational& q) {
    Real x;
    fmpq_get_mpfr(raw(x), q.raw(), MPFR_RNDN);
    return x;
  }

  bool holds(const Expr& e) {
    Evaluator& of = *this;
    const auto part_holds = [&](const Expr& part) { return of(part).value != 0; };
    switch (e.kind()) {
      case Kind::truth: return e.is_true();
      case Kind::less: return sign_of(of(e[0]) - of(e[1])) < 0;
      case Kind::less_equal: return sign_of(of(e[0]) - of(e[1])) <= 0;
      case Kind::equal: return sign_of(of(e[0]) - of(e[1])) == 0;
      case Kind::negation: return !part_holds(e[0]);
      case Kind::conjunction: return std::ranges::all_of(e.operands(), part_holds);
      case Kind::disjunction: return std::ranges::any_of(e.operands(), part_holds);
      case Kind::defined: of(e[0]); return true;
      case Kind::branch:
      case Kind::provided: return part_holds(e);
      default: throw Unsure{};
    }
  }

  Number fold(const Expr& e) {
    Number result = (*this)(e[0]);
    for (const Expr& part : e.operands().subspan(1)) {
      result = e.is(Kind::add) ? result + (*this)(part) : result * (*this)(part);
    }
    return result;
  }

  Number extreme(const Expr& e) {
    const Number a = (*this)(e[0]), b = (*this)(e[1]);
    const Number& chosen = (a.value < b.value) == e.is(Op::min) ? a : b;
    const Real both = a.error + b.error;
    return {chosen.value, abs(a.value - b.value) > 4 * both ? chosen.error : both};
  }

  Body body_of(const Expr& binder) {
    if (binder.variables().size() != 1) throw Unsure{};
    return [inner = *this, binder](const Number& x) mutable {
      arith::check_deadline();
      inner.set(binder.variables()[0], x);
      return inner(binder.bodies()[0]);
    };
  }

  Number over_integers(const Expr& e) {
    const Range range = Range::of(e.domains()[0]);
    const Body f = body_of(e);
    const long first = to_index((*this)(range.lo));
    if (!range.is_bounded()) return series(f, first);
    const long last = to_index((*this)(range.hi));
    if (e.is(Kind::sum)) return add_up(f, first, last);
    Number product{1};
    for (long k = first; k <= last; ++k) product = product * f({k});
    return product;
  }

  Number integral(const Expr& e) {
    const Range range = Range::of(e.domains()[0]);
    const Body f = body_of(e);
    const Number lo = (*this)(range.lo);
    if (!range.is_bounded()) return integrate(f, lo, cut_at(f, lo + Number{100}));
    const Number hi = (*this)(range.hi);
    if (sign_of(hi - lo) == 0 && (range.lo_open || range.hi_open)) return {};
    return integrate(f, lo, hi);
  }

  Number located(const Expr& e) {
    const Range range = Range::of(e.domains()[0]);
    const Body f = body_of(e);
    const Number lo = (*this)(range.lo), hi = (*this)(range.hi);
    if (e.is(Kind::root)) return zero_of(f, lo, hi);
    return extremum_of(f, lo, hi, e.is(Kind::minimum) ? 1 : -1);
  }

  Number expectation(const Expr& e) {
    const Expr& law = e.domains()[0];
    const Body f = body_of(e);
    const Number a = (*this)(law[0]);
    switch (law.law()) {
      case DistributionKind::normal: {
        const Number deviation = square_root((*this)(law[1]));
        const Body g = [&](const Number& z) {
          return f(a + deviation * z) * function(Op::normal_pdf, z);
        };
        return integrate(g, cut_at(g, {-16}), {}) + integrate(g, {}, cut_at(g, {16}));
      }
      case DistributionKind::uniform: {
        const Number b = (*this)(law[1]);
        if (sign_of(b - a) == 0) throw Unsure{};
        return integrate(f, a, b) * inverse(b - a);
      }
      case DistributionKind::exponential: {
        require(sign_of(a) > 0);
        const Body g = [&](const Number& t) {
          return f(t * inverse(a)) * through(mpfr_exp, Number{} - t);
        };
        return integrate(g, {}, cut_at(g, {100}));
      }
      case DistributionKind::poisson: {
        require(sign_of(a) >= 0);
        if (a.value == 0) return f({});
        if (a.value > 30) throw Unsure{};
        const Body g = [&](const Number& k) {
          return f(k) * power(a, k) * inverse(through(mpfr_gamma, k + Number{1}));
        };
        return series(g, 0) * through(mpfr_exp, Number{} - a);
      }
      default: throw Unsure{};
    }
  }

  /// A first derivative, from a difference quotient on each side.
  Number slope(const Expr& e) {
    if (e.index() != 1) throw Unsure{};
    const Body f = body_of(e);
    const Number x = (*this)(e.domains()[0]), here = f(x), h{ldexp(Real(1), -130)};
    if (abs(x.value) > 1e6 || (x.value != 0 && abs(x.value) < 1e-25)) throw Unsure{};
    try {
      const Number right = (f(x + h) - here) * inverse(h), left = (here - f(x - h)) * inverse(h);
      return {right.value, right.error + left.error + 4 * abs(right.value - left.value) + 1e-12};
    } catch (const Undefined&) {
      throw Unsure{};
    }
  }

  language::ExprMap<Number> symbols_;
};

Rational to_rational(const Real& x) {
  if (x == 0) return 0;
  if (std::abs(mpfr_get_exp(raw(x))) > 20000) throw Unsure{};
  boost::multiprecision::mpq_rational exact;
  mpfr_get_q(exact.backend().data(), raw(x));
  Rational result;
  fmpq_set_mpq(result.raw(), exact.backend().data());
  return result;
}

}  // namespace

Reading reference(const Expr& e, const Point& point) {
  try {
    Evaluator evaluator;
    for (const auto& [symbol, value] : point) evaluator.set(symbol, Evaluator()(value));
    const Number result = evaluator(e);
    return {Reading::Status::known, to_rational(result.value), to_rational(4 * result.error)};
  } catch (const Undefined&) {
    return {Reading::Status::undefined, 0, 0};
  } catch (const Unsure&) {
    return {};
  }
}

}  // namespace lemmacert::oracle

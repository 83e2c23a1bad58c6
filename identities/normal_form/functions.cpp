// Each function in terms of exp, log, radicals, rotations, normal_cdf and rgamma.

#include <cstdlib>

#include "identities/normal_form/normal_form.h"
// After the standard headers, since FLINT defines macros.
#include <flint/arith.h>

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr long max_shift = 64;

}  // namespace

Value NormalForm::of_function(const Expr& e) {
  const Rational half(1, 2);
  switch (e.op()) {
    case Op::sqrt: return radical(factored(e[0]), half);
    case Op::log: return log_of_positive(factored(e[0]));
    case Op::log2: return log_of_positive(factored(e[0])) * inverse(log(number(2)));
    case Op::xlogx: return xlogx(e[0]);
    case Op::abs:
    case Op::sign:
    case Op::min:
    case Op::max: return of_piecewise(e);
    default: break;
  }
  const Value& u = value(e[0]);
  const auto root_two = [&] { return sqrt(number(2)); };
  const bool keep_whole = purpose_ == Purpose::rewrite && !u.is_zero();
  switch (e.op()) {
    case Op::exp: return exp(u);
    case Op::expm1: return exp(u) - 1;
    case Op::log1p: return log(u + 1);
    case Op::sinh: return (exp(u) - exp(-u)) * half;
    case Op::cosh: return (exp(u) + exp(-u)) * half;
    case Op::tanh: return inverse(exp(u * 2) + 1) * -2 + 1;
    case Op::sech: return inverse(exp(u) + exp(-u)) * 2;
    case Op::asinh: return keep_whole ? odd(Op::asinh, u) : log(u + sqrt(u * u + 1));
    case Op::acosh: return log(u + sqrt(u * u - 1));
    case Op::atanh: return (log(u + 1) - log(-u + 1)) * half;
    case Op::sin: return rotation(u).sin;
    case Op::cos: return rotation(u).cos;
    case Op::tan: {
      const Rotation turn = rotation(u);
      return turn.sin * inverse(turn.cos);
    }
    case Op::asin:
    case Op::atan: return arc(e.op(), u);
    case Op::acos:
      return keep_whole && !u.constant() ? applied(Op::acos, u)
                                         : value(pi()) * half - arc(Op::asin, u);
    case Op::normal_pdf: return exp(u * u * -half) * inverse(sqrt(value(pi()) * 2));
    case Op::normal_cdf: return normal_cdf(u);
    case Op::normal_quantile: return normal_quantile(u);
    case Op::erf: return keep_whole ? odd(Op::erf, u) : normal_cdf(u * root_two()) * 2 - 1;
    case Op::erfc: return keep_whole ? applied(Op::erfc, u) : normal_cdf(-u * root_two()) * 2;
    case Op::erfcx:
      return keep_whole ? applied(Op::erfcx, u) : exp(u * u) * normal_cdf(-u * root_two()) * 2;
    case Op::erfinv: return normal_quantile((u + 1) * half) * root_two() * half;
    case Op::rgamma: return shifted_gamma(Op::rgamma, u, 0);
    case Op::gamma: return inverse(shifted_gamma(Op::rgamma, u, 0));
    case Op::lgamma:
      return keep_whole ? applied(Op::lgamma, u) : -log(shifted_gamma(Op::rgamma, u, 0));
    case Op::digamma:
    case Op::polygamma: return shifted_gamma(e.op(), u, e.index());
    case Op::floor: return floor(u);
    case Op::ceil: return -floor(-u);
    default: return opaque(e);
  }
}

std::optional<Value> NormalForm::existing(Op op, const Value& argument, int index) {
  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    const Atom& atom = atoms_[i];
    if (atom.type == Atom::Type::plain && atom.argument && atom.base.is(op) &&
        atom.base.index() == index && (*atom.argument - argument).is_zero()) {
      return of_atom(static_cast<int>(i));
    }
  }
  return std::nullopt;
}

Value NormalForm::applied(Op op, const Value& argument, int index) {
  if (auto atom = existing(op, argument, index)) return *atom;
  const Expr e = call(op, to_expr(argument), index);
  return e.number() ? value(e) : of_atom(intern({.base = e, .argument = argument}));
}

Value NormalForm::odd(Op op, const Value& argument) {
  const auto mirrored = existing(op, -argument);
  return mirrored ? -*mirrored : applied(op, argument);
}

Value NormalForm::normal_cdf(const Value& u) {
  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    if (!atoms_[i].base.is(Op::normal_quantile) || atoms_[i].type != Atom::Type::plain) continue;
    const Value quantile = of_atom(static_cast<int>(i));
    if ((u - quantile).is_zero()) return *atoms_[i].argument;
    if ((u + quantile).is_zero()) return -*atoms_[i].argument + 1;
  }
  const auto mirrored = existing(Op::normal_cdf, -u);
  return mirrored ? -*mirrored + 1 : applied(Op::normal_cdf, u);
}

Value NormalForm::normal_quantile(const Value& u) {
  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    if (!atoms_[i].base.is(Op::normal_cdf) || atoms_[i].type != Atom::Type::plain) continue;
    const Value probability = of_atom(static_cast<int>(i));
    if ((u - probability).is_zero()) return *atoms_[i].argument;
    if ((u + probability - 1).is_zero()) return -*atoms_[i].argument;
  }
  const auto mirrored = existing(Op::normal_quantile, -u + 1);
  return mirrored ? -*mirrored : applied(Op::normal_quantile, u);
}

// rgamma(u) = u rgamma(u + 1) everywhere. The n-th derivative of digamma at u is that at u + 1 less
// (-1)^n n!/u^(n+1), and is defined at u + 1 if at u. So shifting upward is always valid.
Value NormalForm::shifted_gamma(Op op, const Value& u, int index) {
  long shift = 0;
  if (const Fraction fraction = u.combined(); fraction.denominator.empty() && !u.is_zero()) {
    const Polynomial::Term last = fraction.numerator.terms().back();
    if (last.monomial.empty()) shift = last.coefficient.floor().to_long().value_or(0);
  }
  long& top = hints_.shifts.emplace(to_expr(u - shift), shift).first->second;
  if (std::labs(top - shift) > max_shift) return gamma_at(op, u, index);
  hints_.changed = hints_.changed || shift > top;
  top = std::max(top, shift);
  const long steps = top - shift;
  Value result = gamma_at(op, u + steps, index);
  for (long j = 0; j < steps; ++j) {
    if (op == Op::rgamma) {
      result = result * (u + j);
    } else {
      result += inverse(-(u + j)).pow(index + 1) * Rational::factorial(index);
    }
  }
  return result;
}

// gamma(1/2) = sqrt(pi), and digamma(1/2) = digamma(1) - log(4). For odd n, the n-th derivative of
// digamma at 1 is n! zeta(n + 1), which is (2 pi)^(n+1) |B_(n+1)| / (2 (n + 1)), and at 1/2 it is
// 2^(n+1) - 1 times that.
Value NormalForm::gamma_at(Op op, const Value& u, int index) {
  const Rational half(1, 2);
  const auto point = u.constant();
  if (!point || !(*point * 2).is_integer() || point->abs() > max_shift)
    return applied(op, u, index);
  if (op == Op::rgamma) {
    if (point->is_integer()) return value(call(op, *point));
    if (*point == half) return inverse(sqrt(value(pi())));
    return *point < 0 ? gamma_at(op, u + 1, 0) * *point
                      : gamma_at(op, u - 1, 0) * (1 / (*point - 1));
  }
  if (*point > 1) {
    return gamma_at(op, u - 1, index) - (1 - *point).pow(-index - 1) * Rational::factorial(index);
  }
  if (*point == half && index == 0) return applied(op, number(1)) - log(number(4));
  if (*point <= 0 || index % 2 == 0 || index > max_shift) return applied(op, u, index);
  Rational bernoulli;
  arith_bernoulli_number(bernoulli.raw(), index + 1);
  const Rational at_half = *point == half ? Rational(2).pow(index + 1) - 1 : 1;
  return (value(pi()) * 2).pow(index + 1) * (at_half * bernoulli.abs() / (2 * (index + 1)));
}

}  // namespace lemmacert::identities

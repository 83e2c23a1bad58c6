// Building numeric expressions. Every simplification here keeps both value and domain.

#include <algorithm>
#include <cstdlib>

#include "language/expr/node.h"

namespace lemmacert::language {
namespace {

/// Room for the operands of nested sums and products.
constexpr std::size_t usual_parts = 8;
/// Larger exact powers are left for intervals to enclose.
constexpr long max_folded_bits = 1L << 20;
constexpr long max_folded_factorial = 10'000;

/// A term and its coefficient, or a base and its exponent.
struct Part {
  Expr core;
  Rational number;
  /// The two together, if that is at hand. It saves building it again.
  Expr whole{};
};

/// Sorts by the core, and adds up the numbers of equal ones that `may_merge` allows.
template <class MayMerge>
void collect(std::vector<Part>& parts, MayMerge may_merge) {
  std::ranges::sort(parts, [](const Part& a, const Part& b) {
    return a.core == b.core ? a.number < b.number : ExprOrder()(a.core, b.core);
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (kept > 0 && parts[kept - 1].core == parts[i].core && may_merge(parts[kept - 1], parts[i])) {
      parts[kept - 1].number += parts[i].number;
      parts[kept - 1].whole = {};
    } else if (kept++ != i) {
      parts[kept - 1] = std::move(parts[i]);
    }
  }
  parts.resize(kept);
}

void gather_terms(const Expr& term, const Rational& scale, Rational& constant,
                  std::vector<Part>& parts) {
  if (const Rational* number = term.number()) {
    constant += scale * *number;
    return;
  }
  auto [coefficient, rest] = split_coefficient(term);
  if (!scale.is_one()) coefficient *= scale;
  if (!rest.is(Kind::add)) {
    parts.push_back({std::move(rest), std::move(coefficient), scale.is_one() ? term : Expr()});
    return;
  }

  for (const Expr& inner : rest.operands()) gather_terms(inner, coefficient, constant, parts);
}

void gather_factors(const Expr& factor, Rational& coefficient, std::vector<Part>& powers) {
  if (const Rational* number = factor.number()) {
    coefficient *= *number;
  } else if (factor.is(Kind::mul)) {
    for (const Expr& inner : factor.operands()) gather_factors(inner, coefficient, powers);
  } else if (factor.is(Kind::pow) && factor[1].integer()) {
    powers.push_back({factor[0], *factor[1].number(), factor});
  } else {
    powers.push_back({factor, 1});
  }
}

std::optional<Rational> exact_power(const Rational& base, const Rational& exponent) {
  if (base.is_zero()) {
    if (exponent.sign() < 0) return std::nullopt;
    return exponent.is_zero() ? 1 : 0;
  }
  if (base == -1 && exponent.is_integer()) return (exponent / 2).is_integer() ? 1 : -1;
  const std::optional<long> top = exponent.numerator().to_long();
  const std::optional<long> bottom = exponent.denominator().to_long();
  if (!top || !bottom) return std::nullopt;
  if (std::labs(*top) > std::max(1L, max_folded_bits / base.bits())) return std::nullopt;
  const std::optional<Rational> root = *bottom == 1 ? base : base.root(*bottom);
  if (!root) return std::nullopt;
  return root->pow(*top);
}

Expr integer_power(const Expr& base, const Expr& exponent) {
  const Rational& n = *exponent.number();
  if (n.is_one()) return base;
  if (n.is_zero()) return provided(defined(base), 1);
  if (base.is(Kind::mul)) {
    std::vector<Expr> factors;
    for (const Expr& factor : base.operands()) factors.push_back(pow(factor, exponent));
    return mul(std::move(factors));
  }
  // 1/(1/x) must stay undefined at 0.
  if (base.is(Kind::pow) && base[1].integer() &&
      (n.sign() > 0 || base[1].number()->sign() > 0 || base[0].is_evidently_positive())) {
    return pow(base[0], n * *base[1].number());
  }
  return intern(Kind::pow, {base, exponent});
}

std::optional<Rational> value_at_zero(Op op) {
  switch (op) {
    case Op::expm1:
    case Op::log1p:
    case Op::xlogx:
    case Op::sin:
    case Op::tan:
    case Op::asin:
    case Op::atan:
    case Op::sinh:
    case Op::tanh:
    case Op::asinh:
    case Op::atanh:
    case Op::erf:
    case Op::erfinv: return 0;
    case Op::exp:
    case Op::cos:
    case Op::cosh:
    case Op::sech:
    case Op::erfc:
    case Op::erfcx: return 1;
    case Op::normal_cdf: return Rational(1, 2);
    default: return std::nullopt;
  }
}

std::optional<Rational> exact_value(Op op, const Rational& x) {
  switch (op) {
    case Op::abs: return x.abs();
    case Op::sign: return x.sign();
    case Op::floor: return x.floor();
    case Op::ceil: return x.ceil();
    case Op::sqrt: return x.root(2);
    case Op::gamma:
    case Op::rgamma: {
      const std::optional<long> n = x.to_long();
      if (!n || *n > max_folded_factorial) break;
      if (*n > 0) return Rational::factorial(*n - 1).pow(op == Op::gamma ? 1 : -1);
      if (op == Op::rgamma) return 0;
      break;
    }
    case Op::log:
    case Op::log2:
    case Op::xlogx:
    case Op::acos:
    case Op::acosh:
    case Op::lgamma:
      if (x.is_one()) return 0;
      break;
    case Op::normal_quantile:
      if (x == Rational(1, 2)) return 0;
      break;
    default: break;
  }
  return x.is_zero() ? value_at_zero(op) : std::nullopt;
}

Expr function(Op op, std::vector<Expr> operands, int n = 0) {
  return intern({.kind = Kind::function,
                 .code = static_cast<std::uint8_t>(op),
                 .index = n,
                 .operands = std::move(operands)});
}

Expr extreme(Op op, const Expr& a, const Expr& b) {
  if (a == b) return a;
  if (a.is(Kind::number) && b.is(Kind::number)) {
    return (*a.number() < *b.number()) == (op == Op::min) ? a : b;
  }
  return ExprOrder()(a, b) ? function(op, {a, b}) : function(op, {b, a});
}

}  // namespace

std::pair<Rational, Expr> split_coefficient(const Expr& term) {
  if (const Rational* number = term.number()) return {*number, 1};
  if (!term.is(Kind::mul) || !term[0].is(Kind::number)) return {1, term};
  const std::span<const Expr> rest = term.operands().subspan(1);
  return {*term[0].number(),
          rest.size() == 1 ? rest[0] : intern(Kind::mul, {rest.begin(), rest.end()})};
}

std::vector<Expr> terms_of(const Expr& e) {
  if (!e.is(Kind::add)) return {e};
  return {e.operands().begin(), e.operands().end()};
}

std::vector<Expr> factors_of(const Expr& e) {
  if (!e.is(Kind::mul)) return {e};
  return {e.operands().begin(), e.operands().end()};
}

Expr add(std::vector<Expr> terms) {
  Rational constant;
  std::vector<Part> parts;
  parts.reserve(terms.size() + usual_parts);
  for (const Expr& term : terms) gather_terms(term, 1, constant, parts);
  collect(parts, [](const auto&, const auto&) { return true; });

  terms.clear();
  if (!constant.is_zero()) terms.emplace_back(constant);
  for (auto& [rest, coefficient, whole] : parts) {
    if (coefficient.is_zero() && rest.is_total()) continue;
    terms.push_back(coefficient.is_one() ? std::move(rest)
                    : whole              ? std::move(whole)
                                         : mul({coefficient, rest}));
  }
  if (terms.empty()) return 0;
  return terms.size() == 1 ? terms[0] : intern(Kind::add, std::move(terms));
}

Expr mul(std::vector<Expr> factors) {
  Rational coefficient = 1;
  std::vector<Part> powers;
  powers.reserve(factors.size() + usual_parts);
  for (const Expr& factor : factors) gather_factors(factor, coefficient, powers);
  // x/x must stay undefined at 0.
  collect(powers, [](const auto& a, const auto& b) {
    return a.number.sign() == b.number.sign() ||
           (a.core.is_total() && a.core.is_evidently_positive());
  });

  factors.clear();
  for (auto& [base, exponent, whole] : powers) {
    if (exponent.is_zero()) continue;
    Expr power = exponent.is_one() ? std::move(base)
                 : whole           ? std::move(whole)
                                   : intern(Kind::pow, {base, exponent});
    if (!coefficient.is_zero() || !power.is_total()) factors.push_back(std::move(power));
  }
  if (factors.empty()) return coefficient;
  if (!coefficient.is_one()) factors.insert(factors.begin(), coefficient);
  return factors.size() == 1 ? factors[0] : intern(Kind::mul, std::move(factors));
}

Expr pow(const Expr& base, const Expr& exponent) {
  if (const Rational* number = base.number()) {
    if (number->is_one()) return provided(defined(exponent), 1);
    if (const Rational* power = exponent.number()) {
      if (const std::optional<Rational> value = exact_power(*number, *power)) return *value;
    }
  }
  if (exponent.integer()) return integer_power(base, exponent);
  if (exponent.is(Kind::number) && *exponent.number() == Rational(1, 2))
    return call(Op::sqrt, base);
  return intern(Kind::pow, {base, exponent});
}

Expr call(Op op, const Expr& argument, int n) {
  if (op == Op::sqr) return pow(argument, 2);
  if (op == Op::polygamma && n == 0) return call(Op::digamma, argument);
  if (const Rational* number = argument.number()) {
    if (const std::optional<Rational> value = exact_value(op, *number)) return *value;
  }
  if (op == Op::abs && argument.is_evidently_nonnegative()) return argument;
  return function(op, {argument}, op == Op::polygamma || op == Op::nearby ? n : 0);
}

Expr min(const Expr& a, const Expr& b) { return extreme(Op::min, a, b); }
Expr max(const Expr& a, const Expr& b) { return extreme(Op::max, a, b); }
Expr operator-(const Expr& a) { return mul({-1, a}); }
Expr operator+(const Expr& a, const Expr& b) { return add({a, b}); }
Expr operator-(const Expr& a, const Expr& b) { return add({a, -b}); }
Expr operator*(const Expr& a, const Expr& b) { return mul({a, b}); }
Expr operator/(const Expr& a, const Expr& b) { return mul({a, pow(b, -1)}); }

Expr weighted(const Expr& weight, const Expr& value) {
  if (weight.is_zero()) return 0;
  if (weight.is(Kind::number) || weight.is_evidently_positive() || value.is_total())
    return weight * value;
  return intern(Kind::weighted, {weight, value});
}

}  // namespace lemmacert::language

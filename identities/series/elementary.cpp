#include "identities/series/elementary.h"

#include "arith/deadline.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

constexpr long max_multiplied_power = 256;

/// A model other than 0 as coefficient * monomial * (1 + offset), where 1 + offset is positive.
struct Factored {
  Term lead;
  Model offset;
  Expr offset_range = 0;
};

Factored factored(Context& context, const Model& a) {
  if (a.empty()) throw arith::Unsupported("a singularity for every u");
  Factored result{a[0], {}};
  if (a[0].is_remainder && !context.has_lasting_remainder) throw TooFewTerms();
  if (a.size() == 1) return result;
  const Expr& c = a[0].coefficient;
  if (!context.queries.strict_sign(c)) context.require(negation(equal(c, 0)));
  result.offset = scaled(context, {a.begin() + 1, a.end()}, raised(c, -1),
                         quotient(context, {}, a[0].monomial));
  result.offset_range = range_of(context, result.offset);
  context.require_positive(1 + result.offset_range);
  return result;
}

Model natural_power(Context& context, const Model& a, long n) {
  if (n == 0) return constant(1);
  if (n == 1) return a;
  const Model half = natural_power(context, a, n / 2);
  const Model square = product(context, half, half);
  return n % 2 == 0 ? square : product(context, square, a);
}

// Bound. For d > -1, (1 + d)^p less its first n terms is, for some t in [0, 1],
//     R = binomial(p, n) d^n (1 + d)^p (1 + t d)^(-p - 1).
// Proof. R / (1 + d)^p has derivative n binomial(p, n) d^(n - 1) (1 + d)^(-p - 1). Integrate it.
Model binomial_series(Context& context, const Factored& a, const Expr& p) {
  if (a.offset.empty()) return constant(1);
  std::vector<Expr> c;
  Expr binomial = 1;
  for (int k = 0; k < context.terms; ++k) {
    c.push_back(binomial);
    binomial = times(binomial, (p - k) / (k + 1));
  }
  const Expr between = 1 + times(context.new_slack(), a.offset_range);
  const Expr weight = times(raised(1 + a.offset_range, p), raised(between, plus({-p, -1})));
  return polynomial(context, c, times(binomial, weight), a.offset);
}

// Bound. log(1 + d) less its terms below d^n is the integral of (-s)^(n - 1) / (1 + s) from 0 to
// d, which is -(-d)^n / (n (1 + t d)) for some t in [0, 1].
Model logarithmic_series(Context& context, const Factored& a) {
  if (a.offset.empty()) return {};
  const auto coefficient = [](int k) { return Rational(k % 2 == 0 ? -1 : 1, k); };
  std::vector<Expr> c{0};
  for (int k = 1; k <= context.terms; ++k) c.emplace_back(coefficient(k));
  const Expr between = 1 + times(context.new_slack(), a.offset_range);
  return polynomial(context, c, coefficient(context.terms + 1) / between, a.offset);
}

std::vector<Term> logarithm_of(Context& context, const Monomial& m) {
  if (!m.exponents[2].is_zero()) throw arith::Unsupported("three nested logarithms");
  std::vector<Term> terms;
  for (const Rate& rate : m.rates) terms.push_back({rate.growth, rate.coefficient});
  for (const std::size_t level : {1, 2}) {
    if (m.exponents[level - 1].is_zero()) continue;
    // Logarithms enter monomials only here, and monomials must be positive.
    if (!context.width.is_zero()) context.require(less(1, least_base(context, level - 1)));
    terms.push_back({Monomial::base(level), m.exponents[level - 1]});
  }
  return terms;
}

Monomial exponential_of(Context& context, const Term& large) {
  if (large.is_remainder && large.monomial.rates.empty()) throw TooFewTerms();
  if (large.is_remainder) throw arith::Unsupported("an exponent has endless large terms");
  Monomial m;
  if (const int size = compare(context, large.monomial, Monomial::base(1)); size > 0) {
    m.rates.push_back({large.monomial, large.coefficient});
  } else if (size == 0) {
    m.exponents[0] = large.coefficient;
  } else if (compare(context, large.monomial, Monomial::base(2)) == 0) {
    m.exponents[1] = large.coefficient;
  } else {
    throw arith::Unsupported("an exponential that is slower than every power");
  }
  return m;
}

/// e at QueryCache::argument = point, with values such as cos(pi/2) worked out.
Expr value_at(Context& context, const Expr& e, const Expr& point) {
  Expr value = substitute(e, context.queries.argument, point);
  if (value.number() || !point.is_constant()) return value;
  return plus({rewrite(value, [&](const Expr& part) {
    return part.is(Kind::function) && part[0] == point ? context.queries.reduced(part) : part;
  })});
}

}  // namespace

Model power(Context& context, const Model& a, const Expr& exponent) {
  const std::optional<long> n = exponent.integer();
  if (n && *n >= 0 && *n <= max_multiplied_power) return natural_power(context, a, *n);
  const Model base = trimmed(context, a);
  if (base.empty()) return constant(pow(0, exponent));
  const Factored f = factored(context, base);
  // The coefficient has the sign of a, so its power is defined. A remainder need not keep it.
  Expr c = raised(f.lead.coefficient, exponent);
  if (f.lead.is_remainder) {
    if (context.width.is_zero()) throw TooFewTerms();
    context.require(defined(c));
  } else {
    c = context.queries.reduced(c);
  }
  return product(context, {{power(context, f.lead.monomial, exponent), c, f.lead.is_remainder}},
                 binomial_series(context, f, exponent));
}

Model logarithm(Context& context, const Model& a) {
  const Factored f = factored(context, trimmed(context, a));
  context.require_positive(f.lead.coefficient);
  const Expr c = call(Op::log, f.lead.coefficient);
  std::vector<Term> terms = logarithm_of(context, f.lead.monomial);
  terms.push_back({{}, f.lead.is_remainder ? c : context.queries.reduced(c), f.lead.is_remainder});
  return sum(context, collected(context, std::move(terms)), logarithmic_series(context, f));
}

Model exponential(Context& context, const Model& a) {
  const Parts parts = parts_of(context, a);
  Monomial m;
  for (const Term& term : parts.large) m = product(context, m, exponential_of(context, term));
  const Model rest = analytic(context, call(Op::exp, context.queries.argument), 0, parts.small);
  return scaled(context, rest, context.queries.reduced(call(Op::exp, parts.constant)), m);
}

// Taylor's formula with Lagrange's remainder. As its slack runs over [0, 1], `between` covers the
// whole segment from the centre to the argument.
Model analytic(Context& context, const Expr& f, const Expr& centre, const Model& offset) {
  if (offset.empty()) return constant(value_at(context, f, centre));
  const Expr& z = context.queries.argument;
  const auto coefficient = [&](int k) { return context.queries.taylor_coefficient(f, z, k); };
  const Expr range = range_of(context, offset);
  const bool tends_to_centre = !offset[0].monomial.is_one();
  const Expr between = plus({centre, tends_to_centre ? times(context.new_slack(), range) : range});
  for (const int k : {0, 1}) context.require(defined(substitute(coefficient(k), z, between)));
  if (!tends_to_centre) return bounded(substitute(f, z, between));

  std::vector<Expr> c;
  const int n = context.terms + (value_at(context, f, centre).is_zero() ? 1 : 0);
  c.reserve(n);
  for (int k = 0; k < n; ++k) c.push_back(value_at(context, coefficient(k), centre));
  return polynomial(context, c, substitute(coefficient(n), z, between), offset);
}

}  // namespace lemmacert::identities::series

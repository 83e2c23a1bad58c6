#include "identities/series/monomial.h"

#include <algorithm>

#include "arith/deadline.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

int sign_of(Context& context, const Expr& e) {
  if (const std::optional<int> sign = context.queries.weak_sign(e)) return *sign;
  throw OpenOrder{e};
}

/// a + sign * b, written as 0 if it is shown to be.
Expr combined(Context& context, const Expr& a, const Expr& b, int sign) {
  if (b.is_zero()) return a;
  if (a.number() && b.number()) return *a.number() + sign * *b.number();
  const Expr sum = plus({a, times(sign, b)});
  if (context.queries.is_zero(sum)) return 0;
  const Expr reduced = context.queries.reduced(sum);
  return context.queries.weak_sign(reduced) == 0 ? 0 : reduced;
}

/// a * b^sign.
Monomial combined(Context& context, Monomial a, const Monomial& b, int sign) {
  for (std::size_t i = 0; i < a.exponents.size(); ++i) {
    a.exponents[i] = combined(context, a.exponents[i], b.exponents[i], sign);
  }
  for (const Rate& rate : b.rates) {
    auto place = std::ranges::find_if(
        a.rates, [&](const Rate& own) { return compare(context, own.growth, rate.growth) <= 0; });
    if (place == a.rates.end() || compare(context, place->growth, rate.growth) != 0) {
      place = a.rates.insert(place, {rate.growth, 0});
    }
    place->coefficient = combined(context, place->coefficient, rate.coefficient, sign);
    if (place->coefficient.is_zero()) a.rates.erase(place);
  }
  return a;
}

/// The rate or exponent that settles whether m grows, or 0 if there is none.
Expr deciding_exponent(const Monomial& m) {
  if (!m.rates.empty()) return m.rates[0].coefficient;
  const auto first = std::ranges::find_if_not(m.exponents, &Expr::is_zero);
  return first == m.exponents.end() ? m.exponents[0] : *first;
}

Expr base_of(Expr x, std::size_t level) {
  while (level-- > 0) x = call(Op::log, x);
  return x;
}

/// The supremum of y^k exp(-rate y) on y >= least > 0. It rises up to y = k/rate, and then falls.
Expr peak(Context& context, const Expr& k, const Expr& rate, const Expr& least) {
  const bool only_falls = context.queries.weak_sign(k).value_or(1) <= 0;
  if (!only_falls) {
    context.require_positive(rate);
  } else if (context.queries.weak_sign(rate).value_or(-1) < 0) {
    context.require(less_equal(0, rate));
  }
  const Expr y = only_falls ? least : max(least, k / rate);
  return times(raised(y, k), call(Op::exp, -times(rate, y)));
}

Expr upper_bound(Context& context, const Monomial& m);

// Each base is exp of the next, so two neighbours make a peak. With all three, loglog(x) lies
// between its least value and log(x)/e.
Expr upper_bound_without_rates(Context& context, const Monomial& m) {
  const auto& [a, b, c] = m.exponents;
  const auto least = [&](std::size_t level) { return least_base(context, level); };
  if (a.is_zero() && b.is_zero()) return raised(least(2), c);
  if (a.is_zero()) return peak(context, c, -b, least(2));
  if (b.is_zero() && c.is_zero()) return raised(least(0), a);
  if (sign_of(context, c) <= 0) return times(peak(context, b, -a, least(1)), raised(least(2), c));
  return times(peak(context, plus({b, c}), -a, least(1)), call(Op::exp, -c));
}

// With y the fastest growth, the rates add up to at most -rate * y, and the other factors are y^k
// times a bounded monomial.
Expr upper_bound_with_rates(Context& context, const Monomial& m) {
  const Monomial& y = m.rates[0].growth;
  std::vector<Expr> rate{-m.rates[0].coefficient};
  for (const Rate& slower : std::span(m.rates).subspan(1)) {
    rate.push_back(-times(max(slower.coefficient, 0),
                          upper_bound(context, quotient(context, slower.growth, y))));
  }
  Monomial others;
  others.exponents = m.exponents;
  const bool is_power = y.rates.empty() && y.exponents[0].number() && !y.exponents[0].is_zero();
  Expr k = is_power ? others.exponents[0] / y.exponents[0] : 0;
  if (compare(context, others, power(context, y, k)) > 0) k = k + 1;
  const Expr least = raised(upper_bound(context, quotient(context, {}, y)), -1);
  return times(peak(context, k, plus(std::move(rate)), least),
               upper_bound(context, quotient(context, others, power(context, y, k))));
}

/// At least m on 0 < u <= width, and positive.
Expr upper_bound(Context& context, const Monomial& m) {
  if (m.is_one()) return 1;
  if (sign_of(context, deciding_exponent(m)) > 0) throw arith::Unsupported("an unbounded term");
  return m.rates.empty() ? upper_bound_without_rates(context, m)
                         : upper_bound_with_rates(context, m);
}

}  // namespace

Monomial::Monomial() {
  static const Expr zero = 0;
  exponents.fill(zero);
}

Monomial Monomial::power_of_u(const Rational& p) {
  Monomial m;
  m.exponents[0] = -p;
  return m;
}

Monomial Monomial::base(std::size_t level) {
  Monomial m;
  m.exponents.at(level) = 1;
  return m;
}

bool Monomial::is_one() const { return deciding_exponent(*this).is_zero(); }

Expr Monomial::expr(const Expr& u) const {
  const Expr log = -call(Op::log, u);
  std::vector<Expr> sum;
  for (const Rate& rate : rates) sum.push_back(rate.coefficient * rate.growth.expr(u));
  return mul({raised(u, -exponents[0]), raised(log, exponents[1]),
              raised(call(Op::log, log), exponents[2]), call(Op::exp, add(std::move(sum)))});
}

Monomial product(Context& context, const Monomial& a, const Monomial& b) {
  return combined(context, a, b, 1);
}

Monomial quotient(Context& context, const Monomial& a, const Monomial& b) {
  return combined(context, a, b, -1);
}

Monomial power(Context& context, const Monomial& m, const Expr& exponent) {
  Monomial scaled = m;
  for (Expr& e : scaled.exponents) e = times(e, exponent);
  for (Rate& rate : scaled.rates) rate.coefficient = times(rate.coefficient, exponent);
  return product(context, {}, scaled);
}

int compare(Context& context, const Monomial& a, const Monomial& b) {
  if (a.rates.empty() && b.rates.empty()) {
    const auto [x, y] = std::ranges::mismatch(a.exponents, b.exponents);
    if (x == a.exponents.end()) return 0;
    if (x->number() && y->number()) return *x->number() < *y->number() ? -1 : 1;
  }
  // The answer 0 needs every exponent to vanish, and not only the first.
  const Monomial ratio = quotient(context, a, b);
  for (const Rate& rate : ratio.rates) {
    if (const int sign = sign_of(context, rate.coefficient)) return sign;
  }
  for (const Expr& exponent : ratio.exponents) {
    if (const int sign = sign_of(context, exponent)) return sign;
  }
  return 0;
}

Expr least_base(const Context& context, std::size_t level) {
  return base_of(1 / context.width, level);
}

void require_vanishing(Context& context, const Monomial& m) {
  // The first rate decides only if its growth strictly outgrows the others and log(x).
  for (std::size_t i = 0; i < m.rates.size(); ++i) {
    const Monomial slower = i + 1 < m.rates.size() ? m.rates[i + 1].growth : Monomial::base(1);
    require_vanishing(context, quotient(context, slower, m.rates[i].growth));
  }
  context.require_positive(-deciding_exponent(m));
}

Expr range_of(Context& context, const Monomial& m) {
  if (m.is_one()) return 1;
  if (context.width.is_zero()) {
    require_vanishing(context, m);
    return 0;
  }
  const auto& [a, b, c] = m.exponents;
  if (m.rates.empty() && b.is_zero() && c.is_zero() && a.number() && a.number()->sign() < 0) {
    return pow(context.width * context.slack_for(context.u), -a);
  }
  return upper_bound(context, m) * context.slack_for(m.expr(context.u));
}

}  // namespace lemmacert::identities::series

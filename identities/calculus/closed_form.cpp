// A body is split into terms only if each is shown to converge.

#include "identities/calculus/closed_form.h"

#include <utility>

#include "identities/calculus/expansion.h"
#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "identities/zero.h"

namespace lemmacert::identities {

using namespace language;

namespace {

Expr exp(const Expr& u) { return call(Op::exp, u); }
Expr sqrt(const Expr& u) { return call(Op::sqrt, u); }

// Tilting normal(m, v) by exp(a z + q z^2) gives normal((m + a v)/d, v/d), where d = 1 - 2 q v > 0.
// A factor exp(i w z) moves its mean by i w v. Moments obey M_p = m M_(p-1) + (p - 1) v M_(p-2).
// E normal_cdf(u) is the chance that a standard normal draw lies below u.
Expr normal_moment(const BodyTerm& term, const LinearBinder& s,
                   const AssumptionContext& knowledge) {
  if (term.others.size() > 1) return {};
  const Expr other = term.others.empty() ? Expr() : term.others[0];
  const bool is_cdf = other && other.is(Op::normal_cdf) && term.power == 0;
  if (other && !is_cdf && !other.is(Op::sin) && !other.is(Op::cos)) return {};
  const auto line = other ? Affine::moving(other[0], s.z) : Affine{0, 0};
  if (!line) return {};
  const Expr phase = line->rest - (other && other.is(Op::sin) ? pi() / 2 : 0);
  const Expr& frequency = line->slope;
  const Expr &m = s.domain[0], &v = s.domain[1], &a = term.linear, &q = term.quadratic;
  const Expr d = q.is_zero() ? 1 : 1 - 2 * q * v;
  if (knowledge.signs(q).positive && !knowledge.signs(d).is_positive()) return {};
  const Expr mean = (m + a * v) / d, variance = v / d, drift = frequency * variance;
  const Expr mass = exp((a * m + q * pow(m, 2) + pow(a, 2) * v / 2) / d) / sqrt(d);
  const Expr angle = phase + frequency * mean;
  if (is_cdf) return mass * call(Op::normal_cdf, angle / sqrt(1 + frequency * drift));
  std::vector<Expr> real{0, 1}, imaginary{0, 0};
  for (long p = 1; p <= term.power; ++p) {
    real.push_back(mean * real[p] - drift * imaginary[p] + (p - 1) * variance * real[p - 1]);
    imaginary.push_back(mean * imaginary[p] + drift * real[p] +
                        (p - 1) * variance * imaginary[p - 1]);
  }
  return mass * exp(-frequency * drift / 2) *
         (real.back() * call(Op::cos, angle) - imaginary.back() * call(Op::sin, angle));
}

// E z^p exp(a z) is the p-th derivative of E exp(a z).
Expr generated_moment(const BodyTerm& term, const LinearBinder& s,
                      const AssumptionContext& knowledge) {
  if (!term.others.empty() || !term.quadratic.is_zero() ||
      !knowledge.signs(term.base).is_positive()) {
    return {};
  }
  const Expr a = fresh_symbol("a");
  Expr moment;
  if (s.has_law(DistributionKind::binomial)) {
    moment = pow(1 + s.domain[1] * (exp(a) - 1), s.domain[0]);
  } else {
    const std::size_t n = s.domain.operands().size() / 2;
    std::vector<Expr> cumulants;
    for (std::size_t i = 0; i < n; ++i)
      cumulants.push_back(s.domain[i] * (exp(a * s.domain[n + i]) - 1));
    moment = exp(add(std::move(cumulants)));
  }
  for (long p = 0; p < term.power; ++p) moment = derivative(moment, a);
  return substitute(moment, a, term.linear + call(Op::log, term.base));
}

/// r, if the factor is base^r.
Expr exponent_of(const Expr& factor, const Expr& base) {
  if (factor.is(Op::sqrt) && factor[0] == base) return Rational(1, 2);
  if (!factor.is(Kind::pow)) return {};
  if (factor[0] == base) return factor[1];
  const Expr inner = factor[1].integer() ? exponent_of(factor[0], base) : Expr();
  return inner ? inner * factor[1] : inner;
}

// Euler's integrals of z^(r-1) exp(-c z^n) over (0, inf), and of z^(r-1) (1 - z)^(t-1) over (0, 1).
Expr euler_integral(const BodyTerm& term, const LinearBinder& s,
                    const AssumptionContext& knowledge) {
  const Range range = Range::of(s.domain);
  Expr r = term.power + 1, t = 1;
  for (const Expr& factor : term.others) {
    const Expr of_z = exponent_of(factor, s.z), of_rest = exponent_of(factor, 1 - s.z);
    if ((!of_z && !of_rest) || (of_z ? of_z : of_rest).depends_on(s.z)) return {};
    (of_z ? r : t) = of_z ? r + of_z : t + of_rest;
  }
  const auto positive = [&](const Expr& u) { return knowledge.signs(u).is_positive(); };
  const auto gamma = [](const Expr& u) { return call(Op::gamma, u); };
  if (!range.lo.is_zero() || !positive(r) || !positive(t)) return {};
  if (range.hi == 1 && term.linear.is_zero() && term.quadratic.is_zero()) {
    return gamma(r) * gamma(t) / gamma(r + t);
  }
  const int n = term.quadratic.is_zero() ? 1 : 2;
  const Expr c = n == 1 ? -term.linear : -term.quadratic;
  if (range.is_bounded() || t != 1 || (n == 2 && !term.linear.is_zero()) || !positive(c)) return {};
  return gamma(r / n) * pow(c, -r / n) / n;
}

// With w = exp(a z + q z^2) and I_p the integral of z^p w, the change in z^p w over the range is
// p I_(p-1) + a I_p + 2 q I_(p+1).
Expr elementary_integral(const BodyTerm& term, const LinearBinder& s,
                         const AssumptionContext& knowledge) {
  if (!term.others.empty()) return euler_integral(term, s, knowledge);
  const Range range = Range::of(s.domain);
  const Expr &a = term.linear, &q = term.quadratic;
  const auto change = [&](const std::function<Expr(const Expr&)>& f, const Expr& at_infinity) {
    return (range.hi.is(Kind::infinity) ? at_infinity : f(range.hi)) -
           (range.lo.is(Kind::infinity) ? 0 : f(range.lo));
  };
  const auto boundary = [&](long p) {
    return change([&](const Expr& z) { return pow(z, p) * exp(a * z + q * pow(z, 2)); }, 0);
  };
  Expr previous = 0, current = 0;
  if (!cancels(q, knowledge)) {
    if (!knowledge.signs(q).is_negative()) return {};
    const auto cdf = [&](const Expr& z) {
      return call(Op::normal_cdf, sqrt(-2 * q) * (z + a / q / 2));
    };
    current = exp(-pow(a, 2) / q / 4) * sqrt(-pi() / q) * change(cdf, 1);
    for (long p = 0; p < term.power; ++p) {
      previous = std::exchange(current, (boundary(p) - p * previous - a * current) / q / 2);
    }
    return current;
  }
  if (cancels(a, knowledge))
    return range.is_bounded() ? boundary(term.power + 1) / (term.power + 1) : Expr();
  const Signs rate = knowledge.signs(a);
  if (rate.zero || (range.hi.is(Kind::infinity) && rate.positive) ||
      (range.lo.is(Kind::infinity) && rate.negative)) {
    return {};
  }
  for (long p = 0; p <= term.power; ++p) current = (boundary(p) - p * current) / a;
  return current;
}

Expr term_by_term(const LinearBinder& s, const AssumptionContext& knowledge,
                  Expr (*rule)(const BodyTerm&, const LinearBinder&, const AssumptionContext&)) {
  const auto terms = expansion(s.body, s.z, knowledge.inside(s.z, s.domain));
  if (!terms) return {};
  std::vector<Expr> values;
  for (const BodyTerm& term : *terms) {
    const Expr value = rule(term, s, knowledge);
    if (!value) return {};
    values.push_back(term.coefficient * value);
  }
  return add(std::move(values));
}

/// The one value of a law that has no spread.
Expr point_mass(const LinearBinder& s, const AssumptionContext& knowledge) {
  const Expr spread = s.spread();
  return spread && cancels(spread, knowledge) ? s.domain[0] : Expr();
}

}  // namespace

Expr closed_form(const LinearBinder& s, const AssumptionContext& knowledge) {
  if (s.kind == Kind::sum) return closed_series(s, knowledge);
  if (s.kind == Kind::integral) {
    const Range range = Range::of(s.domain);
    if (range.is_bounded() && cancels(range.hi - range.lo, knowledge)) return 0;
    // On an empty range the body's coefficients need not be defined.
    Expr value = term_by_term(s, knowledge, elementary_integral);
    if (!value || !range.is_bounded() || knowledge.signs(range.hi - range.lo).is_positive() ||
        knowledge.is_defined(value)) {
      return value;
    }
    return branch(less(range.lo, range.hi), value, 0);
  }
  if (!s.body.depends_on(s.z)) return s.body;
  if (const Expr point = point_mass(s, knowledge)) return s.at(point);
  switch (s.domain.law()) {
    case DistributionKind::normal: return term_by_term(s, knowledge, normal_moment);
    case DistributionKind::binomial:
    case DistributionKind::compound_poisson: return term_by_term(s, knowledge, generated_moment);
    case DistributionKind::uniform:
      if (!knowledge.signs(s.spread()).is_positive()) return {};
      [[fallthrough]];
    default: return closed_form(against_density(s), knowledge);
  }
}

}  // namespace lemmacert::identities

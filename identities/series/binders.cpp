// Sums, integrals, expectations and roots.

#include <algorithm>

#include "arith/deadline.h"
#include "identities/calculus/closed_form.h"
#include "identities/coefficients.h"
#include "identities/densities.h"
#include "identities/pieces.h"
#include "identities/series/gaussian_asymptotics.h"
#include "identities/series/variable_limit.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

constexpr long max_root_of_u = 6;

/// The same value for v > 0, with the powers of v in each product and power gathered into one.
Expr with_powers_gathered(const Expr& e, const Expr& v) {
  const auto split = [&](const Expr& product) {
    Rational exponent;
    std::vector<Expr> others;
    for (const Expr& factor : factors_of(product)) {
      if (factor == v) {
        exponent += 1;
      } else if (factor.is(Op::sqrt) && factor[0] == v) {
        exponent += Rational(1, 2);
      } else if (factor.is(Kind::pow) && factor[0] == v && factor[1].number()) {
        exponent += *factor[1].number();
      } else {
        others.push_back(factor);
      }
    }
    return std::pair(mul(std::move(others)), exponent);
  };
  return rewrite(e, [&](const Expr& part) {
    const bool is_power = part.is(Kind::pow) && part[1].number();
    if (!part.depends_on(v) || (!is_power && !part.is(Op::sqrt) && !part.is(Kind::mul)))
      return part;
    const Rational outer = is_power ? *part[1].number() : Rational(1, part.is(Op::sqrt) ? 2 : 1);
    const auto [others, exponent] = split(part.is(Kind::mul) ? part : part[0]);
    return pow(others, outer) * raised(v, exponent * outer);
  });
}

/// The least n for which the powers of u in e are whole powers of u^(1/n).
long root_of_u(const Expr& e, const Expr& u) {
  Rational n = 1;
  for (const Expr& part : subexpressions(e, [&](const Expr& p) { return p.depends_on(u); })) {
    const bool is_power = part.is(Kind::pow) && part[1].number();
    if ((!is_power && !part.is(Op::sqrt)) || part[0] != u) continue;
    n *= (n * (is_power ? *part[1].number() : Rational(1, 2))).denominator();
  }
  if (n > max_root_of_u) throw arith::Unsupported("too high a root inside a binder");
  return *n.to_long();
}

/// The value of e at v = 0, where it is known to be defined, with point masses written out.
Expr at_zero(const Expr& e, const Expr& v) {
  return plus({rewrite(substitute(without_nearby(e), v, 0), [](const Expr& part) -> Expr {
    if (part.is(Kind::provided)) return part[1];
    if (part.is(Kind::integral) && part.domains()[0][0] == part.domains()[0][1]) return 0;
    if (!part.is(Kind::expectation)) return part;
    const Expr& law = part.domains()[0];
    const bool is_point = (law.law() == DistributionKind::normal && law[1].is_zero()) ||
                          (law.law() == DistributionKind::poisson && law[0].is_zero());
    if (!is_point) return part;
    const Binder mean = open(part);
    return substitute(mean.bodies[0], mean.variables[0], law[0]);
  })});
}

/// Derivatives are needed within v >= 0 only, so bounds need not hold to the left of 0.
Expr one_sided(const Expr& e, const Expr& v) {
  ExprMap<bool> moving{{v, true}};
  return rewrite(e, [&](const Expr& part) {
    if (!part.is(Op::nearby) || !moving.contains(part[0])) return part;
    return moving.emplace(max(part, 0), true).first->first;
  });
}

bool is_evidently_singular(const Expr& part) {
  if (part.is(Op::log)) return part[0].is_zero();
  return part.is(Kind::pow) && part[0].is_zero() && part[1].number();
}

// Taylor's formula in v = u^(1/root) with Lagrange's remainder, which needs each derivative to be
// defined from 0 to the width. With no width only the first is used, and only at 0.
Model by_taylor(Context& context, const Expr& binder) {
  const Expr gathered = with_powers_gathered(binder, context.u);
  const long root = root_of_u(gathered, context.u);
  const Expr& v = context.queries.argument;
  const Expr f = with_powers_gathered(substitute(gathered, context.u, pow(v, root)), v);
  const Expr between = times(pow(context.width, Rational(1, root)), context.new_slack());
  const int n = context.width.is_zero() ? 1 : context.terms * static_cast<int>(root);
  std::vector<Term> terms;
  for (int k = 0; k <= n; ++k) {
    const Expr coefficient = context.queries.taylor_coefficient(f, v, k);
    const Expr first = at_zero(coefficient, v),
               last = substitute(one_sided(coefficient, v), v, between);
    if (std::ranges::any_of(subexpressions(first, [](const Expr&) { return true; }),
                            is_evidently_singular)) {
      throw arith::Unsupported("a binder is singular at the end");
    }
    context.require_defined(last);
    if (k == n || !context.queries.is_zero(first)) {
      terms.push_back({Monomial::power_of_u(Rational(k, root)), k < n ? first : last, k == n});
    }
  }
  return collected(context, std::move(terms));
}

// The first terms are written out. Where the others have a factor c^(a n + b) with c tending to 0,
// the power of c in the first of them is taken outside, and what stays inside is a remainder.
std::optional<Model> as_power_series(Expander& expand, const Binder& series) {
  Context& context = expand.context;
  const Expr &n = series.variables[0], &body = series.bodies[0];
  const Range range = Range::of(series.domains[0]);
  if (!range.lo.integer() || !range.hi.is(Kind::infinity)) return std::nullopt;
  const long cut = *range.lo.integer() + context.terms;
  std::vector<Expr> outside, inside;
  for (const Expr& factor : factors_of(body)) {
    if (!factor.depends_on(context.u)) {
      inside.push_back(factor);
    } else if (!factor.depends_on(n)) {
      outside.push_back(factor);
    } else {
      if (!factor.is(Kind::pow) || factor[0].depends_on(n)) return std::nullopt;
      const auto line = polynomial_in(factor[1], n, 1);
      const Expr first = substitute(factor[1], n, cut);
      const Parts base = parts_of(context, expand(factor[0]));
      if (!line || line->back().integer().value_or(0) <= 0 || first.integer().value_or(-1) < 0 ||
          !base.large.empty() || !base.constant.is_zero()) {
        return std::nullopt;
      }
      outside.push_back(pow(factor[0], first));
      inside.push_back(pow(range_of(context, base.small), factor[1] - first));
    }
  }
  const Range later{cut, range.hi, false, true, true};
  const Expr tail = bind(Kind::sum, n, later.expr(), mul(std::move(inside)));
  context.require_defined(tail);
  std::vector<Expr> head;
  for (long k = *range.lo.integer(); k < cut; ++k) head.push_back(substitute(body, n, k));
  return sum(context, expand(add(std::move(head))),
             product(context, expand(mul(std::move(outside))), bounded(tail)));
}

/// The closed form of a normal expectation with kinks, from those of the pieces; or null.
Expr by_pieces(Expander& expand, const LinearBinder& mean) {
  const AssumptionContext knowledge(expand.context.queries.facts());
  if (!mean.has_kinks() || !knowledge.signs(mean.spread()).is_positive()) return {};
  const LinearBinder whole = against_density(mean);
  const auto [pieces, cuts_defined] = split_at_kinks(whole.body, whole.z, Range::of(whole.domain));
  std::vector<Expr> values;
  for (const Piece& piece : pieces) {
    if (piece.may_be_empty) return {};
    const LinearBinder part{Kind::integral, whole.z, piece.range.expr(), piece.body};
    if (!values.emplace_back(closed_form(part, knowledge))) return {};
  }
  if (!cuts_defined.depends_on(expand.context.u)) {
    expand.context.require(cuts_defined);
  } else if (!knowledge.is_defined(cuts_defined) || !knowledge.holds(cuts_defined)) {
    return {};
  }
  return add(std::move(values));
}

/// A Laplace integral whose rate k grows without bound, in the variable k t; or null. Its kernel
/// then stands still, and Taylor's formula gives Watson's lemma with a remainder.
Expr with_unit_rate(Expander& expand, const LinearBinder& integral) {
  const Range range = Range::of(integral.domain);
  const Expr& t = integral.z;
  const Expr rate = decay_rate(integral.body, t);
  if (!rate || !range.lo.is_zero() || !range.hi.is(Kind::infinity) ||
      parts_of(expand.context, expand(rate)).large.empty() || expand.known_sign(rate) != 1) {
    return {};
  }
  const Expr inverse = raised(rate, -1);
  const Expr body = rewrite(integral.at(inverse * t), [&](const Expr& e) {
    return e.is(Op::exp) ? call(Op::exp, simplify(e[0], expand.context.queries.facts())) : e;
  });
  // Otherwise the new integral could be rescaled again, without end.
  const Expr left = decay_rate(body, t);
  return left == 1 ? inverse * integral.with_body(body).expr() : Expr();
}

}  // namespace

Model expand_binder(Expander& expand, const Expr& e) {
  Context& context = expand.context;
  if (const Expr closed = simplify(e, context.queries.facts()); !closed.has_binder()) {
    return expand(closed);
  }
  if (e.is(Kind::expectation) && e.domains()[0].law() == DistributionKind::normal) {
    if (const Expr closed = by_pieces(expand, LinearBinder::of(e))) return expand(closed);
    if (std::optional<Model> model = expand_far_normal(expand, e)) return *model;
  }
  if (e.is(Kind::integral)) {
    if (const Expr scaled = with_unit_rate(expand, LinearBinder::of(e))) return expand(scaled);
  }
  const bool has_ends = e.is(Kind::sum) || e.is(Kind::integral);
  if (has_ends && !e.bodies()[0].depends_on(context.u) && !context.width.is_zero()) {
    if (std::optional<Model> model = expand_moving_end(expand, e)) return *model;
  }
  if (e.is(Kind::sum) && !context.width.is_zero()) {
    if (std::optional<Model> model = as_power_series(expand, open(e))) return *model;
  }
  return by_taylor(context, e);
}

}  // namespace lemmacert::identities::series

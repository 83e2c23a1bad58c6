#include "identities/calculus/transforms.h"

#include <algorithm>
#include <utility>

#include "identities/calculus/expansion.h"
#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "identities/kinks.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr int max_cuts = 4;
constexpr long max_written_terms = 64;
constexpr long max_power_by_parts = 8;

Expr open_range(const Expr& lo, const Expr& hi) { return Range{lo, hi, true, true}.expr(); }

/// A sum with its terms written out up to the last kink, where those lie at known places.
Expr past_kinks(LinearBinder sum) {
  Range range = Range::of(sum.domain);
  if (range.is_bounded() || !range.lo.integer()) return sum.expr();
  std::vector<Expr> terms;
  for (const Expr& part : sum.varying_parts()) {
    const Expr kink = switch_of(part);
    const auto line = kink ? Affine::moving(kink, sum.z) : std::nullopt;
    if (!line || !line->rest.number() || !line->slope.number() || line->slope.is_zero()) continue;
    const Rational place = -*line->rest.number() / *line->slope.number();
    if (place - *range.lo.number() > max_written_terms) continue;
    for (; *range.lo.number() <= place; range.lo = range.lo + 1) terms.push_back(sum.at(range.lo));
    sum.body = replaced(sum.body, {{part, on_side(part, line->slope.number()->sign())}});
  }
  terms.push_back(bind(Kind::sum, sum.z, range.expr(), sum.body));
  return add(std::move(terms));
}

/// The mean of a Poisson count's sum with another, or of its thinning, as one Poisson mean.
/// It is that only if the outer count has dropped out of it.
std::optional<LinearBinder> as_one_count(const LinearBinder& outer, LinearBinder inner) {
  if (inner.has_law(DistributionKind::poisson)) {
    inner.body = inner.at(inner.z - outer.z);
    inner.domain = law(DistributionKind::poisson, {outer.domain[0] + inner.domain[0]});
  } else if (inner.has_law(DistributionKind::binomial) && inner.domain[0] == outer.z) {
    inner.domain = law(DistributionKind::poisson, {outer.domain[0] * inner.domain[1]});
  } else {
    return std::nullopt;
  }
  return inner;
}

Expr folded(const LinearBinder& integral) {
  const Range range = Range::of(integral.domain);
  const Expr& z = integral.z;
  if (!range.lo.is(Kind::infinity)) return integral.expr();
  if (!range.hi.is(Kind::infinity)) {
    return bind(Kind::integral, z, open_range(-range.hi, infinity(1)), integral.at(-z));
  }
  return bind(Kind::integral, z, open_range(0, infinity(1)), integral.body + integral.at(-z));
}

}  // namespace

// Stein: E[(z - m) G] = v E[G'] if G is differentiable everywhere and both converge.
// Chen: E[k G(k)] = mean E[G(k + 1)].
LinearBinder Transforms::by_parts(const LinearBinder& s) const {
  if (!s.has_law(DistributionKind::normal) && !s.has_law(DistributionKind::poisson)) return s;
  const Expr& z = s.z;
  const auto terms = expansion(s.body, z, knowledge_.inside(z, s.domain));
  if (!terms) return s;
  std::vector<Expr> g;  // The body is the sum of z^j g[j].
  for (const BodyTerm& term : *terms) {
    if (term.power > max_power_by_parts) return s;
    if (term.power >= std::ssize(g)) g.resize(term.power + 1, 0);
    g[term.power] = g[term.power] + cofactor(term, z);
  }
  if (g.size() < 2) return s;
  const Expr& mean = s.domain[0];
  for (long j = std::ssize(g) - 1; j > 0; --j) {
    if (s.has_law(DistributionKind::poisson)) {
      const Expr shifted = mean * substitute(g[j], z, z + 1);
      if (!s.with_body(pow(z + 1, j - 1) * shifted).converges(knowledge_)) return s;
      const std::vector<Expr> weights = *polynomial_in(pow(z + 1, j - 1), z, max_power_by_parts);
      for (long i = 0; i < j; ++i) g[i] = g[i] + weights[i] * shifted;
      continue;
    }
    const Expr &v = s.domain[1], slope = derivative(g[j], z);
    if (!s.with_body(pow(z, j) * g[j]).converges(knowledge_) ||
        !s.with_body(pow(z, j - 1) * slope).converges(knowledge_)) {
      return s;
    }
    g[j - 1] = g[j - 1] + mean * g[j] + v * without_nearby(slope);
    if (j > 1) g[j - 2] = g[j - 2] + (j - 1) * v * g[j];
  }
  return s.with_body(g[0]);
}

LinearBinder Transforms::standardised(const LinearBinder& s) const {
  const Expr& z = s.z;
  if (s.has_law(DistributionKind::normal)) {
    return {s.kind, z, law(DistributionKind::normal, {0, 1}),
            s.at(s.domain[0] + call(Op::sqrt, s.domain[1]) * z)};
  }
  if (s.kind == Kind::expectation) return s;
  Range range = Range::of(s.domain);
  if (range.lo.is(Kind::infinity)) return s;
  const Expr lo = std::exchange(range.lo, 0);
  if (!range.is_bounded()) return {s.kind, z, range.expr(), s.at(lo + z)};
  range.hi = range.hi - lo;
  if (range.integer) return {s.kind, z, range.expr(), s.at(lo + z)};
  if (!knowledge_.signs(range.hi).is_positive()) return s;
  return {s.kind, z, open_range(0, 1), range.hi * s.at(lo + range.hi * z)};
}

bool Transforms::is_nonzero(const Expr& e) {
  const bool shown = !knowledge_.signs(e).zero;
  if (!shown && !may_vanish_) may_vanish_ = e;
  return shown;
}

// Fubini: the form shows the body integrable in both draws together.
LinearBinder Transforms::exchanged(const LinearBinder& s) const {
  if (s.kind != Kind::expectation || !s.body.is(Kind::expectation)) return s;
  const LinearBinder inner = LinearBinder::of(s.body);
  if (inner.domain.depends_on(s.z) || !s.converges(knowledge_)) return s;
  return inner.with_body(s.with_body(inner.body).expr());
}

LinearBinder Transforms::in_own_variable(const LinearBinder& s) {
  if (s.has_law(DistributionKind::poisson) && s.body.is(Kind::expectation)) {
    const auto one = as_one_count(s, LinearBinder::of(s.body));
    return one && !one->expr().depends_on(s.z) && one->converges(knowledge_) ? *one : s;
  }
  if (!s.has_law(DistributionKind::normal)) return s;
  const auto law_of = [&](const Affine& line, const Expr& more_variance) {
    const auto& [b, a] = line;
    return law(DistributionKind::normal,
               {a + b * s.domain[0], pow(b, 2) * s.domain[1] + more_variance});
  };
  if (s.body.is(Kind::expectation)) {
    LinearBinder inner =
        Transforms(knowledge_.inside(s.z, s.domain)).in_own_variable(LinearBinder::of(s.body));
    const auto line = Affine::moving(inner.domain[0], s.z);
    if (!inner.has_law(DistributionKind::normal) || !line || inner.domain[1].depends_on(s.z) ||
        inner.body.depends_on(s.z)) {
      return s;
    }
    inner.domain = law_of(*line, inner.domain[1]);
    return inner.converges(knowledge_) ? inner : s;
  }
  for (const Expr& part : s.varying_parts()) {
    if (!part.is(Kind::function) || part.is(Op::exp)) continue;
    const auto line = Affine::moving(part[0], s.z);
    if (!line || !knowledge_.is_defined(line->rest + line->slope)) continue;
    if (part[0] == s.z) break;
    const Expr w = fresh_symbol("w");
    Expr body = rewrite(s.body, [&](const Expr& u) { return u == part[0] ? w : u; });
    if (body.depends_on(s.z) && !is_nonzero(line->slope)) break;
    body = substitute(body, s.z, (w - line->rest) / line->slope);
    return {s.kind, w, law_of(*line, 0), body};
  }
  return s;
}

Expr Transforms::as_integrals(const LinearBinder& s) {
  if (s.spread() && !is_nonzero(s.spread())) return s.expr();
  LinearBinder plain = s.kind == Kind::expectation ? against_density(s) : s;
  if (plain.kind != Kind::integral)
    return plain.kind == Kind::sum ? past_kinks(plain) : plain.expr();
  const Range range = Range::of(plain.domain);
  plain.domain = open_range(range.lo, range.hi);
  return cut_at_kinks(plain, max_cuts);
}

Expr Transforms::cut_at_kinks(const LinearBinder& integral, int cuts_left) {
  const Range range = Range::of(integral.domain);
  for (const Expr& part : cuts_left > 0 ? integral.varying_parts() : std::vector<Expr>()) {
    const Expr kink = switch_of(part);
    const auto line = kink ? Affine::moving(kink, integral.z) : std::nullopt;
    // The kink may lie in a branch that is never taken, so it must be shown to exist.
    if (!line || !knowledge_.is_defined(line->rest + line->slope)) continue;
    const Signs slope = knowledge_.signs(line->slope);
    if (!slope.is_positive() && !slope.is_negative()) {
      may_vanish_ = may_vanish_ ? may_vanish_ : line->slope;
      continue;
    }
    Expr point = -line->rest / line->slope;
    if (!range.lo.is(Kind::infinity)) point = max(point, range.lo);
    if (!range.hi.is(Kind::infinity)) point = min(point, range.hi);
    point = normalised(point, knowledge_);
    const auto side = [&](const Expr& lo, const Expr& hi, int sign) {
      const Expr body = rewrite(integral.body, [&](const Expr& u) {
        return u == part ? on_side(u, slope.positive ? sign : -sign) : u;
      });
      return cut_at_kinks({Kind::integral, integral.z, open_range(lo, hi), body}, cuts_left - 1);
    };
    return side(range.lo, point, -1) + side(point, range.hi, 1);
  }
  return folded(integral);
}

Expr even_part(const LinearBinder& s) {
  Expr twice_centre;
  if (s.has_law(DistributionKind::normal)) {
    twice_centre = 2 * s.domain[0];
  } else if (s.kind != Kind::expectation && Range::of(s.domain).is_bounded()) {
    twice_centre = s.domain[0] + s.domain[1];
  }
  return twice_centre ? (s.body + s.at(twice_centre - s.z)) / 2 : Expr();
}

}  // namespace lemmacert::identities

#include "identities/calculus/rewrites.h"

#include <algorithm>
#include <utility>

#include "identities/calculus/combination.h"
#include "identities/calculus/expansion.h"
#include "identities/calculus/transforms.h"
#include "identities/derivative.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr std::size_t max_related = 12;
constexpr std::size_t max_split_terms = 32;

/// A rule gives null where it does not apply.
using Rule = std::function<Expr(const LinearBinder&, const AssumptionContext&)>;

Expr innermost_first(const Expr& e, const AssumptionContext& knowledge, const Rule& rule) {
  ExprMap<Expr> done;
  const std::function<Expr(const Expr&)> visit = [&](const Expr& u) {
    if (!u.has_binder() || (u.is_binder() && !LinearBinder::is(u))) return u;
    if (const auto found = done.find(u); found != done.end()) return found->second;
    if (!u.is_binder()) return done[u] = map_operands(u, visit);
    LinearBinder s = LinearBinder::of(u);
    s.domain = visit(s.domain);
    s.body = innermost_first(s.body, knowledge.inside(s.z, s.domain), rule);
    const Expr value = rule(s, knowledge);
    return done[u] = value ? value : s.expr();
  };
  return visit(e);
}

Expr closed_between_kinks(const LinearBinder& s, const AssumptionContext& knowledge) {
  if (s.body.has_binder() || !s.has_kinks()) return {};
  const Expr value = innermost_first(Transforms(knowledge).as_integrals(s), knowledge, closed_form);
  return value.has_binder() ? Expr() : value;
}

Expr split(const LinearBinder& s, const AssumptionContext& knowledge) {
  const auto terms = expansion(s.body, s.z, knowledge.inside(s.z, s.domain));
  // On an empty range the coefficients need not be defined.
  if (!terms || terms->size() > max_split_terms ||
      (s.kind != Kind::expectation && Range::of(s.domain).is_bounded())) {
    return {};
  }
  std::vector<Expr> values;
  for (BodyTerm term : *terms) {
    const Expr coefficient = std::exchange(term.coefficient, 1);
    const LinearBinder part = s.with_body(pow(s.z, term.power) * cofactor(term, s.z));
    if (!part.converges(knowledge)) return {};
    const Expr value = closed_form(part, knowledge);
    values.push_back(coefficient * (value ? value : part.expr()));
  }
  return add(std::move(values));
}

/// b as a linear function of a, or null.
Expr through(const Expr& a, const Expr& b, const AssumptionContext& knowledge) {
  if (a.kind() != b.kind() || !same_domain(a.domains()[0], b.domains()[0], knowledge)) return {};
  const LinearBinder s = LinearBinder::of(a);
  const Expr body = LinearBinder::of(b).at(s.z);
  const AssumptionContext inside = knowledge.inside(s.z, s.domain);
  const Expr ratio =
      normalised(without_nearby(derivative(body, s.z) / derivative(s.body, s.z)), inside);
  if (ratio.depends_on(s.z) || !knowledge.is_defined(ratio)) return {};
  const Expr rest = normalised(body - ratio * s.body, inside);
  const bool fits = a.is(Kind::expectation) ? !rest.depends_on(s.z) : rest.is_zero();
  return fits ? ratio * a + rest : Expr();
}

}  // namespace

Expr with_closed_forms(const Expr& e, const AssumptionContext& knowledge, bool with_cases) {
  return innermost_first(e, knowledge, [&](const LinearBinder& s, const AssumptionContext& known) {
    Expr value = closed_form(s, known);
    if (!value) value = closed_between_kinks(s, known);
    return value && (with_cases || !value.contains(Kind::branch)) ? value : Expr();
  });
}

Expr split_by_linearity(const Expr& e, const AssumptionContext& knowledge) {
  return innermost_first(e, knowledge, split);
}

Expr with_related_means(const Expr& e, const AssumptionContext& knowledge) {
  const std::vector<Expr> all = evaluated_summations(e);
  if (all.size() > max_related) return e;
  std::vector<Expr> kept;
  ExprMap<Expr> values;
  for (const Expr& binder : all) {
    for (const Expr& other : kept) {
      if (const Expr value = through(other, binder, knowledge)) values.emplace(binder, value);
    }
    if (!values.contains(binder)) kept.push_back(binder);
  }
  return replaced(e, values);
}

std::vector<Expr> evaluated_summations(const Expr& e) {
  const auto is_open = [](const Expr& u) {
    return u.has_binder() && !u.is_binder() && !u.is(Kind::branch) && !u.is_condition();
  };
  std::vector<Expr> found;
  for (const Expr& outer : subexpressions(call(Op::exp, e), is_open)) {
    for (const Expr& u : outer.operands()) {
      if (LinearBinder::is(u) && std::ranges::find(found, u) == found.end()) found.push_back(u);
    }
  }
  return found;
}

}  // namespace lemmacert::identities

#include "identities/series/expander.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/series/elementary.h"

namespace lemmacert::identities::series {

using namespace language;

Model Expander::operator()(const Expr& e) {
  if (!e.depends_on(context.u)) return constant(e);
  if (const auto found = known_.find(e); found != known_.end()) return found->second;
  context.spend(1);
  if (++depth_ > max_depth) throw arith::Unsupported("the expansion is nested too deeply");
  Model model = expand(e);
  --depth_;
  return known_[e] = std::move(model);
}

Model Expander::expand(const Expr& e) {
  switch (e.kind()) {
    case Kind::symbol: return {{Monomial::power_of_u(1), 1}};
    case Kind::add: return of_sum(e);
    case Kind::mul: return of_product(e);
    case Kind::pow: return of_power(e[0], e[1]);
    case Kind::function: return expand_function(*this, e);
    case Kind::branch: return of_branch(e);
    case Kind::provided: return (*this)(e[1]);
    default: return expand_binder(*this, e);
  }
}

Model Expander::of_sum(const Expr& e) {
  std::vector<Term> terms;
  for (const Expr& operand : e.operands()) {
    for (Term& term : (*this)(operand)) terms.push_back(std::move(term));
  }
  return collected(context, std::move(terms));
}

Model Expander::of_product(const Expr& e) {
  if (e[0].is_zero()) return {};
  Model result = constant(1);
  for (const Expr& factor : e.operands()) result = product(context, result, (*this)(factor));
  return result;
}

Model Expander::of_power(const Expr& base, const Expr& exponent) {
  if (!exponent.depends_on(context.u)) return power(context, (*this)(base), exponent);
  if (!base.depends_on(context.u) && context.queries.strict_sign(base) == -1) {
    // The power is defined, so the exponent is an integer.
    context.has_lasting_remainder = true;
    const Expr sign = 2 * context.slack_for(pow(-1, exponent)) - 1;
    return product(context, bounded(sign), (*this)(pow(-base, exponent)));
  }
  return exponential(context,
                     product(context, (*this)(exponent), logarithm(context, (*this)(base))));
}

Model Expander::of_branch(const Expr& e) {
  const Expr condition = decided(e[0]);
  if (condition.is(Kind::truth)) return (*this)(e[condition.is_true() ? 1 : 2]);
  if (context.queries.holds(condition)) return (*this)(e[1]);
  if (context.queries.holds(negation(condition))) return (*this)(e[2]);
  // The side not taken may be undefined, and then its model says nothing.
  const Model sides[] = {(*this)(e[1]), (*this)(e[2])};
  // Each term goes into exactly one group, whatever `compare` says of the others.
  struct Group {
    Monomial monomial;
    std::array<std::vector<Expr>, 2> coefficients{};
    bool is_remainder = false;
  };
  std::vector<Group> groups;
  for (const std::size_t side : {0, 1}) {
    for (const Term& term : sides[side]) {
      auto group = std::ranges::find_if(groups, [&](const Group& other) {
        return compare(context, term.monomial, other.monomial) == 0;
      });
      if (group == groups.end()) group = groups.insert(group, {term.monomial});
      group->coefficients[side].push_back(term.coefficient);
      group->is_remainder |= term.is_remainder;
    }
  }
  const auto add_up = [](const std::vector<Expr>& parts) {
    return parts.size() == 1 ? parts[0] : plus(parts);
  };
  std::vector<Term> terms;
  for (const auto& [monomial, coefficients, is_remainder] : groups) {
    context.require(defined(substitute(monomial.expr(context.u), context.u, Rational(1, 3))));
    terms.push_back({monomial, branch(condition, add_up(coefficients[0]), add_up(coefficients[1])),
                     is_remainder});
  }
  return collected(context, std::move(terms));
}

std::optional<int> Expander::known_sign(const Expr& e) {
  const Model model = trimmed(context, (*this)(e));
  if (model.empty() || model[0].is_remainder) return std::nullopt;
  const std::optional<int> sign = context.queries.strict_sign(model[0].coefficient);
  if (sign) context.require_positive(times(*sign, bracket_of(context, model)));
  return sign;
}

Expr Expander::sign_of(const Expr& e) {
  if (const std::optional<int> sign = known_sign(e)) return *sign;
  const Model model = trimmed(context, (*this)(e));
  if (model.empty()) return 0;
  if (model[0].is_remainder) throw TooFewTerms();
  if (model.size() > 1) context.require_positive(model[0].coefficient * bracket_of(context, model));
  return model[0].coefficient;
}

Expr Expander::decided(const Expr& condition) {
  if (!condition.depends_on(context.u)) return condition;
  switch (condition.kind()) {
    case Kind::less: return less(0, sign_of(condition[1] - condition[0]));
    case Kind::less_equal: return less_equal(0, sign_of(condition[1] - condition[0]));
    case Kind::equal: return equal(0, sign_of(condition[1] - condition[0]));
    case Kind::negation: return negation(decided(condition[0]));
    case Kind::provided: return decided(condition[1]);
    case Kind::defined: return truth(true);
    case Kind::conjunction:
    case Kind::disjunction: {
      const bool all = condition.is(Kind::conjunction);
      std::vector<Expr> parts;
      for (const Expr& part : condition.operands()) {
        if (parts.emplace_back(decided(part)) == truth(!all)) break;
      }
      return all ? conjunction(std::move(parts)) : disjunction(std::move(parts));
    }
    default: throw arith::Unsupported("no expansion across this condition");
  }
}

}  // namespace lemmacert::identities::series

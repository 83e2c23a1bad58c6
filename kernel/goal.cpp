#include "kernel/goal.h"

#include <algorithm>
#include <unordered_set>

#include "arith/deadline.h"
#include "identities/lower.h"
#include "kernel/replay.h"

namespace lemmacert::kernel {
namespace {

/// Adds a clause to the domain, and returns what must be defined for it to have a meaning.
std::vector<Expr> extend(Goal& domain, const language::Clause& clause) {
  if (!clause.variable) {
    const Expr condition = identities::lower(clause.condition);
    domain.assume(condition);
    return {condition};
  }
  const Range range = Range::of(identities::lower(clause.domain));
  domain.variables.push_back({clause.variable, range});
  domain.origin.push_back(clause.variable);
  return {range.lo, range.hi};
}

}  // namespace

Goal Goal::with(const Expr& other) const {
  return {variables, slack, assumptions, push_negations(other), false, origin};
}

Goal Goal::rewritten(const Expr& other) const {
  return {variables, slack, assumptions, push_negations(other), is_defined, origin};
}

std::size_t Goal::position(const Expr& symbol) const {
  const auto found = std::ranges::find(variables, symbol, &Variable::symbol);
  if (found == variables.end()) throw Rejected("a step names something that is not a variable");
  return found - variables.begin();
}

std::vector<Expr> Goal::symbols() const {
  std::vector<Expr> all;
  all.reserve(variables.size() + slack.size());
  for (const Variable& variable : variables) all.push_back(variable.symbol);
  all.insert(all.end(), slack.begin(), slack.end());
  return all;
}

Goal Goal::substituted(const language::ExprMap<Expr>& values) const {
  Goal result{variables, slack, {}, substitute(statement, values), is_defined};
  for (Variable& variable : result.variables) {
    variable.range = Range::of(substitute(variable.range.expr(), values));
  }
  for (const Expr& assumption : assumptions) result.assume(substitute(assumption, values));
  for (const Expr& image : origin) result.origin.push_back(substitute(image, values));
  return result;
}

Goal Goal::at(const Expr& symbol, const Expr& value) const {
  Goal result = substituted({{symbol, value}});
  result.variables.erase(result.variables.begin() + static_cast<std::ptrdiff_t>(position(symbol)));
  return result;
}

bool Goal::constrains(const Expr& symbol) const {
  arith::check_deadline();  // Callers repeat this scan for each variable.
  return std::ranges::any_of(assumptions, [&](const Expr& e) { return e.depends_on(symbol); }) ||
         std::ranges::any_of(variables, [&](const Variable& variable) {
           return variable.range.lo.depends_on(symbol) || variable.range.hi.depends_on(symbol);
         });
}

Goal Goal::replace_range(const Expr& symbol, const Range& range) const {
  Goal result = *this;
  result.variables[position(symbol)].range = Range::of(range.expr());
  return result;
}

bool Goal::is_in_scope(const Expr& e) const {
  return std::ranges::all_of(e.free_symbols(), [&](const Expr& symbol) {
    return std::ranges::find(variables, symbol, &Variable::symbol) != variables.end();
  });
}

Goal Goal::before(const Expr& symbol) const {
  Goal result{variables, {}, {}, language::truth(true)};
  result.variables.resize(position(symbol));
  for (const Expr& assumption : assumptions) {
    if (result.is_in_scope(assumption)) result.assumptions.push_back(assumption);
  }
  return result;
}

void Goal::assume(const Expr& condition) {
  const Expr normal = drop_implied_guards(push_negations(condition));
  if (normal.is(Kind::conjunction)) {
    for (const Expr& part : normal.operands()) assume(part);
  } else if (!normal.is_true() && std::ranges::find(assumptions, normal) == assumptions.end()) {
    assumptions.push_back(normal);
  }
}

Expr Goal::add_variable(const std::string& stem, const Range& range) {
  Expr symbol = language::symbol(stem);
  for (int i = 1; is_in_scope(symbol); ++i) symbol = language::symbol(stem + std::to_string(i));
  variables.push_back({symbol, Range::of(range.expr())});
  return symbol;
}

Expr push_negations(const Expr& condition) {
  const bool is_negated = condition.is(Kind::negation);
  const Expr& inner = is_negated ? condition[0] : condition;
  if (is_negated && inner.is(Kind::provided))
    return provided(inner[0], push_negations(negation(inner[1])));
  if (!inner.is(Kind::conjunction) && !inner.is(Kind::disjunction)) return condition;
  std::vector<Expr> parts;
  for (const Expr& part : inner.operands())
    parts.push_back(push_negations(is_negated ? negation(part) : part));
  return inner.is(Kind::conjunction) != is_negated ? conjunction(std::move(parts))
                                                   : disjunction(std::move(parts));
}

Expr drop_implied_guards(const Expr& condition) {
  if (!condition.contains(Kind::defined)) return condition;
  if (condition.is(Kind::conjunction)) return map_operands(condition, drop_implied_guards);
  if (!condition.is(Kind::provided)) return condition;
  const auto list_parts = [](const Expr& e) {
    return e.is(Kind::conjunction) ? e.operands() : std::span(&e, 1);
  };
  const std::unordered_set<Expr, language::ExprHash> parts(std::from_range,
                                                           list_parts(condition[1]));
  const bool is_implied = std::ranges::all_of(list_parts(condition[0]), [&](const Expr& guard) {
    return guard.is(Kind::defined) && parts.contains(guard[0]);
  });
  return is_implied ? condition[1] : condition;
}

std::optional<Comparison> Comparison::of(const Expr& condition) {
  if (!condition.is(Kind::less) && !condition.is(Kind::less_equal) && !condition.is(Kind::equal))
    return std::nullopt;
  return Comparison{condition.kind(),
                    condition[0].is_zero() ? condition[1] : condition[1] - condition[0]};
}

Expr Comparison::with(const Expr& other) const {
  return kind == Kind::equal ? equal(0, other) : above_zero(other, is_strict());
}

Expr above_zero(const Expr& e, bool strictly) { return strictly ? less(0, e) : less_equal(0, e); }

std::vector<Goal> goals_of(const language::Instance& instance) {
  std::vector<Goal> goals;
  Goal domain;
  for (const language::Clause& clause : instance.clauses) {
    const Goal before = domain;
    for (const Expr& part : extend(domain, clause)) {
      if (!part.is_total()) goals.push_back(before.with(defined(part)));
    }
  }
  for (const Expr& show : instance.shows)
    goals.push_back(domain.with(drop_implied_guards(identities::lower(show))));
  return goals;
}

Goal domain_of(const language::Instance& instance) {
  Goal domain;
  for (const language::Clause& clause : instance.clauses) extend(domain, clause);
  return domain.with(language::truth(false));
}

}  // namespace lemmacert::kernel

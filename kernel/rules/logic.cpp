// Rules that take a statement apart, or change what is assumed.

#include "identities/obligations.h"
#include "kernel/rules/rule.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel::rules {

/// The ranges and assumptions show the statement, or show that there is no point to speak of.
Goals evident(const Goal& goal, Arguments& /*arguments*/) {
  SignProver facts(goal);
  require((facts.holds(goal.statement) && (goal.is_defined || facts.is_defined(goal.statement))) ||
              facts.is_domain_empty(),
          "an evident statement");
  return {};
}

/// Each part of `a and b`, or of `provided(a, b)`. Where the whole is defined and the earlier parts
/// hold, the next is defined.
Goals all(const Goal& goal, Arguments& /*arguments*/) {
  require(goal.statement.is(Kind::conjunction) || goal.statement.is(Kind::provided),
          "a conjunction");
  Goals goals;
  for (const Expr& part : goal.statement.operands()) goals.push_back(goal.rewritten(part));
  return goals;
}

/// either i: part i of `a or b ...` holds wherever the earlier parts fail, and those are defined.
Goals either(const Goal& goal, Arguments& arguments) {
  require(goal.statement.is(Kind::disjunction), "a disjunction");
  const std::span<const Expr> parts = goal.statement.operands();
  const std::size_t chosen = arguments.index(parts.size());
  const Expr earlier =
      language::disjunction({parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(chosen)});
  Goals goals{goal.rewritten(parts[chosen])};
  goals[0].assume(negation(earlier));
  if (!goal.is_defined && !earlier.is_total()) goals.push_back(goal.with(defined(earlier)));
  return goals;
}

/// apart s: a != b, since b - a has the sign s throughout.
Goals apart(const Goal& goal, Arguments& arguments) {
  require(goal.statement.is(Kind::negation) && goal.statement[0].is(Kind::equal), "an inequation");
  return {
      goal.rewritten(less(0, arguments.sign() * (goal.statement[0][1] - goal.statement[0][0])))};
}

/// cases c: c is defined, and the statement holds where c does and where it does not.
Goals cases(const Goal& goal, Arguments& arguments) {
  const Expr condition = arguments.condition();
  Goals goals{goal.with(defined(condition)), goal, goal};
  goals[1].assume(condition);
  goals[2].assume(negation(condition));
  return goals;
}

/// drop i: the statement holds even without assumption i.
Goals drop(const Goal& goal, Arguments& arguments) {
  Goal wider = goal.with(goal.statement);
  wider.assumptions.erase(wider.assumptions.begin() +
                          static_cast<std::ptrdiff_t>(arguments.index(goal.assumptions.size())));
  return {wider};
}

/// contradict i: the domain is empty, as assumption i is false wherever the others hold.
Goals contradict(const Goal& goal, Arguments& arguments) {
  const std::size_t chosen = arguments.index(goal.assumptions.size());
  Goal opposite = goal.with(negation(goal.assumptions[chosen]));
  opposite.assumptions.erase(opposite.assumptions.begin() + static_cast<std::ptrdiff_t>(chosen));
  return {opposite};
}

/// use k | m | values...: lemma k holds at these values of its variables, if they are in its
/// domain. For m = 0 that becomes an assumption. Otherwise the lemma is a comparison with the gap
/// h, and the goal's gap g is (g - m h) + m h, whose last term is 0 or has the sign of m.
Goals use(const Goal& goal, Arguments& arguments) {
  const Goal& lemma = arguments.lemma();
  const Expr multiplier = arguments.value();
  language::ExprMap<Expr> values;
  for (const Variable& variable : lemma.variables) values[variable.symbol] = arguments.value();
  const Goal instance = lemma.substituted(values);

  Goals goals;
  for (const auto& [symbol, range] : instance.variables)
    goals.push_back(goal.with(range.contains(values[symbol])));
  for (const Expr& assumption : instance.assumptions) goals.push_back(goal.with(assumption));
  if (multiplier.is_zero()) {
    goals.emplace_back(goal).assume(instance.statement);
    return goals;
  }
  const Comparison known = comparison_of(instance);
  Comparison required = comparison_of(goal);
  if (known.kind != Kind::equal) {
    require(required.kind != Kind::equal, "an inequality");
    const bool gives_strictness = known.is_strict() && required.is_strict();
    goals.push_back(goal.with(above_zero(multiplier, gives_strictness)));
    if (gives_strictness) required.kind = Kind::less_equal;
  }
  goals.push_back(goal.with(required.with(required.gap - multiplier * known.gap)));
  return goals;
}

/// multiplier i | m: assumption i is a comparison with the gap h. The goal's gap g is
/// (g - m h) + m h, whose last term is 0 or has the sign of m. So it is enough that g - m h has the
/// sign wanted, even without that assumption.
Goals multiplier(const Goal& goal, Arguments& arguments) {
  const std::size_t chosen = arguments.index(goal.assumptions.size());
  const Expr m = arguments.value();
  const Comparison known = comparison_of(goal.with(goal.assumptions[chosen]));
  const Comparison required = inequality_of(goal);
  Goals goals{goal.with(required.with(required.gap - m * known.gap))};
  goals[0].assumptions.erase(goals[0].assumptions.begin() + static_cast<std::ptrdiff_t>(chosen));
  if (known.kind != Kind::equal) goals.push_back(goal.with(less_equal(0, m)));
  return goals;
}

/// Each condition that the statement needs for a value holds, and the statement is true given that.
Goals obligations(const Goal& goal, Arguments& /*arguments*/) {
  Goals goals;
  for (const identities::Obligation& obligation : identities::obligations(goal.statement)) {
    Goal& part = goals.emplace_back(goal.with(obligation.condition));
    for (const Expr& guard : obligation.guards) part.assume(guard);
    part.is_defined = !obligation.condition.contains(Kind::defined);
  }
  goals.emplace_back(goal).is_defined = true;
  return goals;
}

}  // namespace lemmacert::kernel::rules

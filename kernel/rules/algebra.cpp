// Rules that rewrite a statement known to be defined.

#include "identities/algebra.h"
#include "arith/deadline.h"

#include "identities/gamma_relations.h"
#include "identities/kinks.h"
#include "identities/series/context.h"
#include "kernel/rules/rule.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel::rules {
namespace {

using Rewrite = Expr (*)(const Expr&, const identities::AssumptionQuery&);

Goal with_gap_rewritten(const Goal& goal, Rewrite rewrite) {
  require_defined(goal);
  const bool is_negated = goal.statement.is(Kind::negation);
  const Comparison comparison = comparison_of(is_negated ? goal.with(goal.statement[0]) : goal);
  SignProver facts(goal);
  const Expr condition = comparison.with(rewrite(comparison.gap, facts.for_algebra()));
  Goal result = goal.with(is_negated ? negation(condition) : condition);
  result.is_defined = true;
  return result;
}

}  // namespace

/// The two sides of `==` or `<=` are the same function.
Goals identity(const Goal& goal, Arguments& /*arguments*/) {
  require_defined(goal);
  const Comparison comparison = comparison_of(goal);
  SignProver facts(goal);
  require(!comparison.is_strict(), "equal sides");
  const identities::AssumptionQuery known = facts.for_algebra();
  if (identities::is_zero(comparison.gap, known)) return {};
  const Expr related = identities::with_gamma_relations(comparison.gap, known);
  require(related != comparison.gap && identities::is_zero(related, known), "equal sides");
  return {};
}

Goals simplify(const Goal& goal, Arguments& /*arguments*/) {
  return {with_gap_rewritten(goal, identities::simplify)};
}

Goals factor(const Goal& goal, Arguments& /*arguments*/) {
  return {with_gap_rewritten(goal, identities::factor)};
}

/// signs s...: the gap is a product, with a sign for each factor that is not an even power, and the
/// signs multiply to 1. A divisor cannot vanish where the product is defined, so its weak sign is
/// enough. For `!=` there are no signs, and each factor is nonzero.
Goals signs(const Goal& goal, Arguments& arguments) {
  require_defined(goal);
  const bool is_inequation = goal.statement.is(Kind::negation);
  const Comparison comparison =
      is_inequation ? comparison_of(goal.with(goal.statement[0])) : inequality_of(goal);
  Goals goals;
  int product = 1;
  for (const Expr& part : factors_of(comparison.gap)) {
    const std::optional<long> exponent = part.is(Kind::pow) ? part[1].integer() : std::nullopt;
    const Expr& base = exponent ? part[0] : part;
    const bool must_be_nonzero =
        (is_inequation || comparison.is_strict()) && exponent.value_or(1) > 0;
    if (!is_inequation && exponent.value_or(1) % 2 != 0) {
      const int sign = arguments.sign();
      product *= sign;
      goals.push_back(goal.rewritten(above_zero(sign * base, must_be_nonzero)));
    } else if (must_be_nonzero) {
      goals.push_back(goal.rewritten(negation(equal(0, base))));
    }
  }
  require(product > 0, "a positive product");
  return goals;
}

/// clear i | j | s: factor j of term i of the gap is d^-n, and d has the sign s, which does not
/// matter for even n. It is not 0 where the gap is defined, so the gap has the sign of its product
/// with (s d)^n.
Goals clear(const Goal& goal, Arguments& arguments) {
  require_defined(goal);
  const Comparison comparison = inequality_of(goal);
  std::vector<Expr> terms = terms_of(comparison.gap);
  const std::vector<Expr> chosen = factors_of(terms[arguments.index(terms.size())]);
  const Expr& power = chosen[arguments.index(chosen.size())];
  const long n = power.is(Kind::pow) ? -power[1].integer().value_or(0) : 0;
  require(n > 0, "a divisor");
  const int sign = n % 2 == 0 ? 1 : arguments.sign();

  for (Expr& term : terms) {
    std::vector<Expr> factors = factors_of(term);
    Expr exponent = n;
    std::erase_if(factors, [&](const Expr& part) {
      const bool is_power_of_divisor =
          part.is(Kind::pow) && part[0] == power[0] && part[1].integer();
      if (is_power_of_divisor) exponent = exponent + part[1];
      return is_power_of_divisor;
    });
    term = sign * mul(factors) * (exponent.is_zero() ? 1 : pow(power[0], exponent));
  }
  Goals goals{goal.rewritten(comparison.with(add(terms)))};
  if (n % 2 != 0) goals.push_back(goal.rewritten(less_equal(0, sign * power[0])));
  return goals;
}

/// subtract h: h >= 0, and the gap less h has the sign wanted. Both are then defined, so the terms
/// that cancel can be left out.
Goals subtract(const Goal& goal, Arguments& arguments) {
  require_defined(goal);
  const Comparison comparison = inequality_of(goal);
  const Expr h = arguments.value();
  return {goal.rewritten(comparison.with(identities::series::plus({comparison.gap, -h}))),
          goal.with(less_equal(0, h))};
}

/// separate (c | i... | -1)...: each list of terms of the gap adds up to at least its c, and the
/// other terms with all the c have the sign wanted. Each goal keeps only the variables that it
/// needs.
Goals separate(const Goal& goal, Arguments& arguments) {
  const Comparison comparison = inequality_of(goal);
  std::vector<Expr> terms = terms_of(comparison.gap);
  const auto last = static_cast<long>(terms.size()) - 1;
  // Computed once, since `constrains` for each variable of each part is cubic.
  std::vector<bool> is_constrained;
  for (const Variable& variable : goal.variables)
    is_constrained.push_back(goal.constrains(variable.symbol));
  const auto drop_unused_variables = [&](Goal part) {
    arith::check_deadline();
    language::ExprMap<Expr> unused;
    for (auto i = std::ssize(part.variables); i-- > 0;) {
      const Expr symbol = part.variables[i].symbol;
      if (part.statement.depends_on(symbol) || (is_constrained[i] && part.constrains(symbol)))
        continue;
      unused.emplace(symbol, 0);
      part.variables.erase(part.variables.begin() + i);
    }
    return part.substituted(unused);
  };
  Goals goals;
  while (!arguments.empty()) {
    const Rational bound = arguments.number();
    std::vector<Expr> part;
    for (long i = arguments.integer(0, last); i >= 0; i = arguments.integer(-1, last))
      part.push_back(std::exchange(terms[i], 0));
    goals.push_back(drop_unused_variables(goal.with(less_equal(bound, add(part)))));
    terms.emplace_back(bound);
  }
  goals.push_back(drop_unused_variables(goal.with(comparison.with(add(terms)))));
  return goals;
}

/// Both sides are products of powers of positive bases, and their logarithms compare as wanted.
Goals logarithms(const Goal& goal, Arguments& /*arguments*/) {
  require_defined(goal);
  const Comparison comparison = inequality_of(goal);
  Goals goals;
  std::vector<Expr> terms;
  for (const int side : {0, 1}) {
    for (const Expr& part : factors_of(goal.statement[side])) {
      const Expr& base = part.is(Kind::pow) ? part[0] : part;
      const Expr weight = (2 * side - 1) * (part.is(Kind::pow) ? part[1] : 1);
      terms.push_back(weight * (base.is(Op::exp) ? base[0] : call(Op::log, base)));
      goals.push_back(goal.rewritten(less(0, base)));
    }
  }
  goals.push_back(goal.rewritten(comparison.with(add(terms))));
  return goals;
}

/// unfold i | j: factor j of term i of the gap is max(a, b), min(a, b) or abs(a) = max(a, -a), and
/// the rest of that term has an evident sign. Then the gap is the larger, or the smaller, of those
/// with a and b in that place. Both ways the two have values if the statement on them is true,
/// except that `or` may stop before b.
Goals unfold(const Goal& goal, Arguments& arguments) {
  const Comparison comparison = inequality_of(goal);
  std::vector<Expr> terms = terms_of(comparison.gap);
  Expr& term = terms[arguments.index(terms.size())];
  std::vector<Expr> factors = factors_of(term);
  const Expr kink = std::exchange(factors[arguments.index(factors.size())], 1);
  require(kink.is(Op::abs) || kink.is(Op::max) || kink.is(Op::min), "abs, max or min");
  const Expr weight = mul(factors);
  SignProver facts(goal);
  const bool is_added = facts.is_above_zero(weight, false);
  require(is_added || facts.is_above_zero(-weight, false), "a factor of evident sign");

  std::vector<Expr> options;
  for (const Expr& option : {kink[0], kink.is(Op::abs) ? -kink[0] : kink[1]}) {
    term = weight * option;
    options.push_back(comparison.with(add(terms)));
  }
  if (is_added == kink.is(Op::min)) return {goal.rewritten(conjunction(options))};
  if (!kink.is(Op::abs)) require_defined(goal);
  return {goal.rewritten(disjunction(options))};
}

/// resolve c...: each c holds, and so does the statement with the kinks and branches that these and
/// the evident facts settle taken out.
Goals resolve(const Goal& goal, Arguments& arguments) {
  require_defined(goal);
  Goals goals;
  Goal informed = goal;
  while (!arguments.empty()) {
    goals.push_back(goal.with(arguments.condition()));
    informed.assume(goals.back().statement);
  }
  SignProver facts(informed);
  goals.push_back(
      goal.rewritten(identities::resolve_kinks(goal.statement, facts.for_algebra().holds)));
  goals.back().is_defined = true;
  return goals;
}

}  // namespace lemmacert::kernel::rules

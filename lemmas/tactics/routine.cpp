// Tactics for logic and for the shape of the domain.

#include <algorithm>

#include "identities/kinks.h"
#include "kernel/sign_prover.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

/// How many first integers are tried one by one before the rest are taken as reals.
constexpr long max_first_integers = 64;

}  // namespace

Proof split_conjunction(Task& task) {
  const Expr& statement = task.goal.statement;
  return statement.is(Kind::conjunction) || statement.is(Kind::provided) ? task.reduce({"all"})
                                                                         : std::nullopt;
}

Proof tidy_domain(Task& task) {
  const Goal& goal = task.goal;
  for (auto variable = goal.variables.rbegin(); variable != goal.variables.rend(); ++variable) {
    const auto& [x, range] = *variable;
    if (range.is_bounded() && range.lo == range.hi) {
      if (range.lo_open || range.hi_open) return task.reduce({"evident"});
      if (Proof proof = task.reduce({"isolate", {x, range.lo}}); task.is_settled) return proof;
    }
    if (!goal.statement.depends_on(x) && !goal.constrains(x) && !goal.statement.is_false()) {
      // A range that may be empty says something of the earlier variables, which straightening
      // keeps.
      if (range.integer || range.expr().is_constant()) return task.reduce({"forget", {x}});
    }
  }
  for (const auto& [x, range] : goal.variables) {
    if (!range.integer && !range.expr().is_constant()) return task.reduce({"straighten", {x}});
  }
  return std::nullopt;
}

Proof close_evident(Task& task) { return task.reduce({"evident"}); }

Proof establish_definedness(Task& task) {
  if (task.goal.is_defined || task.goal.statement.is_total()) return std::nullopt;
  const Step step{"obligations"};
  const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
  // A binder's convergence is its own obligation, which only other tactics can meet.
  const auto is_circular = [&](const Goal& part) {
    return !part.is_defined && part.statement == task.goal.statement &&
           !kernel::SignProver(part).is_domain_empty();
  };
  if (!goals || std::ranges::any_of(*goals, is_circular)) return std::nullopt;
  task.is_settled = true;
  return task.finish(step, *goals, task.all());
}

// An assumption that bounds one variable becomes part of its range.
Proof absorb_assumptions(Task& task) {
  const Goal& goal = task.goal;
  for (std::size_t i = 0; i < goal.assumptions.size(); ++i) {
    const Expr& assumption = goal.assumptions[i];
    Goal others = goal;
    others.assumptions.erase(others.assumptions.begin() + static_cast<std::ptrdiff_t>(i));
    if (kernel::SignProver(others).holds(assumption))
      return task.reduce({"drop", {static_cast<long>(i)}});

    std::vector<Expr> borders = kinks_of(assumption);
    if (const std::optional<Comparison> comparison = Comparison::of(assumption)) {
      kernel::SignProver facts(others);
      const Expr gap = identities::resolve_kinks(comparison->gap, facts.for_algebra().holds);
      if (gap != comparison->gap && facts.holds(comparison->with(gap)))
        return task.reduce({"drop", {static_cast<long>(i)}});
      borders.push_back(gap);
    }
    for (const Expr& border : borders) {
      if (Proof proof = cut_at_zero(task, border); task.is_settled) return proof;
    }
  }
  return std::nullopt;
}

Proof choose_alternative(Task& task) {
  const Expr& statement = task.goal.statement;
  if (statement.is(Kind::negation) && statement[0].is(Kind::equal)) {
    const Expr gap = Comparison::of(statement[0])->gap;
    if (gap.is(Kind::mul) || gap.is(Kind::pow)) return task.reduce({"signs"});
    const int sign = task.probe().sign(gap);
    return sign == 0 ? std::nullopt : task.reduce({"apart", {sign}});
  }
  if (!statement.is(Kind::disjunction)) return std::nullopt;
  for (std::size_t i = 0; i < statement.operands().size(); ++i) {
    if (Proof proof = task.attempt({"either", {static_cast<long>(i)}})) return proof;
  }
  return std::nullopt;
}

Proof drop_assumptions(Task& task) {
  for (std::size_t i = 0; i < task.goal.assumptions.size(); ++i) {
    if (Proof proof = task.attempt(
            {task.probe().has_points() ? "drop" : "contradict", {static_cast<long>(i)}}))
      return proof;
  }
  return std::nullopt;
}

Proof handle_integers(Task& task) {
  for (const auto& [n, range] : task.goal.variables) {
    if (!range.integer) continue;
    const bool has_sum = task.goal.statement.contains(Kind::sum);
    for (const char* rule : {has_sum ? "induction" : "relax", has_sum ? "relax" : "induction"}) {
      if (Proof proof = task.guess({rule, {n}})) return proof;
    }
    // The reals between the first few integers may be where the statement fails.
    const std::optional<long> first = range.lo.integer();
    if (!first || std::abs(*first) > max_first_integers) continue;
    const Step step{"split", {n, *first + std::max(1L, *first)}};
    if (Proof proof = task.guess(step)) return proof;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas

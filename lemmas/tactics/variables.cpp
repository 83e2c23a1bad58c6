// Tactics that change the variables, or get rid of one.

#include <algorithm>

#include "identities/coefficients.h"
#include "identities/syntactic_properties.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

/// Tries each pair of variables that go to infinity: those whose sum occurs in the statement, or
/// the others.
Proof take_quadrant(Task& task, bool has_sum) {
  const std::vector<Expr> parts =
      identities::subexpressions(task.goal.statement, [](const Expr&) { return true; });
  const std::vector<Face> faces = faces_of(task.goal);
  for (const Face& a : faces) {
    for (const Face& b : faces) {
      const bool is_pair = a.is_infinite() && b.is_infinite() && a.direction < 0 &&
                           b.direction < 0 &&
                           task.goal.position(a.variable) < task.goal.position(b.variable);
      if (!is_pair || has_sum != (std::ranges::find(parts, a.variable + b.variable) != parts.end()))
        continue;
      if (Proof proof = task.guess({"quadrant", {a.variable, b.variable}})) return proof;
    }
  }
  return std::nullopt;
}

/// The step `order` for the first variables that seem to be interchangeable, if there are any.
std::optional<Step> ordering(Task& task, const Expr& gap) {
  const std::vector<kernel::Variable>& variables = task.goal.variables;
  for (auto first = variables.begin(); first != variables.end(); ++first) {
    const Expr& x = first->symbol;
    Step step{"order", {x}};
    for (const auto& [y, range] : std::span(first + 1, variables.end())) {
      if (range.expr() == first->range.expr() &&
          task.probe().vanishes(substitute(gap, {{x, y}, {y, x}}) - gap))
        step.arguments.push_back(y);
    }
    if (step.arguments.size() > 1) return step;
  }
  return std::nullopt;
}

}  // namespace

// A gap whose sign does not change when all variables are doubled loses one of them.
Proof use_homogeneity(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.size() < 2 || !task.may_guess()) return std::nullopt;
  const Expr& x = task.goal.variables[0].symbol;
  const Step step{"scale", {x}};
  const std::optional<std::vector<Goal>> scaled = task.prover.apply(task.goal, step);
  const std::optional<Comparison> result =
      scaled ? Comparison::of(scaled->front().statement) : std::nullopt;
  if (!result || !substitute(inequality->gap, x, 1).depends_on(task.goal.variables.back().symbol))
    return std::nullopt;
  const auto at = [&](int value) { return substitute(result->gap, x, value); };
  if (!task.probe().vanishes(at(1) * at(4) - at(2) * at(2))) return std::nullopt;
  const Step next{"factor"};
  const std::optional<std::vector<Goal>> factored = task.prover.apply(scaled->front(), next);
  const Proof rest =
      factored ? task.finish(next, *factored, {task.work_left() * Task::trial_share, task.depth})
               : std::nullopt;
  return rest ? Proof(step.to_text() + '\n' + *rest) : std::nullopt;
}

// In the distances of its variables from their lower ends, or from each other once they are sorted,
// a polynomial often has no negative coefficient.
Proof expand_in_differences(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  const auto is_bounded_below = [](const kernel::Variable& v) {
    return !v.range.integer && !v.range.lo.is(Kind::infinity);
  };
  if (!inequality || task.goal.variables.size() < 2 || task.depth == 0 ||
      !task.goal.slack.empty() || !std::ranges::all_of(task.goal.variables, is_bounded_below) ||
      !is_rational_function(inequality->gap))
    return std::nullopt;
  Goal goal = task.goal;
  std::string text;
  // Of the goals of each step, all but the last must be evident.
  const auto take = [&](const Step& step) {
    std::optional<std::vector<Goal>> goals = task.prover.apply(goal, step);
    if (!goals) return false;
    const Goal next = goals->empty() ? goal.with(language::truth(true)) : goals->back();
    if (!goals->empty()) goals->pop_back();
    const Proof others = task.prover.prove_all(*goals, {task.work_left() / 4, 0});
    if (!others) return false;
    text += step.to_text() + '\n' + *others;
    goal = next;
    return true;
  };
  for (const auto& [x, range] : task.goal.variables) {
    const Step widen{"change", {x, x, x, range.lo_open ? 1 : 0, range.lo, 2}};
    if (range.is_bounded() && (!take(widen) || task.prover.is_seen_false(goal)))
      return std::nullopt;
  }
  if (!goal.is_defined && !goal.statement.is_total() && !take({"obligations"})) return std::nullopt;
  if (const std::optional<Step> step = ordering(task, inequality->gap)) take(*step);
  for (const kernel::Variable& variable : task.goal.variables) {
    if (!goal.range(variable.symbol).lo.is_zero()) take({"straighten", {variable.symbol}});
  }
  if (!goal.statement.is_true()) take({"factor"});
  return goal.statement.is_true() || take({"evident"}) ? Proof(text) : std::nullopt;
}

Proof take_ends_of_line(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.size() < 2 || task.depth == 0) return std::nullopt;
  for (const auto& [x, range] : task.goal.variables) {
    if (!range.is_bounded() || !identities::Affine::of(inequality->gap, x)) continue;
    if (Proof proof = task.attempt({"concave", {x}})) return proof;
  }
  return std::nullopt;
}

Proof prove_monotone_along_sum(Task& task) { return take_quadrant(task, true); }

Proof change_variables(Task& task) {
  if (Proof proof = take_quadrant(task, false)) return proof;
  for (const auto& [x, range] : task.goal.variables) {
    if (Proof proof = task.inequality() && task.goal.variables.size() > 1
                          ? task.guess({"concave", {x}})
                          : std::nullopt)
      return proof;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas

// Tactics for bounds on an extremum or a root that are tight, or whose parameters are unbounded.

#include <algorithm>

#include "identities/derivative.h"
#include "lemmas/tactics/candidates.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

constexpr std::size_t most_points = 64;

/// Tries the extremum's body at the ends of its ranges and where it may be stationary.
Proof try_points(Task& task, const Expr& extremum, long k) {
  const Scope scope(task.goal, extremum);
  std::vector<Expr> gradient;
  for (const Expr& x : scope.binder.variables) {
    if (!scope.body().has_binder()) gradient.push_back(identities::derivative(scope.body(), x));
  }
  std::vector<std::vector<Expr>> options;
  for (std::size_t i = 0; i < scope.size(); ++i) {
    if (options.emplace_back(candidates_for(task, scope, i, gradient)).empty()) return std::nullopt;
  }
  for (std::size_t choice = 0; choice < most_points; ++choice) {
    Step step{"attained", {k}};
    std::size_t rest = choice;
    for (const std::vector<Expr>& values : options) {
      step.arguments.push_back(values[rest % values.size()]);
      rest /= values.size();
    }
    if (rest > 0) break;
    if (Proof proof = task.guess(step)) return proof;
  }
  return std::nullopt;
}

Proof try_signs(Task& task, const Expr& root, long k) {
  for (const Expr& value : candidates_for(task, Scope(task.goal, root[0]), 0, {})) {
    for (const auto& [side, sign] : {std::pair(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
      if (Proof proof = task.guess({"beside", {k, side, value, sign}})) return proof;
    }
  }
  return std::nullopt;
}

}  // namespace

Proof bound_located_value(Task& task) {
  const Expr& statement = task.goal.statement;
  if (!Comparison::of(statement) || !task.goal.slack.empty()) return std::nullopt;
  const std::vector<Expr> parts = kernel::rules::located_values(statement);
  if (parts.empty() || !task.may_guess()) return std::nullopt;
  if (statement.is(Kind::equal)) return task.attempt({"both_ways"});
  for (long k = 0; k < std::ssize(parts); ++k) {
    if (Proof proof = task.guess({"everywhere", {k}})) return proof;
    const Expr& part = parts[k];
    if (Proof proof =
            part.is(Kind::component) ? try_signs(task, part, k) : try_points(task, part, k))
      return proof;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas

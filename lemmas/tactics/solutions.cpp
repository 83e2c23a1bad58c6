// Tactics for `exists` and `exists unique` where enclosures alone do not settle them.

#include "lemmas/numeric/solutions.h"

#include <algorithm>
#include <cmath>

#include "kernel/compile/equations.h"
#include "lemmas/tactics/candidates.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

using kernel::Constraints;

constexpr std::size_t most_slices = 3;

/// The plainest rational between two doubles.
Expr plainest(double lo, double hi) {
  return Rational::simplest_between(Rational::from_double(lo), Rational::from_double(hi));
}

std::vector<Point> solutions_of(const Scope& scope) {
  if (!scope.outer.symbols().empty()) return {};
  const Constraints body(scope.body());
  return approximate_solutions(scope.inside(body.rest), body.zeros);
}

/// The equations, and the borders of the inequalities.
std::vector<Expr> borders_of(const Expr& condition) {
  if (const std::optional<Comparison> comparison = Comparison::of(condition))
    return {comparison->gap};
  std::vector<Expr> borders;
  if (condition.is(Kind::conjunction) || condition.is(Kind::disjunction)) {
    for (const Expr& part : condition.operands())
      std::ranges::copy(borders_of(part), std::back_inserter(borders));
  }
  return borders;
}

Proof drop_dependent_equation(Task& task, const Scope& scope) {
  const std::vector<Expr> equations = Constraints(scope.body()).zeros;
  for (std::size_t i = equations.size(); i-- > 0;) {
    if (const auto coefficients = guess_combination(scope.inside(scope.body()), equations, i))
      return task.reduce(extended({"dependent", {static_cast<long>(i)}}, *coefficients));
  }
  return std::nullopt;
}

/// The search of a whole box in many dimensions may not get as far as a solution.
Proof close_in(Task& task, const Scope& scope) {
  if (scope.size() == 1 || Constraints(scope.body()).zeros.size() != scope.size())
    return std::nullopt;
  std::vector<Point> solutions = solutions_of(scope);
  solutions.resize(std::min(solutions.size(), most_slices));
  for (const Point& point : solutions) {
    Step step{"within"};
    for (const int side : {-1, 1}) {
      for (std::size_t i = 0; i < scope.size(); ++i) {
        const Expr end = side < 0 ? scope.range(i).lo : scope.range(i).hi;
        const double reach = std::ldexp(1, std::ilogb(1e-2 + std::abs(point[i])) - 14);
        const double corner = reach * (std::round(point[i] / reach) + 2 * side);
        const bool is_in_range = side * (approximate(end) - corner) > 0;
        step.arguments.push_back(is_in_range ? Rational::from_double(corner) : end);
      }
    }
    if (Proof proof = task.guess(step)) return proof;
  }
  return std::nullopt;
}

/// With fewer equations than unknowns, solutions come in families, and an unknown can be fixed
/// anywhere near one of them.
Proof slice_family(Task& task, const Scope& scope) {
  if (Constraints(scope.body()).zeros.size() >= scope.size()) return std::nullopt;
  std::vector<Point> solutions = solutions_of(scope);
  solutions.resize(std::min(solutions.size(), most_slices));
  for (const Point& point : solutions) {
    for (std::size_t i = 0; i < scope.size(); ++i) {
      const double reach = (1e-3 + std::abs(point[i])) / 256;
      const Expr value = plainest(point[i] - reach, point[i] + reach);
      if (Proof proof = task.guess({"witness", {static_cast<long>(i), value}})) return proof;
    }
  }
  return std::nullopt;
}

Proof find_crossing(Task& task, const Scope& scope) {
  if (scope.size() != 1 || !scope.body().is(Kind::equal)) return std::nullopt;
  const Expr f = Comparison::of(scope.body())->gap;
  const std::vector<Expr> values = candidates_for(task, scope, 0, {});
  Step step{"crossing"};
  for (const int sign : {-1, 1}) {
    const auto found = std::ranges::find_if(values, [&](const Expr& value) {
      const Goal side = task.goal.with(less_equal(0, sign * scope.at(f, {value})));
      return !task.prover.is_seen_false(side) && task.prover.prove(side, task.share());
    });
    if (found == values.end()) return std::nullopt;
    step.arguments.push_back(*found);
  }
  return task.guess(step);
}

/// Cuts between the two solutions that lie farthest apart in some coordinate.
Proof separate_solutions(Task& task, const Scope& scope) {
  const std::vector<Point> solutions = solutions_of(scope);
  double widest = 0;
  Step step;
  for (std::size_t i = 0; i < scope.size() && solutions.size() > 1; ++i) {
    const auto [low, high] =
        std::ranges::minmax_element(solutions, {}, [&](const Point& point) { return point[i]; });
    const double lo = (*low)[i], width = (*high)[i] - lo;
    if (width <= widest) continue;
    widest = width;
    step = {"several", {static_cast<long>(i), plainest(lo + 0.4 * width, lo + 0.6 * width)}};
  }
  return widest > 0 ? task.attempt(step) : std::nullopt;
}

}  // namespace

Proof define_binder(Task& task) {
  if (!task.goal.statement.is(Kind::defined)) return std::nullopt;
  const Expr& e = task.goal.statement[0];
  if (e.is(Kind::component)) return task.attempt({"solvable"});
  if (e.is(Kind::expectation)) return task.attempt({"density"});
  return e.is_binder() ? task.attempt({"throughout"}) : std::nullopt;
}

Proof prove_existence(Task& task) {
  if (!task.goal.statement.is(Kind::exists) || !task.may_guess()) return std::nullopt;
  const Scope scope(task.goal, task.goal.statement);
  if (Proof proof = drop_dependent_equation(task, scope); task.is_settled) return proof;
  if (Proof proof = close_in(task, scope)) return proof;
  if (Proof proof = slice_family(task, scope)) return proof;
  // One unknown at a time, beginning with any that an equation gives outright.
  for (std::size_t i = 0; i < std::min(scope.size(), most_slices); ++i) {
    for (const Expr& value : candidates_for(task, scope, i, borders_of(scope.body()))) {
      if (Proof proof = task.guess({"witness", {static_cast<long>(i), value}})) return proof;
    }
  }
  return find_crossing(task, scope);
}

Proof prove_uniqueness(Task& task) {
  const Expr& statement = task.goal.statement;
  if (!statement.is(Kind::exists_unique) || statement.variables().size() != 1 || !task.may_guess())
    return std::nullopt;
  for (const int sign : {1, -1}) {
    if (Proof proof = task.attempt({"injective", {sign}})) return proof;
  }
  const Scope scope(task.goal, statement);
  for (const Expr& value : candidates_for(task, scope, 0, borders_of(scope.body()))) {
    if (Proof proof = task.guess({"only", {value}})) return proof;
  }
  // Samples miss the zeros, so the way that they are crossed is read from the upper end.
  const Expr top = scope.range(0).hi;
  if (!scope.body().is(Kind::equal) || top.is(Kind::infinity)) return std::nullopt;
  return task.guess(
      {"injective", {task.probe().sign(scope.at(Comparison::of(scope.body())->gap, {top})), 1}});
}

Proof refute_existence(Task& task) {
  const Expr& statement = task.goal.statement;
  if (!statement.is(Kind::negation)) return std::nullopt;
  if (statement[0].is(Kind::exists)) return task.attempt({"nowhere"});
  if (!statement[0].is(Kind::exists_unique) || !task.may_guess()) return std::nullopt;
  const Scope scope(task.goal, statement[0]);
  if (Proof proof = separate_solutions(task, scope)) return proof;
  return solutions_of(scope).empty() ? task.attempt({"none"}) : std::nullopt;
}

}  // namespace lemmacert::lemmas

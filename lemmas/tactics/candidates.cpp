#include "lemmas/tactics/candidates.h"

#include <algorithm>

#include "kernel/compile/equations.h"
#include "lemmas/numeric/recognise.h"
#include "lemmas/numeric/solutions.h"
#include "lemmas/tactics/shape.h"

namespace lemmacert::lemmas {
namespace {

constexpr std::size_t most_recognised = 4;

/// Exact numbers near the solutions of equations that have no parameter.
void add_recognised(const Scope& scope, std::size_t i, const std::vector<Expr>& equations,
                    std::vector<Expr>& values) {
  if (equations.empty() || !scope.outer.symbols().empty()) return;
  const std::vector<Expr> constants = constants_in(kernel::all_zero(equations));
  for (const Point& point : approximate_solutions(scope.inside(language::truth(true)), equations)) {
    const std::vector<Expr> near = exact_values_near(point[i], constants);
    std::copy_n(near.begin(), std::min(near.size(), most_recognised), std::back_inserter(values));
  }
}

}  // namespace

std::vector<Expr> candidates_for(Task& task, const Scope& scope, std::size_t i,
                                 const std::vector<Expr>& equations) {
  const Range range = scope.range(i);
  std::vector<Expr> values;
  for (const Expr& equation : equations) {
    for (const int target : {0, 1, -1}) {
      std::ranges::copy(solve(equation, target, scope.binder.variables[i]),
                        std::back_inserter(values));
    }
  }
  if (!range.lo_open) values.push_back(range.lo);
  if (!range.hi_open) values.push_back(range.hi);
  values.insert(values.end(), {0, 1, -1});
  if (range.is_bounded()) values.push_back((range.lo + range.hi) / 2);
  add_recognised(scope, i, equations, values);
  Expr far = 1;
  for (const kernel::Variable& variable : task.goal.variables) {
    values.push_back(variable.symbol);
    far = far + pow(variable.symbol, 2);
  }
  if (range.lo_open || range.hi_open) {
    for (const Expr& size : {far, 4 * far, call(Op::exp, far)})
      values.insert(values.end(), {size, -size, 1 / size});
  }

  std::vector<Expr> kept;
  for (const Expr& value : values) {
    if (task.goal.is_in_scope(value) && std::ranges::find(kept, value) == kept.end() &&
        !task.probe().is_singular(value) && !task.probe().counterexample(range.contains(value)))
      kept.push_back(value);
  }
  return kept;
}

Step extended(Step step, const std::vector<Expr>& arguments) {
  step.arguments.insert(step.arguments.end(), arguments.begin(), arguments.end());
  return step;
}

}  // namespace lemmacert::lemmas

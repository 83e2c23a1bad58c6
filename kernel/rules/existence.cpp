// Rules for `exists`, `exists unique`, their negations, and the definedness of roots and extrema.
// An `exists` is shown to have a value only if its body has one on its whole range.

#include <algorithm>

#include "identities/derivative.h"
#include "identities/obligations.h"
#include "identities/syntactic_properties.h"
#include "kernel/compile/equations.h"
#include "kernel/compile/unknowns.h"
#include "kernel/rules/scope.h"

namespace lemmacert::kernel::rules {
namespace {

using language::Binder;

/// The statement, which must be a binder of this kind, or its negation.
Scope scope_of(const Goal& goal, Kind kind, bool is_negated = false) {
  const Expr& statement = goal.statement;
  require(statement.is(Kind::negation) == is_negated &&
              (is_negated ? statement[0] : statement).is(kind),
          "another form of statement");
  require_defined(goal);
  return {goal, is_negated ? statement[0] : statement};
}

Expr some(Binder binder) {
  binder.kind = Kind::exists;
  return close(binder);
}

Goal known_defined(Goal goal) {
  goal.is_defined = true;
  return goal;
}

/// The f of a body f == 0.
Expr equation_of(const Scope& scope) {
  require(scope.body().is(Kind::equal), "one equation");
  return Comparison::of(scope.body())->gap;
}

/// Whether the obligations of e, proved at a point, hold on the neighbourhoods that `nearby` in e
/// stands for. A binder keeps its `nearby` in the goal that it is defined.
bool is_pointwise_enough(const Expr& e) {
  return std::ranges::all_of(identities::obligations(e), [](const identities::Obligation& part) {
    const auto stays_false = [](const Expr& guard) {
      return identities::extends_to_neighbourhood(negation(guard));
    };
    return std::ranges::all_of(part.guards, stays_false) &&
           (part.condition.is(Kind::defined) ||
            identities::extends_to_neighbourhood(part.condition));
  });
}

/// Whether e has a `nearby` of the goal's variables. That of a bound variable belongs to a
/// derivative within e.
bool has_free_nearby(const Goal& goal, const Expr& e) {
  return std::ranges::any_of(
      identities::subexpressions(e, [](const Expr&) { return true; }),
      [&](const Expr& u) { return u.is(Op::nearby) && goal.is_in_scope(u); });
}

}  // namespace

/// An `exists` has a value if its ends have, and its body has throughout. An extremum has one if
/// also the body is continuous, and the ranges are compact and not empty. A finite sum or product
/// has one if also its ends are integers.
Goals throughout(const Goal& goal, Arguments& /*arguments*/) {
  require(goal.statement.is(Kind::defined), "a statement that something is defined");
  const Expr& e = goal.statement[0];
  const bool is_extremum = e.is(Kind::minimum) || e.is(Kind::maximum);
  const bool is_finite_sum =
      (e.is(Kind::sum) || e.is(Kind::product)) && Range::of(e.domains()[0]).is_bounded();
  require(is_extremum || is_finite_sum || e.is(Kind::exists) || e.is(Kind::exists_unique),
          "`exists`, an extremum, or a finite sum or product");
  // Each value of the variable has a neighbourhood, but only finitely many have a common one.
  require(is_finite_sum || !has_free_nearby(goal, e), "a body at one point");
  const Scope scope(goal, e);
  require(is_pointwise_enough(scope.body()) &&
              std::ranges::none_of(scope.binder.domains, identities::has_nearby),
          "a body and endpoints at one point");
  for (std::size_t i = 0; is_extremum && i < scope.size(); ++i) {
    const Range range = scope.range(i);
    require(range.is_bounded() && !range.lo_open && !range.hi_open, "closed ranges");
  }
  Goals goals;
  for (const Expr& domain : scope.binder.domains) {
    for (const Expr& end : domain.operands()) {
      if (!end.is(Kind::infinity))
        goals.push_back(goal.with(is_finite_sum ? equal(call(Op::floor, end), end) : defined(end)));
    }
  }
  if (is_extremum) {
    goals.push_back(goal.with(are_ordered(scope.binder.domains, false)));
    scope.need_continuous(scope.body(), goals);
  } else {
    goals.push_back(scope.inside(defined(scope.body())));
  }
  return goals;
}

/// A root has a value if its equations have one throughout, and exactly one solution.
Goals solvable(const Goal& goal, Arguments& /*arguments*/) {
  require(goal.statement.is(Kind::defined) && goal.statement[0].is(Kind::component),
          "a statement that a root is defined");
  const Expr& root = goal.statement[0][0];
  // The subgoals speak of one point, while `nearby` asks for one solution on a neighbourhood.
  require(!has_free_nearby(goal, root), "equations at one point");
  const Scope scope(goal, root);
  Goals goals{goal.with(has_one_zero(root))};
  // The conjunction of a system stops at its first false equation.
  for (std::size_t i = 1; i < scope.size(); ++i)
    goals.push_back(scope.inside(defined(scope.binder.bodies[i])));
  return goals;
}

/// `not exists`: the body is false throughout.
Goals nowhere(const Goal& goal, Arguments& /*arguments*/) {
  const Scope scope = scope_of(goal, Kind::exists, true);
  return {scope.inside(negation(scope.body()))};
}

/// witness i | v: `exists`, with variable i at the value v.
Goals witness(const Goal& goal, Arguments& arguments) {
  const Scope scope = scope_of(goal, Kind::exists);
  const std::size_t i = arguments.index(scope.size());
  const Expr value = arguments.value();
  Binder rest = scope.binder;
  rest.bodies = {substitute(scope.body(), rest.variables[i], value)};
  rest.variables.erase(rest.variables.begin() + static_cast<std::ptrdiff_t>(i));
  rest.domains.erase(rest.domains.begin() + static_cast<std::ptrdiff_t>(i));
  return {goal.with(language::conjunction({defined(value), scope.range(i).contains(value)})),
          goal.with(rest.variables.empty() ? rest.bodies[0] : close(rest))};
}

/// within a... | b...: `exists`, in the box with the corners a and b, which lie in the ranges.
Goals within(const Goal& goal, Arguments& arguments) {
  const Scope scope = scope_of(goal, Kind::exists);
  Goals goals;
  const std::vector<Expr> lo = scope.read_point(arguments, goals);
  const std::vector<Expr> hi = scope.read_point(arguments, goals);
  Binder part = scope.binder;
  for (std::size_t i = 0; i < scope.size(); ++i) part.domains[i] = Range{lo[i], hi[i]}.expr();
  goals.push_back(goal.with(close(part)));
  return goals;
}

/// crossing a... | b...: `exists` f == 0, since f is continuous on the segment from the point a to
/// the point b, and f(a) <= 0 <= f(b).
Goals crossing(const Goal& goal, Arguments& arguments) {
  const Scope scope = scope_of(goal, Kind::exists);
  const Expr f = equation_of(scope);
  Goals goals;
  for (const int sign : {-1, 1}) {
    const Expr value = scope.at(f, scope.read_point(arguments, goals));
    goals.push_back(goal.with(less_equal(0, sign * value)));
  }
  scope.need_continuous(f, goals);
  return goals;
}

/// dependent i | c...: `exists` without its equation i, which is the combination of the others with
/// these coefficients wherever it is defined, and is defined throughout.
Goals dependent(const Goal& goal, Arguments& arguments) {
  const Scope scope = scope_of(goal, Kind::exists);
  Constraints body(scope.body());
  const auto dropped = body.zeros.begin() + static_cast<long>(arguments.index(body.zeros.size()));
  std::vector<Expr> difference{*dropped};
  body.zeros.erase(dropped);
  for (const Expr& other : body.zeros) difference.push_back(-arguments.number() * other);
  Binder rest = scope.binder;
  rest.bodies = {language::conjunction({all_zero(body.zeros), body.rest})};
  return {scope.inside(equal(0, add(difference))), goal.with(close(rest))};
}

/// injective s [| 1]: `exists unique` f == 0 in one variable. There is a solution, and f is
/// strictly monotone: it is continuous, and inside the range its derivative has the sign s. Where
/// the form of f does not show it continuous, the derivative must exist at closed ends too.
///
/// With the 1, f is continuous, and f' has the sign s at each zero, be it an end. Then f has the
/// sign s just after one zero and -s just before the next, so there would be another between the
/// two.
Goals injective(const Goal& goal, Arguments& arguments) {
  const Scope scope = scope_of(goal, Kind::exists_unique);
  require(scope.size() == 1, "one variable");
  const Expr f = equation_of(scope);
  const Expr slope = identities::derivative(f, scope.binder.variables[0]);
  Goal rises = scope.inside(less(0, arguments.sign() * slope));
  if (!arguments.empty() && arguments.integer(1, 1) == 1) {
    rises.assume(equal(0, f));
    Goals goals{rises, known_defined(goal.with(some(scope.binder)))};
    scope.need_continuous(f, goals);
    return goals;
  }
  Range& range = rises.variables.back().range;
  if (scope.is_continuous(f)) range.lo_open = range.hi_open = true;
  return {known_defined(goal.with(some(scope.binder))), scope.inside(defined(f)), rises};
}

/// only v: `exists unique` in one variable. The body holds at v, and fails on each side of it.
Goals only(const Goal& goal, Arguments& arguments) {
  const Scope scope = scope_of(goal, Kind::exists_unique);
  require(scope.size() == 1, "one variable");
  Goals goals;
  const std::vector<Expr> point = scope.read_point(arguments, goals);
  goals.push_back(goal.with(scope.at(scope.body(), point)));
  for (const int side : {-1, 1}) {
    goals.push_back(scope.inside(negation(scope.body())));
    goals.back().variables.back().range = End(scope.range(0), side).from(point[0], true);
  }
  return goals;
}

/// `not exists unique`: there is no solution.
Goals none(const Goal& goal, Arguments& /*arguments*/) {
  const Scope scope = scope_of(goal, Kind::exists_unique, true);
  return {known_defined(goal.with(negation(some(scope.binder))))};
}

/// several i | c: `not exists unique`. Variable i is below c in one solution and above in another.
Goals several(const Goal& goal, Arguments& arguments) {
  const Scope scope = scope_of(goal, Kind::exists_unique, true);
  const std::size_t i = arguments.index(scope.size());
  const Expr cut = arguments.value();
  Goals goals{goal.with(language::conjunction({defined(cut), scope.range(i).contains(cut)}))};
  for (const int side : {-1, 1}) {
    Binder part = scope.binder;
    part.domains[i] = End(scope.range(i), side).from(cut, true).expr();
    goals.push_back(goal.with(some(part)));
  }
  return goals;
}

}  // namespace lemmacert::kernel::rules

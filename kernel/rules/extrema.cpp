// Rules that turn a bound on an extremum or a root into an ordinary goal. Their first argument
// counts through located_values of the statement.

#include "identities/coefficients.h"
#include "kernel/rules/scope.h"

namespace lemmacert::kernel::rules {
namespace {

Expr read_located(const Goal& goal, Arguments& arguments) {
  const std::vector<Expr> parts = located_values(goal.statement);
  return parts[arguments.index(parts.size())];
}

/// The gap as slope * part + rest.
identities::Affine line_in(const Comparison& comparison, const Expr& part) {
  const Expr m = language::fresh_symbol("m");
  const std::optional<identities::Affine> line =
      identities::Affine::of(replaced(comparison.gap, part, m), m);
  if (!line) throw Rejected("it needs a bound that is affine in the extremum or root");
  return *line;
}

}  // namespace

/// everywhere k: an extremum is its body's value at some point, and a root is some point. So it is
/// enough that the statement holds with each such value in its place.
Goals everywhere(const Goal& goal, Arguments& arguments) {
  const Expr part = read_located(goal, arguments);
  require_defined(goal);
  const bool is_root = part.is(Kind::component);
  const Scope scope(goal, is_root ? part[0] : part);
  const Expr value = is_root ? scope.binder.variables[0] : scope.body();
  return {goal.with(defined(part)), scope.inside(replaced(goal.statement, part, value))};
}

/// attained k | v...: min f <= f(v) <= max f, and the gap is affine in the extremum with a slope
/// for which f(v) is the worse.
Goals attained(const Goal& goal, Arguments& arguments) {
  const Comparison comparison = inequality_of(goal);
  const Expr part = read_located(goal, arguments);
  require(!part.is(Kind::component), "an extremum");
  require_defined(goal);
  const Scope scope(goal, part);
  const auto [slope, rest] = line_in(comparison, part);
  Goals goals{goal.with(defined(part)),
              goal.with(less_equal(0, part.is(Kind::maximum) ? slope : -slope))};
  const Expr value = scope.at(scope.body(), scope.read_point(arguments, goals));
  goals.push_back(goal.with(comparison.with(slope * value + rest)));
  return goals;
}

/// beside k | d | v | s: the gap is w (r - c) for a root r of f, where w has the sign d. The points
/// c and v are in the range, v is on the side d of c, and s f(c) <= 0 <= s f(v), the first strictly
/// for a strict bound. So the continuous f has a zero from c to v, and r is its only one.
Goals beside(const Goal& goal, Arguments& arguments) {
  const Comparison comparison = inequality_of(goal);
  const Expr part = read_located(goal, arguments);
  require(part.is(Kind::component), "a root");
  require_defined(goal);
  const Scope scope(goal, part[0]);
  const Expr& f = scope.body();
  const auto [slope, rest] = line_in(comparison, part);
  const Expr c = -rest / slope;
  const int side = arguments.sign();
  Goals goals{goal.with(defined(part)), goal.with(less(0, side * slope)),
              goal.with(scope.range(0).contains(c))};
  scope.need_continuous(f, goals);
  const std::vector<Expr> v = scope.read_point(arguments, goals);
  const int sign = arguments.sign();
  goals.push_back(goal.with(less_equal(0, side * (v[0] - c))));
  goals.push_back(goal.with(comparison.with(-sign * scope.at(f, {c}))));
  goals.push_back(goal.with(less_equal(0, sign * scope.at(f, v))));
  return goals;
}

/// a == b, since a <= b and b <= a.
Goals both_ways(const Goal& goal, Arguments& /*arguments*/) {
  require(goal.statement.is(Kind::equal), "an equation");
  const Expr &a = goal.statement[0], &b = goal.statement[1];
  return {goal.rewritten(less_equal(a, b)), goal.rewritten(less_equal(b, a))};
}

}  // namespace lemmacert::kernel::rules

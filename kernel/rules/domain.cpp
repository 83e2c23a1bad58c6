// Rules that cut up the domain or change its variables. A new variable keeps the old one's name.
// A statement stays known to be defined only if the new domains lie within the old.

#include <algorithm>

#include "kernel/rules/rule.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel::rules {
namespace {

/// A point that depends on earlier variables only, has a value, and is between the ends of x's
/// range.
void require_within(const Goal& goal, const Expr& x, const Expr& point, bool strictly) {
  const Goal earlier = goal.before(x);
  require(earlier.is_in_scope(point), "a point in earlier variables");
  Range range = goal.range(x);
  require(!range.integer || point.integer(), "an integer");
  range.lo_open = range.lo_open && strictly;
  range.hi_open = range.hi_open && strictly;
  SignProver facts(earlier);
  const Expr inside = range.contains(point);
  require(facts.is_defined(inside) && facts.holds(inside), "a point within the range");
}

/// The end of a constant range that is not a single point.
End finite_end(const Goal& goal, const Expr& x, int direction) {
  const Range& range = goal.range(x);
  End end(range, direction);
  require(range.lo.is_constant() && range.hi.is_constant() && !end.point.is(Kind::infinity),
          "a finite end of a constant range");
  const Goal none;
  SignProver facts(none);
  const Expr is_proper = range.is_bounded() ? less(range.lo, range.hi) : defined(end.point);
  require(facts.is_defined(is_proper) && facts.holds(is_proper),
          "a range with more than one point");
  return end;
}

bool bounds_another(const Goal& goal, const Expr& x) {
  return Goal{goal.variables, {}, {}}.constrains(x);
}

}  // namespace

Goal restricted(const Goal& goal, const Expr& x, const Expr& value) {
  Goal result = goal.at(x, value);
  const Goal earlier = goal.before(x);
  SignProver facts(earlier);
  const Expr inside = goal.range(x).contains(value);
  for (const Expr& part :
       inside.is(Kind::conjunction) ? inside.operands() : std::span(&inside, 1)) {
    if (!facts.is_defined(part) || !facts.holds(part)) result.assume(part);
  }
  return result;
}

/// split x | c: x <= c, and x >= c, or x >= c + 1 for an integer.
Goals split(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.variable();
  const Expr point = arguments.value();
  require_within(goal, x, point, true);
  const Range& range = goal.range(x);
  return {goal.replace_range(x, {range.lo, point, range.lo_open, false, range.integer}),
          goal.replace_range(x, {range.integer ? point + 1 : point, range.hi, false, range.hi_open,
                                 range.integer})};
}

/// isolate x | c: x < c, x = c, and x > c.
Goals isolate(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.variable();
  const Expr point = arguments.value();
  require_within(goal, x, point, false);
  const Range& range = goal.range(x);
  const int step = range.integer ? 1 : 0;
  return {
      goal.replace_range(x, {range.lo, point - step, range.lo_open, !range.integer, range.integer}),
      restricted(goal, x, point),
      goal.replace_range(x,
                         {point + step, range.hi, !range.integer, range.hi_open, range.integer})};
}

/// forget x: nothing depends on x. Its range may be empty, so the domain may grow.
Goals forget(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.variable();
  require(!goal.statement.depends_on(x) && !goal.constrains(x), "an unused variable");
  return {goal.with(goal.statement).at(x, 0)};
}

/// postpone x: the same domain with x as its last variable. No other range may depend on x.
Goals postpone(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.variable();
  require(!bounds_another(goal, x), "a variable on which no range depends");
  Goal result = goal;
  const auto place = result.variables.begin() + static_cast<std::ptrdiff_t>(goal.position(x));
  std::rotate(place, place + 1, result.variables.end());
  return {result};
}

/// order x | y...: these variables have one constant range, on which no other depends. Exchanging
/// two neighbours in the list changes neither the assumptions nor the truth of the statement. Such
/// exchanges sort any point, so it is enough to take x <= y <= ...
Goals order(const Goal& goal, Arguments& arguments) {
  require_defined(goal);
  const Comparison whole = comparison_of(goal);
  SignProver facts(goal);
  Goal result = goal;
  Expr x = arguments.real_variable();
  const Range& range = goal.range(x);
  do {
    const Expr y = arguments.real_variable();
    require(goal.position(x) < goal.position(y) && range.expr().is_constant() &&
                goal.range(y).expr() == range.expr() && !bounds_another(goal, x) &&
                !bounds_another(goal, y),
            "variables in order, with one constant range");
    const auto swapped = [&](const Expr& e) { return substitute(e, {{x, y}, {y, x}}); };
    const auto is_kept = [&](const Expr& assumption) {
      return std::ranges::find(goal.assumptions, swapped(assumption)) != goal.assumptions.end();
    };
    require(std::ranges::all_of(goal.assumptions, is_kept) &&
                (swapped(whole.gap) == whole.gap ||
                 identities::is_zero(swapped(whole.gap) - whole.gap, facts.for_algebra())),
            "a symmetric goal");
    result = result.replace_range(y, End(range, 1).from(x, false));
    x = y;
  } while (!arguments.empty());
  return {result};
}

/// relax n: the statement holds even for real n.
Goals relax(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.variable();
  Range range = goal.range(x);
  range.integer = false;
  return {goal.with(goal.statement).replace_range(x, range)};
}

/// straighten x: x becomes lo + x (hi - lo) over [0, 1], where the range is not empty. If it has
/// only one finite end c, x becomes c + x or c - x over [0, inf). Ends stay open or closed.
Goals straighten(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  const Range& range = goal.range(x);
  const End end(range, range.lo.is(Kind::infinity) ? -1 : 1);
  require(!end.point.is(Kind::infinity), "a finite end");
  const bool is_bounded = range.is_bounded();
  const Expr length = is_bounded ? range.hi - range.lo : end.direction;
  Goal result = goal.substituted({{x, end.point + x * length}})
                    .replace_range(x, {0, is_bounded ? 1 : language::infinity(1), end.is_open,
                                       end.is_opposite_open});

  const Expr has_points =
      is_bounded ? above_zero(length, range.lo_open || range.hi_open) : defined(end.point);
  const Goal earlier = goal.before(x);
  SignProver facts(earlier);
  if (!facts.is_defined(has_points) || !facts.holds(has_points)) result.assume(has_points);
  return {result};
}

/// change x | f | g | (kind [| end]) twice: x becomes f(x) over a new range, whose ends are closed
/// (kind 0), open (1) or infinite (2). That reaches every point of the old domain, as g(x) is in
/// the new range there and f(g(x)) = x. It may reach more.
Goals change(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  const Expr forward = arguments.value();
  const Expr back = arguments.value();
  const auto read_end = [&](int sign) {
    const long kind = arguments.integer(0, 2);
    return std::pair(kind == 2 ? language::infinity(sign) : arguments.value(), kind != 0);
  };
  const auto [lo, lo_open] = read_end(-1);
  const auto [hi, hi_open] = read_end(1);
  const Range range{lo, hi, lo_open, hi_open};
  const Goal earlier = goal.before(x);
  const auto is_allowed = [&](const Expr& symbol) {
    return symbol == x || earlier.is_in_scope(symbol);
  };
  require(
      earlier.is_in_scope(range.expr()) && std::ranges::all_of(forward.free_symbols(), is_allowed),
      "a map in earlier variables");
  return {goal.with(range.contains(back)), goal.with(equal(substitute(forward, x, back), x)),
          goal.with(goal.statement).substituted({{x, forward}}).replace_range(x, range)};
}

/// corner (x | direction | k)...: polar coordinates at a corner of a box. Let d_x^k in [0, 1] be
/// the distance of x from its end, relative to its range. At every point but the corner, some d_x
/// is the largest. There is a goal for each x, in which x is that largest distance r in (0, 1], and
/// each other variable y is the ratio d_y / r in [0, 1]. A last goal is the corner, if it is in the
/// domain. So contact at a point becomes contact along the face r = 0.
Goals corner(const Goal& goal, Arguments& arguments) {
  struct Axis {
    Expr x;
    End end;
    long weight;
  };
  std::vector<Axis> axes;
  language::ExprMap<Expr> apex;
  while (!arguments.empty()) {
    const Expr x = arguments.real_variable();
    const End end = finite_end(goal, x, arguments.sign());
    require(!end.is_opposite_open && !goal.constrains(x) && apex.emplace(x, end.point).second,
            "distinct free variables with closed far ends");
    axes.push_back({x, end, arguments.integer(1, 12)});
  }
  require(!axes.empty(), "a variable");

  Goals goals;
  Goal at_apex = goal;
  bool has_apex = true;
  for (const Axis& largest : axes) {
    language::ExprMap<Expr> values;
    Goal part = goal;
    for (const auto& [x, end, weight] : axes) {
      const Expr distance = x == largest.x ? x : x * largest.x;
      values[x] = end.point + (end.opposite - end.point) * pow(distance, weight);
      part = part.replace_range(x, {0, 1, end.is_open || x == largest.x});
    }
    goals.push_back(part.substituted(values));
    at_apex = at_apex.at(largest.x, largest.end.point);
    has_apex = has_apex && !largest.end.is_open;
  }
  if (has_apex) goals.push_back(at_apex);
  return goals;
}

/// scale x: for x over (0, inf), each later variable y whose range has only 0 and infinity for ends
/// becomes x y, over the same range. A homogeneous gap then has x as a factor.
Goals scale(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  require(goal.range(x).expr() == Range{0, language::infinity(1), true, true}.expr(),
          "a variable over (0, inf)");
  const auto is_fixed = [](const Expr& end) { return end.is_zero() || end.is(Kind::infinity); };
  language::ExprMap<Expr> values;
  for (const auto& [y, range] : std::span(goal.variables).subspan(goal.position(x) + 1)) {
    if (!range.integer && is_fixed(range.lo) && is_fixed(range.hi)) values[y] = x * y;
  }
  require(!values.empty(), "another variable to scale");
  return {goal.substituted(values)};
}

/// quadrant x | y: for x from a and y from b out to infinity, x becomes a + x (1 - y) and y becomes
/// b + x y. The new x is the sum of the distances, in (0, inf), and the new y their share, in [0,
/// 1]. A last goal is the corner, if it is in the domain.
Goals quadrant(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  const Expr y = arguments.real_variable();
  const End a = finite_end(goal, x, 1);
  const End b = finite_end(goal, y, 1);
  require(x != y && a.opposite.is(Kind::infinity) && b.opposite.is(Kind::infinity) &&
              !goal.constrains(x) && !goal.constrains(y),
          "two free variables that go to infinity");
  Goals goals{goal.substituted({{x, a.point + x - x * y}, {y, b.point + x * y}})
                  .replace_range(x, {0, a.opposite, true, true})
                  .replace_range(y, {0, 1, b.is_open, a.is_open})};
  if (!a.is_open && !b.is_open) goals.push_back(goal.at(x, a.point).at(y, b.point));
  return goals;
}

}  // namespace lemmacert::kernel::rules

// Rules that follow the gap along one variable.

#include <algorithm>

#include "identities/derivative.h"
#include "identities/series/leading.h"
#include "identities/syntactic_properties.h"
#include "kernel/rules/rule.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel::rules {
namespace {

/// The domain must be the same whole range of x for each value of the other variables.
void require_free(const Goal& goal, const Expr& x) {
  require_defined(goal);
  require(!goal.constrains(x), "a variable on which no assumption or range depends");
}

/// The comparisons that a start value and a rate of change must meet. A strict inequality follows
/// from a strict start, or from a strict rate if the start itself is left out.
std::pair<Comparison, Comparison> start_and_rate(const Comparison& whole, bool is_start_excluded,
                                                 Arguments& arguments) {
  std::pair parts(whole, whole);
  if (whole.is_strict()) {
    const bool is_rate_strict = arguments.integer(0, is_start_excluded ? 1 : 0) == 1;
    (is_rate_strict ? parts.first : parts.second).kind = Kind::less_equal;
  }
  return parts;
}

/// x as a function of a new symbol u that goes to 0 from above as x goes to this end.
Expr approach(const End& end, const Expr& u) {
  return end.point.is(Kind::infinity) ? -end.direction / u : end.point + end.direction * u;
}

/// The domain of the other variables, which do not depend on x. The value only places it for the
/// user.
Goal without(const Goal& goal, const Expr& x, const Expr& value) {
  return goal.with(language::truth(true)).at(x, value);
}

/// g(n + 1) - g(n), where both are defined. A sum that gains one term keeps its old value beside
/// that term, so that it can cancel.
Expr increase(const Expr& g, const Expr& n, const Goal& goal) {
  SignProver facts(goal);
  language::ExprMap<Expr> next{{n, n + 1}};
  const Expr marked = rewrite(g, [&](const Expr& part) {
    if (!part.is(Kind::sum) || !goal.is_in_scope(part)) return part;
    const language::Binder sum = language::open(part);
    const Range range = Range::of(sum.domains[0]);
    if (sum.bodies[0].depends_on(n) || !range.lo.integer() || !range.is_bounded() ||
        !(range.hi - n).integer() || !facts.holds(less_equal(range.lo, range.hi + 1))) {
      return part;
    }
    Expr mark = language::fresh_symbol("sum");
    next[mark] = part + substitute(sum.bodies[0], sum.variables[0], range.hi + 1);
    return mark;
  });
  std::vector<Expr> terms = terms_of(substitute(marked, next) - g);
  std::erase_if(terms, [](const Expr& term) { return split_coefficient(term).first.is_zero(); });
  return add(terms);
}

}  // namespace

/// monotone x | direction [| strict rate]: the gap g holds at an end c of x's range, and its
/// derivative has the right sign from there on. By the mean value theorem g(x) = g(c) + (x - c)
/// g'(t) for some t strictly between, if g is continuous up to c and x. Where the form of g does
/// not show that, g' must exist at the ends as well. For `==`, g(c) and g' are both 0.
Goals monotone(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  const End end(goal.range(x), arguments.sign());
  require_free(goal, x);
  require(!end.point.is(Kind::infinity), "a finite end");
  const Comparison whole = comparison_of(goal);
  const auto [start, rate] = start_and_rate(whole, end.is_open, arguments);

  const Expr slope = end.direction * identities::derivative(whole.gap, x);
  Range inner = goal.range(x);
  inner.lo_open = inner.hi_open = true;
  Goals goals{goal.with(start.with(whole.gap)).at(x, end.point),
              goal.with(rate.with(slope)).replace_range(x, inner)};
  if (!identities::is_continuous_in(whole.gap, x)) {
    goals.push_back(goal.with(defined(slope)).at(x, end.point));
    if (!end.is_opposite_open)
      goals.push_back(restricted(goal.with(defined(slope)), x, end.opposite));
  }
  return goals;
}

/// concave x [| 1]: the gap holds at both ends of x's range, and its second derivative is not
/// positive from one to the other, so that it lies above its chord. With the 1, both ends are open
/// and that derivative is negative between them. Then the gap is strictly above its chord, and may
/// be 0 at the ends.
Goals concave(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  const Range& range = goal.range(x);
  require_free(goal, x);
  require(range.is_bounded(), "a bounded range");
  const Expr gap = inequality_of(goal).gap;
  const Expr slope = identities::derivative(gap, x);
  const Expr bend = identities::derivative(slope, x);
  const bool is_bent = !arguments.empty() && arguments.integer(1, 1) == 1;
  require(!is_bent || (range.lo_open && range.hi_open), "open ends");
  const Goal anywhere = goal.with(is_bent ? less_equal(0, gap) : goal.statement)
                            .replace_range(x, {range.lo, range.hi});
  return {anywhere.at(x, range.lo), anywhere.at(x, range.hi), anywhere.with(defined(slope)),
          is_bent ? goal.with(less(bend, 0)) : anywhere.with(less_equal(bend, 0))};
}

/// induction n: the gap holds at the first n, and does not fall from one n to the next.
Goals induction(const Goal& goal, Arguments& arguments) {
  const Expr n = arguments.variable();
  Range range = goal.range(n);
  require_free(goal, n);
  require(range.integer && range.lo.integer(), "integers from a known one on");
  const Comparison whole = comparison_of(goal);
  const Comparison rate{whole.is_strict() ? Kind::less_equal : whole.kind,
                        increase(whole.gap, n, goal)};
  if (range.is_bounded()) range.hi = range.hi - 1;
  return {restricted(goal, n, range.lo),
          goal.rewritten(rate.with(rate.gap)).replace_range(n, range)};
}

/// end x | direction | width | order: on a strip at an end of x's range the gap is a positive scale
/// times a bracket in the other variables; see leading_behaviour. The strip is 0 < u <= width, for
/// x = c + u or c - u at a finite end c, and x = 1/u or -1/u at an infinite one. The goals are the
/// sign of the bracket, the rest of the range, and c if it is in the range.
Goals end(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  const End edge(goal.range(x), arguments.sign());
  const Rational width = arguments.number();
  const auto order = static_cast<int>(arguments.integer(0, 24));
  require_free(goal, x);
  require(width.sign() > 0, "a positive width");
  const Comparison whole = inequality_of(goal);

  const Expr inner_edge = approach(edge, width);
  const Expr fits = edge.from(edge.point, true).contains(inner_edge);
  const Goal earlier = goal.before(x);
  SignProver on_earlier(earlier);
  require(on_earlier.is_defined(fits) && on_earlier.holds(fits), "a strip within the range");

  const Goal others = without(goal, x, inner_edge);
  SignProver facts(others);
  const Expr u = language::fresh_symbol("u");
  const std::optional<identities::LeadingTerm> leading = identities::leading_behaviour(
      substitute(whole.gap, x, approach(edge, u)), u, width, order, facts.for_algebra());
  if (!leading) throw Rejected("it needs an expansion");

  Goals goals{others.with(whole.with(leading->bracket)),
              goal.replace_range(x, edge.from(inner_edge, false))};
  goals[0].slack.insert(goals[0].slack.end(), leading->slack.begin(), leading->slack.end());
  if (!edge.is_open) goals.push_back(goal.at(x, edge.point));
  return goals;
}

/// from_limit x | direction [| strict rate]: as `monotone`, from the gap's limit at an open or
/// infinite end. The derivative exists on the whole range, so the gap is monotone there.
Goals from_limit(const Goal& goal, Arguments& arguments) {
  const Expr x = arguments.real_variable();
  const End edge(goal.range(x), arguments.sign());
  require_free(goal, x);
  require(edge.is_open, "an open end");
  const Comparison whole = comparison_of(goal);
  const auto [start, rate] = start_and_rate(whole, true, arguments);

  const Goal others = without(goal, x, approach(edge, Rational(1, 1024)));
  SignProver facts(others);
  const Expr u = language::fresh_symbol("u");
  const std::optional<Expr> value =
      identities::limit(substitute(whole.gap, x, approach(edge, u)), u, facts.for_algebra());
  if (!value) throw Rejected("it needs a limit");
  return {others.with(start.with(*value)),
          goal.with(rate.with(edge.direction * identities::derivative(whole.gap, x)))};
}

}  // namespace lemmacert::kernel::rules

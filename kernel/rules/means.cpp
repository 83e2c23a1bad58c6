// Rules that go under the sign of an integral, a series or an expectation.

#include "kernel/rules/means.h"

#include <algorithm>

#include "identities/algebra.h"
#include "identities/coefficients.h"
#include "identities/densities.h"
#include "kernel/sign_prover.h"

namespace lemmacert::kernel::rules {
namespace {

using language::DistributionKind;

/// The range of a draw, and what makes each interval in it have positive probability.
std::pair<Range, Expr> support(const Expr& domain) {
  const Expr up = language::infinity(1);
  if (domain.is(Kind::range)) {
    const Range range = Range::of(domain);
    return {range, range.is_bounded() ? above_zero(range.hi - range.lo, !range.integer)
                                      : language::truth(true)};
  }
  switch (domain.law()) {
    case DistributionKind::normal: return {{language::infinity(-1), up}, less(0, domain[1])};
    case DistributionKind::uniform: return {{domain[0], domain[1]}, less(domain[0], domain[1])};
    case DistributionKind::exponential: return {{0, up}, language::truth(true)};
    case DistributionKind::poisson: return {{0, up, false, true, true}, less(0, domain[0])};
    default: throw Rejected("it needs a law with a known support");
  }
}

/// A gap as a + sum of c_i B[f_i], where the binders B have one kind and one domain.
struct Gathered {
  Gathered(const Expr& gap, const Expr& t) {
    for (const Expr& term : terms_of(gap)) {
      std::vector<Expr> factors = factors_of(term);
      const auto binder = std::ranges::find_if(factors, [&](const Expr& e) {
        return first ? e.is(first.kind()) && e.domains()[0] == first.domains()[0]
                     : e.is(Kind::expectation) || e.is(Kind::integral) || e.is(Kind::sum);
      });
      if (binder == factors.end()) {
        plain.push_back(term);
        continue;
      }
      if (!first) first = *binder;
      const language::Binder parts = language::open(*binder);
      *binder = substitute(parts.bodies[0], parts.variables[0], t);
      bodies.push_back(mul(factors));
    }
    require(static_cast<bool>(first), "a sum of means over one domain");
  }

  Expr first;
  /// The terms of a, and the c_i f_i(t).
  std::vector<Expr> plain, bodies;
};

/// The mean and the variance of a law that `support` knows.
std::pair<Expr, Expr> moments_of(const Expr& law) {
  switch (law.law()) {
    case DistributionKind::normal: return {law[0], law[1]};
    case DistributionKind::uniform: return {(law[0] + law[1]) / 2, pow(law[1] - law[0], 2) / 12};
    case DistributionKind::exponential: return {1 / law[0], pow(law[0], -2)};
    case DistributionKind::poisson: return {law[0], law[0]};
    default: throw Rejected("it needs a law with known moments");
  }
}

}  // namespace

// For any k > 0, the integral of f over t >= 0 is the mean of f exp(k t)/k under exponential(k).
Mean::Mean(const Goal& goal)
    : inside(goal.with(goal.statement)), t(inside.add_variable("t", {0, 0})) {
  require_defined(goal);
  Gathered gap(inequality_of(goal).gap, t);
  law = gap.first.domains()[0];
  if (gap.first.kind() != Kind::expectation) {
    const Range range = Range::of(law);
    const Expr rate = identities::decay_rate(gap.bodies[0], t);
    require(
        gap.first.is(Kind::integral) && range.lo.is_zero() && range.hi.is(Kind::infinity) && rate,
        "an expectation or a Laplace integral");
    for (Expr& term : gap.bodies)
      term = identities::merge_exponentials(term * call(Op::exp, rate * t), t) / rate;
    law = language::law(DistributionKind::exponential, {rate});
    needs.push_back(goal.with(less(0, rate)));
  }
  body = add(gap.plain) + add(gap.bodies);
  std::tie(mean, variance) = moments_of(law);
  inside = inside.replace_range(t, support(law).first);
}

/// pointwise [p]: the gap is a + sum of c_i E[f_i] under one law, which is E[a + sum of c_i f_i];
/// or such a sum of integrals or series over one range, with a = 0. It has the sign that this body
/// has throughout. A strict sign needs a range of positive measure, and for a real variable may
/// fail at one point p.
Goals pointwise(const Goal& goal, Arguments& arguments) {
  require_defined(goal);
  const Comparison whole = inequality_of(goal);
  Goal inside = goal.with(goal.statement);
  const Expr t = inside.add_variable("t", {0, 0});
  Gathered gap(whole.gap, t);
  const bool has_law = gap.first.is(Kind::expectation);
  require(has_law || gap.plain.empty(), "a sum of means over one domain");
  gap.bodies.insert(gap.bodies.end(), gap.plain.begin(), gap.plain.end());

  const auto [range, has_mass] = support(gap.first.domains()[0]);
  Goals goals{inside.with(whole.with(add(gap.bodies))).replace_range(t, range)};
  if (whole.is_strict() && (!has_law || !arguments.empty())) goals.push_back(goal.with(has_mass));
  if (!arguments.empty()) {
    require(whole.is_strict() && !range.integer, "a strict sign in a real variable");
    goals[0].assume(negation(equal(t, arguments.number())));
  }
  return goals;
}

/// A mean of f under normal(m, v) with v > 0 has a value if the integral of f exp(-(t - m)^2/(2 v))
/// over the line has one.
Goals density(const Goal& goal, Arguments& /*arguments*/) {
  require(goal.statement.is(Kind::defined) && goal.statement[0].is(Kind::expectation) &&
              goal.statement[0].domains()[0].law() == DistributionKind::normal,
          "that a normal mean has a value");
  const language::Binder mean = language::open(goal.statement[0]);
  const Expr &t = mean.variables[0], &m = mean.domains[0][0], &v = mean.domains[0][1];
  const Expr body =
      identities::merge_exponentials(mean.bodies[0] * call(Op::exp, -pow(t - m, 2) / v / 2), t);
  const Range line{language::infinity(-1), language::infinity(1), true, true};
  return {goal.with(less(0, v)), goal.with(defined(bind(Kind::integral, t, line.expr(), body)))};
}

/// moments a | b [| p]: the gap is E f(t), where t has the mean m and the variance v. That is also
/// the mean of f(t) - a (t - m) - b ((t - m)^2 - v), and has the sign that this has throughout.
/// With b = 0 and the tangent's slope for a, it is Jensen's inequality. A strict sign may fail at
/// one point p if v > 0, since then no point has all the mass.
Goals moments(const Goal& goal, Arguments& arguments) {
  const Mean gap(goal);
  const Comparison whole = inequality_of(goal);
  const Expr a = arguments.value();
  const Expr b = arguments.value();
  const Expr offset = gap.t - gap.mean;
  Expr body = gap.body - a * offset;
  if (!b.is_zero()) body = body - b * pow(offset, 2) + b * gap.variance;

  Goals goals = gap.needs;
  goals.push_back(gap.inside.with(whole.with(body)));
  if (arguments.empty()) return goals;
  const Expr p = arguments.value();
  goals.back().assume(negation(equal(gap.t, p)));
  goals.push_back(
      goal.with(language::conjunction({defined(p), less_equal(0, substitute(body, gap.t, p))})));
  goals.push_back(goal.with(less(0, gap.variance)));
  return goals;
}

/// mirror c | k | way: the gap is E f under normal(m, v) with v > 0. For k != 0 and t > 0 let
/// g = f(c + k t) and h = f(c - k t). The densities at those two points have the ratio
///     w = exp(-2 k t (m - c)/v),
/// so the gap is the integral of g + w h against a positive weight. In way 0 that has its sign.
/// Otherwise k (m - c) >= 0, so that w is in (0, 1], and g + w h = (1 - w) g + w (g + h) has the
/// sign of g and g + h. A strict sign comes from g + h in way 1, and from g and w < 1 in way 2.
Goals mirror(const Goal& goal, Arguments& arguments) {
  const Mean gap(goal);
  require(gap.law.law() == DistributionKind::normal, "a normal law");
  const Comparison whole = inequality_of(goal);
  const Expr c = arguments.value();
  const Expr k = arguments.value();
  const long way = arguments.integer(0, 2);

  const Goal half = gap.inside.replace_range(gap.t, {0, language::infinity(1), true, true});
  SignProver facts(half);
  const auto plainly = [&](const Expr& e) { return identities::simplify(e, facts.for_algebra()); };
  const auto at = [&](const Expr& point) {
    return rewrite(gap.at(point), [&](const Expr& e) {
      return e.is(Kind::function) && e.depends_on(gap.t) ? map_operands(e, plainly) : e;
    });
  };
  const Expr g = at(c + k * gap.t);
  const Expr h = at(c - k * gap.t);
  const Expr lean = k * (gap.mean - c);
  Goals goals{goal.with(less(0, gap.variance)), goal.with(negation(equal(k, 0)))};
  if (way == 0) {
    goals.push_back(goal.with(defined(c)));
    const Expr w = call(Op::exp, plainly(-2 * gap.t * lean / gap.variance));
    goals.push_back(half.with(whole.with(g + w * h)));
    return goals;
  }
  const bool is_strict = whole.is_strict();
  goals.push_back(goal.with(above_zero(lean, is_strict && way == 2)));
  goals.push_back(half.with(above_zero(g + h, is_strict && way == 1)));
  goals.push_back(half.with(above_zero(g, is_strict && way == 2)));
  return goals;
}

}  // namespace lemmacert::kernel::rules

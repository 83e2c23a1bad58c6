#include "identities/calculus/antiderivative.h"

#include <algorithm>

#include "identities/derivative.h"
#include "identities/obligations.h"
#include "identities/series/leading.h"
#include "identities/zero.h"

namespace lemmacert::identities {

using namespace language;

namespace {

/// Whether e is defined throughout the range, given that the body is.
bool is_defined_like(const Expr& e, const Expr& body, AssumptionContext inside) {
  for (const auto& [guards, condition] : necessary_obligations(body)) {
    if (!guards.empty()) continue;
    if (condition.is(Kind::less) || condition.is(Kind::less_equal)) {
      inside.assume(condition[1] - condition[0], {false, condition.is(Kind::less_equal), true});
    } else if (condition.is(Kind::negation) && condition[0].is(Kind::equal)) {
      inside.assume(condition[0][0] - condition[0][1], {true, false, true});
    }
  }
  return inside.is_defined(e);
}

/// The limit of the body at one end of a nonempty range, on which it is defined; or null.
Expr limit_at(const LinearBinder& f, int side, const AssumptionContext& knowledge) {
  const Range range = Range::of(f.domain);
  const Expr& end = side > 0 ? range.hi : range.lo;
  if (end.is(Kind::infinity)) {
    // The bound that shows it integrable tends to 0.
    const LinearBinder tail{Kind::integral, f.z, Range{1, infinity(1)}.expr(), f.at(side * f.z)};
    if (tail.converges(knowledge)) return 0;
  } else if (is_continuous_in(f.body, f.z) && knowledge.is_defined(f.at(end))) {
    return f.at(end);
  }
  const Expr u = fresh_symbol("u");
  const AssumptionQuery facts{[&](const Expr& condition) { return knowledge.holds(condition); },
                              {}};
  const auto value = limit(f.at(end.is(Kind::infinity) ? side / u : end - side * u), u, facts);
  return value && knowledge.is_defined(*value) ? *value : Expr();
}

Expr limit_by_terms(const LinearBinder& f, int side, const AssumptionContext& knowledge) {
  std::vector<Expr> limits;
  for (const Expr& term : terms_of(f.body)) {
    limits.push_back(limit_at(f.with_body(term), side, knowledge));
    if (!limits.back()) return term == f.body ? Expr() : limit_at(f, side, knowledge);
  }
  return add(std::move(limits));
}

}  // namespace

// If F is differentiable on all of an open range and F' is integrable, its integral is the
// difference of the limits of F.
Expr by_antiderivative(const LinearBinder& integral, const AssumptionContext& knowledge) {
  const Range range = Range::of(integral.domain);
  const AssumptionContext inside = knowledge.inside(integral.z, integral.domain);
  const Expr guess = guess_antiderivative(integral.body, integral.z, inside);
  if (!guess) return {};
  const Expr slope = derivative(guess, integral.z);
  if (!is_defined_like(guess, integral.body, inside) ||
      !is_defined_like(slope, integral.body, inside) || !cancels(slope - integral.body, inside)) {
    return {};
  }
  const Expr upper = limit_by_terms(integral.with_body(guess), 1, knowledge);
  const Expr lower = upper ? limit_by_terms(integral.with_body(guess), -1, knowledge) : upper;
  if (!lower) return {};
  return range.is_bounded() ? branch(less(range.lo, range.hi), upper - lower, 0) : upper - lower;
}

}  // namespace lemmacert::identities

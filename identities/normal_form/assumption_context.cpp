#include "identities/normal_form/assumption_context.h"

#include <algorithm>

#include "identities/normal_form/constants.h"
#include "identities/obligations.h"

namespace lemmacert::identities {

using namespace language;

namespace {

/// The values of a draw.
Range support(const Expr& law) {
  switch (law.law()) {
    case DistributionKind::uniform: return {law[0], law[1]};
    case DistributionKind::exponential: return {0, infinity(1)};
    case DistributionKind::poisson: return {0, infinity(1), false, true, true};
    case DistributionKind::binomial: return {0, law[0], false, false, true};
    default: return {infinity(-1), infinity(1)};
  }
}

}  // namespace

AssumptionContext::AssumptionContext(const AssumptionQuery& facts)
    : facts_(&facts), answers_(std::make_shared<ExprMap<bool>>()), integers_(facts.integers) {}

bool AssumptionContext::has_local(const Expr& e) const {
  return std::ranges::any_of(local_symbols_, [&](const Expr& z) { return e.depends_on(z); });
}

bool AssumptionContext::ask(const Expr& condition) const {
  if (condition.is(Kind::truth)) return condition.is_true();
  if (!facts_->holds || has_local(condition)) return false;
  if (const auto found = answers_->find(condition); found != answers_->end()) return found->second;
  const bool answer = facts_->holds(condition);
  return (*answers_)[condition] = answer;
}

Signs AssumptionContext::asked(const Expr& e, Signs known) const {
  if (e.is_constant()) {
    const arith::PrecisionScope precision(128);
    const arith::ArbInterval value = enclose_constant(e);
    if (value.is_defined() && value.is_positive()) return Signs::of(1);
    if (value.is_defined() && value.is_negative()) return Signs::of(-1);
  }
  if (known.positive && ask(less(0, e))) return Signs::of(1);
  if (known.negative && ask(less(e, 0))) return Signs::of(-1);
  if (known.negative && ask(less_equal(0, e))) {
    known.negative = false;
  } else if (known.positive && known.negative && ask(less_equal(e, 0))) {
    known.positive = false;
  } else if (known.positive && known.negative && known.zero && ask(negation(equal(e, 0)))) {
    known.zero = false;
  }
  return known;
}

Signs AssumptionContext::by_form(const Expr& e, bool ask_parts) const {
  SignReader reader;
  for (const auto& [u, signs] : assumed_) reader.assume(u, signs);
  if (!ask_parts) return reader(e);
  const auto is_opened = [&](const Expr& u) { return !u.is_binder() && (u == e || has_local(u)); };
  for (const Expr& outer : subexpressions(e, is_opened)) {
    std::vector<Expr> fixed, varying;
    for (const Expr& u : outer.operands()) (has_local(u) ? varying : fixed).push_back(u);
    if (outer == e && e.is(Kind::add) && fixed.size() > 1 && !varying.empty()) {
      return signs(add(std::move(fixed))) + by_form(add(std::move(varying)), true);
    }
    for (const Expr& u : fixed) {
      if (!u.is_condition() && !u.number()) reader.assume(u, signs(u));
    }
  }
  return reader(e);
}

Signs AssumptionContext::signs(const Expr& e) const {
  Signs known = by_form(e, false);
  if (known.is_settled()) return known;
  if (!has_local(e)) {
    known = asked(e, known);
    // The facts know nothing of what was assumed of a factor.
    const bool by_factors = !known.is_settled() && !assumed_.empty() && e.is(Kind::mul);
    return by_factors ? known & by_form(e, true) : known;
  }
  known = known & by_form(e, true);
  for (const auto& [variable, from_ends] : locals_) {
    if (known.is_settled() || !e.depends_on(variable)) continue;
    for (const Expr& shifted : from_ends)
      known = known & by_form(substitute(e, variable, shifted), true);
  }
  return known;
}

bool AssumptionContext::holds(const Expr& condition) const {
  const auto each = [&](const Expr& part) { return holds(part); };
  switch (condition.kind()) {
    case Kind::less: return ask(condition) || signs(condition[1] - condition[0]).is_positive();
    case Kind::less_equal: return ask(condition) || !signs(condition[1] - condition[0]).negative;
    case Kind::equal:
      return (condition[0].is(Op::floor) && condition[0][0] == condition[1] &&
              is_integer(condition[1])) ||
             ask(condition);
    case Kind::negation:
      if (!condition[0].is(Kind::equal)) return ask(condition);
      return !signs(condition[0][0] - condition[0][1]).zero || ask(condition);
    case Kind::conjunction: return std::ranges::all_of(condition.operands(), each);
    case Kind::disjunction:
      return std::ranges::any_of(condition.operands(), each) || ask(condition);
    case Kind::defined: return false;  // "True where it is defined" would say nothing.
    default: return ask(condition);
  }
}

bool AssumptionContext::is_defined(const Expr& e) const {
  return std::ranges::all_of(obligations(e), [&](const Obligation& obligation) {
    const auto is_false = [&](const Expr& guard) { return holds(negation(guard)); };
    return holds(obligation.condition) || std::ranges::any_of(obligation.guards, is_false);
  });
}

bool AssumptionContext::is_integer(const Expr& e) const {
  const auto is_open = [](const Expr& u) {
    return u.is(Kind::add) || u.is(Kind::mul) || (u.is(Kind::pow) && u[1].integer() > 0);
  };
  const auto is_fine = [&](const Expr& u) {
    return is_open(u) || (u.number() && u.number()->is_integer()) || u.is(Op::floor) ||
           u.is(Op::ceil) || std::ranges::find(integers_, u) != integers_.end();
  };
  return is_fine(e) && std::ranges::all_of(subexpressions(e, is_open), [&](const Expr& u) {
           return std::ranges::all_of(u.operands(), is_fine);
         });
}

std::vector<Expr> AssumptionContext::zeros() const {
  std::vector<Expr> zeros;
  for (const auto& [e, signs] : assumed_) {
    if (signs.is_zero()) zeros.push_back(e);
  }
  return zeros;
}

void AssumptionContext::assume(const Expr& e, Signs signs) {
  signs = signs & by_form(e, false);
  std::vector<Expr> opposite = terms_of(e);
  for (Expr& term : opposite) term = -term;
  assumed_.emplace_back(e, signs);
  assumed_.emplace_back(add(std::move(opposite)), signs * Signs::of(-1));
}

AssumptionContext AssumptionContext::inside(const Expr& variable, const Expr& domain) const {
  const Range range = domain.is(Kind::law) ? support(domain) : Range::of(domain);
  AssumptionContext inner = *this;
  inner.local_symbols_.push_back(variable);
  if (range.integer) inner.integers_.push_back(variable);
  Local& local = inner.locals_.emplace_back(Local{variable, {}});
  for (const int side : {1, -1}) {
    const Expr& end = side == 1 ? range.lo : range.hi;
    if (end.is(Kind::infinity)) continue;
    const Expr distance = fresh_symbol("distance");
    inner.local_symbols_.push_back(distance);
    inner.assumed_.emplace_back(distance,
                                Signs{false, !(side == 1 ? range.lo_open : range.hi_open), true});
    local.from_ends.push_back(end + side * distance);
  }
  return inner;
}

}  // namespace lemmacert::identities

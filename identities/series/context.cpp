#include "identities/series/context.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/derivative.h"
#include "identities/obligations.h"
#include "identities/signs.h"

namespace lemmacert::identities::series {

using namespace language;

namespace {

constexpr std::size_t max_steps = 200'000;
constexpr std::uint32_t max_derivative_size = 2'000'000;

bool is_vanishing_product(const Expr& e) { return e.is(Kind::mul) && e[0].is_zero(); }

bool is_reciprocal(const Expr& e) { return e.is(Kind::pow) && e[1].integer().value_or(0) < 0; }

/// A condition free of u that implies this comparison for u > 0.
Expr without_factors_in(const Expr& condition, const Expr& u) {
  if (!condition.is(Kind::less) && !condition.is(Kind::less_equal)) return truth(false);
  SignReader signs;
  signs.assume(u, Signs::of(1));
  std::vector<Expr> factors = factors_of(condition[1] - condition[0]);
  for (Expr& factor : factors) {
    if (!factor.depends_on(u)) continue;
    if (!signs(factor).is_positive()) return truth(false);
    factor = 1;
  }
  const Expr rest = mul(std::move(factors));
  return condition.is(Kind::less) ? less(0, rest) : less_equal(0, rest);
}

}  // namespace

Expr plus(std::vector<Expr> terms) {
  std::erase_if(terms, [](const Expr& term) { return term.is_zero(); });
  if (terms.size() == 1 && terms[0].number()) return terms[0];
  const Expr sum = add(std::move(terms));
  terms = terms_of(sum);
  return std::erase_if(terms, is_vanishing_product) == 0 ? sum : add(std::move(terms));
}

Expr times(const Expr& a, const Expr& b) {
  if (a.is_zero() || (b.number() && b.number()->is_one())) return a;
  if (b.is_zero() || (a.number() && a.number()->is_one())) return b;
  if (a.number() && b.number()) return *a.number() * *b.number();
  const Expr product = a * b;
  std::vector<Expr> factors = factors_of(product);
  bool cancelled = false;
  for (Expr& below : factors) {
    if (!is_reciprocal(below)) continue;
    for (Expr& above : factors) {
      const bool is_power = above.is(Kind::pow) && above[1].integer();
      if (&above == &below || (is_power ? above[0] : above) != below[0]) continue;
      above = raised(below[0], (is_power ? above[1] : 1) + below[1]);
      below = 1;
      cancelled = true;
      break;
    }
  }
  return cancelled ? mul(std::move(factors)) : product;
}

Expr raised(const Expr& base, const Expr& exponent) {
  if (exponent.is_zero() || base == 1) return 1;
  if (!exponent.integer()) return pow(base, exponent);
  std::vector<Expr> factors = factors_of(base);
  for (Expr& factor : factors) {
    factor = is_reciprocal(factor) ? pow(factor[0], factor[1] * exponent) : pow(factor, exponent);
  }
  return mul(std::move(factors));
}

QueryCache::QueryCache(const AssumptionQuery& facts, const Expr& u) : facts_(facts) {
  std::erase(facts_.integers, u);
  facts_.holds = [given = facts.holds, u, z = argument](const Expr& condition) {
    if (condition.depends_on(z)) return false;
    const Expr plain = condition.depends_on(u) ? without_factors_in(condition, u) : condition;
    return plain.is(Kind::truth) ? plain.is_true() : given && given(plain);
  };
}

bool QueryCache::is_zero(const Expr& e) {
  if (e.number()) return e.is_zero();
  const Expr rest = split_coefficient(e).second;
  if (is_vanishing_product(e)) return true;
  if (rest.is_evidently_positive() || rest.is(Kind::symbol)) return false;
  if (const auto found = zero_.find(rest); found != zero_.end()) return found->second;
  return zero_[rest] = identities::is_zero(rest, facts_);
}

bool QueryCache::holds(const Expr& condition) {
  if (condition.is(Kind::truth)) return condition.is_true();
  if (const auto found = holds_.find(condition); found != holds_.end()) return found->second;
  return holds_[condition] = facts_.holds(condition);
}

std::optional<int> QueryCache::strict_sign(const Expr& e) {
  const Signs signs = SignReader()(e);
  if (signs.is_positive()) return 1;
  if (signs.is_negative()) return -1;
  if (signs.positive && holds(less(0, e))) return 1;
  if (signs.negative && holds(less(e, 0))) return -1;
  return std::nullopt;
}

std::optional<int> QueryCache::weak_sign(const Expr& e) {
  if (e.number()) return e.number()->sign();
  if (is_zero(e)) return 0;
  const Signs signs = SignReader()(e);
  const bool is_nonnegative = !signs.negative || holds(less_equal(0, e));
  const bool is_nonpositive = !signs.positive || (!signs.is_positive() && holds(less_equal(e, 0)));
  if (is_nonnegative || is_nonpositive) return int{is_nonnegative} - int{is_nonpositive};
  return strict_sign(e);
}

Expr QueryCache::reduced(const Expr& e) {
  if (e.operands().empty()) return e;
  if (const auto found = reduced_.find(e); found != reduced_.end()) return found->second;
  const Expr simple = simplify(e, facts_);
  return reduced_[e] = simple.tree_size() < e.tree_size() ? simple : e;
}

Expr QueryCache::taylor_coefficient(const Expr& f, const Expr& x, int k) {
  std::vector<Expr>& known = derivatives_[x][f];
  if (known.empty()) known.push_back(f);
  while (std::ssize(known) <= k) {
    if (known.back().tree_size() > max_derivative_size) {
      throw arith::Unsupported("a derivative is too long");
    }
    known.push_back(derivative(known.back(), x));
  }
  return known[k] / Rational::factorial(k);
}

void Context::require(const Expr& condition) {
  if (condition.is_false()) throw arith::Unsupported("a condition of the expansion fails");
  if (!condition.is_true()) conditions_.push_back(condition);
}

void Context::require_positive(const Expr& e) {
  // The facts may know what intervals cannot show, as at an open end.
  if (!slack_in(e).empty() || queries.strict_sign(e) != 1) require(less(0, e));
}

void Context::require_defined(const Expr& e) {
  for (const Obligation& obligation : obligations(e)) require(as_condition(obligation));
}

Expr Context::new_slack() { return slack_.emplace_back(fresh_symbol("slack")); }

Expr Context::slack_for(const Expr& key) {
  Expr& slack = keyed_slack_[key];
  if (!slack) slack = new_slack();
  return slack;
}

std::vector<Expr> Context::slack_in(const Expr& e) const {
  std::vector<Expr> used = slack_;
  std::erase_if(used, [&](const Expr& slack) { return !e.depends_on(slack); });
  return used;
}

Expr Context::guarded(const Expr& value) const { return provided(conjunction(conditions_), value); }

void Context::adopt(const Context& inner) {
  conditions_.insert(conditions_.end(), inner.conditions_.begin(), inner.conditions_.end());
  slack_.insert(slack_.end(), inner.slack_.begin(), inner.slack_.end());
  has_lasting_remainder |= inner.has_lasting_remainder;
  spend(inner.steps_);
}

void Context::spend(std::size_t steps) {
  arith::check_deadline();
  steps_ += steps;
  if (steps_ > max_steps) throw arith::Unsupported("the expansion is too long");
}

}  // namespace lemmacert::identities::series

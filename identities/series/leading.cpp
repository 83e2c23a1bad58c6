#include "identities/series/leading.h"

#include <algorithm>

#include "arith/deadline.h"
#include "identities/series/expander.h"

namespace lemmacert::identities {

using namespace series;

namespace {

constexpr int max_terms = 32;
constexpr int max_splits = 24;
/// Past this much cancellation it is worth asking whether f is 0.
constexpr int suspicious_terms = 10;

int more_terms(int terms) { return terms + std::max(2, terms / 3); }

LeadingTerm leading_of(Context& context, const Model& model) {
  const Expr bracket = context.guarded(bracket_of(context, model));
  return {model[0].monomial.expr(context.u), bracket, context.slack_in(bracket)};
}

/// Whether the comparison follows from the facts and 0 <= known: its gap is a positive multiple of
/// `known`, plus something of the right sign.
bool follows(const Expr& condition, const Expr& known, const AssumptionQuery& facts) {
  if (!condition.is(Kind::less) && !condition.is(Kind::less_equal)) return false;
  const Expr gap = plus({condition[1], -condition[0]});
  const auto [weight, unknown] = split_coefficient(terms_of(known).back());
  for (const Expr& term : terms_of(gap)) {
    const auto [coefficient, rest] = split_coefficient(term);
    if (rest != unknown || coefficient.sign() * weight.sign() <= 0) continue;
    const Expr excess = plus({gap, -coefficient / weight * known});
    const Expr enough = condition.is(Kind::less) ? less(0, excess) : less_equal(0, excess);
    return enough.is(Kind::truth) ? enough.is_true() : facts.holds(enough);
  }
  return false;
}

AssumptionQuery assuming_nonnegative(const Expr& e, const AssumptionQuery& facts) {
  const auto holds = [=](const Expr& c) { return follows(c, e, facts) || facts.holds(c); };
  return {holds, facts.integers};
}

class Search {
 public:
  Search(Expr u, Rational width, int order)
      : u_(std::move(u)),
        width_(std::move(width)),
        required_(std::clamp(order, 0, max_terms - 1) + 1) {}

  std::optional<LeadingTerm> by_cases(const Expr& f, const AssumptionQuery& facts) {
    QueryCache queries(facts, u_);
    Expr e;
    try {
      return with_enough_terms(f, queries);
    } catch (const OpenOrder& open) {
      e = open.exponent;
    }
    if (++splits_ > max_splits) return std::nullopt;
    std::optional<LeadingTerm> above =
        by_cases(f, assuming_nonnegative(plus({e}), queries.facts()));
    if (!above) return std::nullopt;
    const std::optional<LeadingTerm> below =
        by_cases(f, assuming_nonnegative(plus({-e}), queries.facts()));
    if (!below) return std::nullopt;
    above->scale = branch(less_equal(0, e), above->scale, below->scale);
    above->bracket = branch(less_equal(0, e), above->bracket, below->bracket);
    above->slack.insert(above->slack.end(), below->slack.begin(), below->slack.end());
    return above;
  }

 private:
  std::optional<LeadingTerm> with_enough_terms(const Expr& f, QueryCache& queries) const {
    std::optional<LeadingTerm> best;
    Expr last_remainder;
    for (int terms = required_; terms <= max_terms;) {
      Context context(queries, u_, width_, terms);
      try {
        if (!best && terms >= required_ + suspicious_terms && queries.is_zero(f)) break;
        const Model model = trimmed(context, Expander(context)(f));
        if (model.empty()) break;
        if (!model[0].is_remainder) {
          const int missing = required_ + 1 - static_cast<int>(model.size());
          if (best || missing <= 0 || !model.back().is_remainder) return leading_of(context, model);
          best = leading_of(context, model);
          terms += missing;
          continue;
        }
        const Expr remainder = model[0].monomial.expr(u_);
        if (context.has_lasting_remainder && remainder == last_remainder) {
          return leading_of(context, model);
        }
        last_remainder = remainder;
      } catch (const TooFewTerms&) {
        // The next attempt keeps more.
      } catch (const arith::Unsupported&) {
        break;
      }
      terms = more_terms(terms);
    }
    return best;
  }

  Expr u_;
  Rational width_;
  int required_;
  int splits_ = 0;
};

}  // namespace

std::optional<LeadingTerm> leading_behaviour(const Expr& f, const Expr& u, const Rational& width,
                                             int order, const AssumptionQuery& facts) {
  if (width.sign() <= 0) return std::nullopt;
  const Expr plain = without_nearby(f);
  if (std::optional<LeadingTerm> leading = Search(u, width, order).by_cases(plain, facts))
    return leading;
  // What cancels to every order may be a factor, as atan(1/u) is in atan(1/u) (1 - tanh(1/u)).
  const Expr factored = factor(plain, QueryCache(facts, u).facts());
  if (factored == plain || factors_of(split_coefficient(factored).second).size() < 2)
    return std::nullopt;
  return Search(u, width, order).by_cases(factored, facts);
}

std::optional<Expr> limit(const Expr& f, const Expr& u, const AssumptionQuery& facts) {
  const Expr plain = without_nearby(f);
  QueryCache queries(facts, u);
  for (int terms = 2; terms <= max_terms; terms = more_terms(terms)) {
    Context context(queries, u, 0, terms);
    try {
      const Model model = trimmed(context, Expander(context)(plain));
      if (!model.empty() && compare(context, model[0].monomial) > 0) {
        if (model[0].is_remainder) continue;
        break;
      }
      Expr value = context.guarded(range_of(context, model));
      if (context.slack_in(value).empty()) return value;
    } catch (const TooFewTerms&) {
      // The next attempt keeps more.
    } catch (const OpenOrder&) {
      break;
    } catch (const arith::Unsupported&) {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace lemmacert::identities

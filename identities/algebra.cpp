#include "identities/algebra.h"

#include <algorithm>

#include "identities/calculus/merge.h"
#include "identities/calculus/rewrites.h"
#include "identities/coefficients.h"
#include "identities/zero.h"
// After the standard headers, since FLINT defines macros.
#include "identities/normal_form/normal_form.h"

namespace lemmacert::identities {

using namespace language;

namespace {

constexpr int max_depth = 10;

/// e on the set where `zero` vanishes, with a symbol eliminated if one can be.
Expr on_zero_set(const Expr& e, const Expr& zero) {
  std::vector<Expr> symbols = zero.free_symbols();
  std::ranges::sort(symbols, ExprOrder());
  for (const Expr& x : symbols) {
    const auto line = polynomial_in(zero, x, 1);
    if (line && line->size() == 2 && line->back().number() && !line->back().is_zero()) {
      return substitute(e, x, -line->front() / line->back());
    }
  }
  return e;
}

bool is_zero_in_each_case(const Expr& e, const SignSplit& question,
                          const AssumptionContext& knowledge, int depth) {
  return std::ranges::all_of(std::initializer_list<int>{1, -1, 0}, [&](int sign) {
    if ((question.signs & Signs::of(sign)) != Signs::of(sign)) return true;
    AssumptionContext narrowed = knowledge;
    narrowed.assume(question.subject, Signs::of(sign));
    return is_zero(sign == 0 ? on_zero_set(e, question.subject) : e, narrowed, depth + 1);
  });
}

/// What the normal form says of an expression.
struct Reading {
  AssumptionContext knowledge;
  bool zero = false;
  std::optional<SignSplit> question = std::nullopt;
  /// The factors of its numerator that hold a binder.
  std::vector<Expr> with_binders = {};
};

Reading read(const Expr& e, const AssumptionContext& knowledge) {
  Reading reading{knowledge};
  NormalForm::read(e, knowledge, Purpose::decide, [&](NormalForm& form, const Value& value) {
    const Value whole = value.in_one_part();
    reading = {form.knowledge(), form.vanishes(whole.combined().numerator), form.question()};
    if (reading.zero || !e.has_binder()) return;
    for (const auto& [number, k] : form.factored(whole).powers) {
      const Expr part = form.to_expr(form.factor(number));
      if (k > 0 && part.has_binder()) reading.with_binders.push_back(part);
    }
  });
  return reading;
}

/// If not, it may leave a question in the reading.
bool binders_cancel(const Expr& e, Reading& reading, int depth) try {
  const AssumptionContext& knowledge = reading.knowledge;
  for (const Expr& part : reading.with_binders) {
    const MergeResult result = merge_to_zero(part, knowledge, depth);
    if (result.zero) return true;
    if (reading.question || !result.undecided_sign) continue;
    NormalForm::read(result.undecided_sign, knowledge, Purpose::decide,
                     [&](NormalForm& form, const Value&) {
                       form.request_sign_split(result.undecided_sign);
                       reading.question = form.question();
                     });
  }
  const Expr split = split_by_linearity(e, knowledge);
  const Expr related = with_related_means(split, knowledge);
  if (related != e && cancels(related, knowledge)) return true;
  // Only splitting brings an outer draw out of an inner mean.
  const auto is_nested = [](const Expr& binder) { return binder.bodies()[0].has_binder(); };
  return split != e && std::ranges::any_of(evaluated_summations(e), is_nested) &&
         merge_to_zero(split, knowledge, depth).zero;
} catch (const arith::Unsupported&) {
  return false;  // A body has no derivative.
}

Expr rewritten(const Expr& e, const AssumptionContext& knowledge, Purpose purpose) {
  Expr result = e;
  NormalForm::read(e, knowledge, purpose, [&](NormalForm& form, const Value& value) {
    Fraction fraction = value.combined();
    fraction.numerator = form.reduce_by_relations(std::move(fraction.numerator));
    result = fraction.numerator.is_zero() ? 0 : form.to_expr(fraction);
  });
  return result;
}

}  // namespace

bool cancels(const Expr& e, const AssumptionContext& knowledge) {
  if (e.number()) return e.is_zero();
  bool zero = false;
  NormalForm::read(e, knowledge, Purpose::decide, [&](NormalForm& form, const Value& value) {
    zero = form.vanishes(value.combined().numerator);
  });
  return zero;
}

bool is_zero(const Expr& e, const AssumptionContext& knowledge, int depth) {
  if (e.number()) return e.is_zero();
  if (depth > max_depth) return false;
  Reading reading = read(e, knowledge);
  if (reading.zero) return true;
  Expr rest = e;
  if (e.has_binder()) {
    rest = with_closed_forms(e, reading.knowledge, true);
    if (rest != e) reading = read(rest, reading.knowledge);
    if (reading.zero || (rest.has_binder() && binders_cancel(rest, reading, depth))) return true;
  }
  return reading.question &&
         is_zero_in_each_case(rest, *reading.question, reading.knowledge, depth);
}

Expr normalised(const Expr& e, const AssumptionContext& knowledge) {
  return rewritten(e, knowledge, Purpose::decide);
}

bool is_zero(const Expr& e, const AssumptionQuery& facts) {
  return is_zero(without_nearby(e), AssumptionContext(facts), 0);
}

Expr simplify(const Expr& e, const AssumptionQuery& facts) {
  const AssumptionContext knowledge(facts);
  return rewritten(with_closed_forms(without_nearby(e), knowledge, false), knowledge,
                   Purpose::rewrite);
}

Expr factor(const Expr& e, const AssumptionQuery& facts) {
  const AssumptionContext knowledge(facts);
  const Expr plain = with_closed_forms(without_nearby(e), knowledge, false);
  Expr result = e;
  NormalForm::read(plain, knowledge, Purpose::rewrite, [&](NormalForm& form, const Value& value) {
    const bool zero = form.reduce_by_relations(value.combined().numerator).is_zero();
    result = zero ? 0 : form.to_expr(form.factored(plain));
  });
  return result;
}

}  // namespace lemmacert::identities

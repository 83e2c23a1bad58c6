// Signs, and the functions that depend on them.

#include "identities/normal_form/normal_form.h"

namespace lemmacert::identities {

using namespace language;

Signs NormalForm::known_signs(int number) {
  auto known = factor_signs_.find(number);
  if (known == factor_signs_.end()) {
    known = factor_signs_.emplace(number, knowledge_.signs(to_expr(factor(number)))).first;
  }
  return known->second & Signs{true, !nonzero_.contains(number), true};
}

Signs NormalForm::signs(int number) {
  Signs may = known_signs(number);
  for (const Factored& product : positives_) {
    const auto own = product.powers.find(number);
    if (may.is_settled() || own == product.powers.end() || own->second % 2 == 0) continue;
    Signs others = Signs::of(product.scale.sign());
    for (const auto& [other, k] : product.powers) {
      if (other != number && k % 2 != 0) others = others * known_signs(other);
    }
    may = may & others;
  }
  return may;
}

Signs NormalForm::signs(const Expr& e) {
  const Signs whole = knowledge_.signs(e);
  if (whole.is_settled()) return whole;
  const Factored product = factored(e);
  Signs result = Signs::of(product.scale.sign());
  for (const auto& [number, exponent] : product.powers) {
    const Signs own = signs(number);
    if (exponent > 0 && is_algebraic(factor(number)) && !own.is_settled() &&
        is_algebraic_zero(factor(number))) {
      return Signs::of(0);
    }
    result = result * (exponent % 2 != 0 ? own : Signs{false, own.zero, !own.is_zero()});
  }
  return whole & result;
}

void NormalForm::request_sign_split(const Expr& e) {
  for (const auto& [number, exponent] : factored(e).powers) request_sign_split(number);
}

void NormalForm::request_sign_split(int number) {
  if (!open_factor_ && !signs(number).is_settled()) open_factor_ = number;
}

std::optional<SignSplit> NormalForm::question() {
  if (!open_factor_) return std::nullopt;
  return SignSplit{to_expr(factor(*open_factor_)), signs(*open_factor_)};
}

// Later parts of a conjunction are read only once the earlier ones are known to let it go on.
std::optional<bool> NormalForm::truth_of(const Expr& condition) {
  switch (condition.kind()) {
    case Kind::truth: return condition.is_true();
    case Kind::provided: return truth_of(condition[1]);
    case Kind::negation: {
      const auto inner = truth_of(condition[0]);
      return inner ? std::optional(!*inner) : std::nullopt;
    }
    case Kind::conjunction:
    case Kind::disjunction: {
      const bool stop = condition.is(Kind::disjunction);
      for (const Expr& part : condition.operands()) {
        if (const auto truth = truth_of(part); truth != !stop) return truth;
      }
      return !stop;
    }
    case Kind::less:
    case Kind::less_equal:
    case Kind::equal: {
      const Expr gap = condition[1] - condition[0];
      const Signs may = signs(gap);
      const Signs required{false, !condition.is(Kind::less), !condition.is(Kind::equal)};
      if ((may & required) == may) return true;
      if ((may & required) == Signs{false, false, false}) return false;
      request_sign_split(gap);
      return std::nullopt;
    }
    default: return std::nullopt;
  }
}

Value NormalForm::of_piecewise(const Expr& e) {
  if (e.is(Kind::branch)) {
    const auto truth = truth_of(e[0]);
    return truth ? value(e[*truth ? 1 : 2]) : opaque(e);
  }
  const bool binary = e.is(Op::min) || e.is(Op::max);
  const Expr subject = binary ? e[0] - e[1] : e[0];
  const Signs may = signs(subject);
  if (e.is(Op::sign) && may.is_settled()) return number(may.positive ? 1 : (may.negative ? -1 : 0));
  if (!e.is(Op::sign) && !(may.negative && may.positive)) {
    if (binary) return value(e[may.negative == e.is(Op::min) ? 0 : 1]);
    return may.negative ? -value(subject) : value(subject);
  }
  request_sign_split(subject);
  if (e.is(Op::abs)) return size_to_the(factored(subject), 1);
  return binary ? opaque(e) : odd(Op::sign, value(subject));
}

Value NormalForm::floor(const Value& u) {
  if (const auto constant = u.constant()) return number(constant->floor());
  Value whole = number(0);
  if (const Fraction fraction = u.combined(); fraction.denominator.empty()) {
    for (const Part& part : parts_of(u)) {
      if (knowledge_.is_integer(part.key)) whole += part.value * part.coefficient.floor();
    }
  }
  const Value rest = u - whole;
  return rest.constant() ? whole : whole + applied(Op::floor, rest);
}

}  // namespace lemmacert::identities

#include "language/elaborate/elaborator.h"

#include <algorithm>

#include "language/elaborate/draws.h"
#include "language/elaborate/measures.h"
#include "language/elaborate/quantifier.h"
#include "language/syntax/validation.h"

namespace lemmacert::language::elaborate {
namespace {

using syntax::error_at;

/// Repeated squaring would otherwise fill the memory in a few lines.
bool has_huge_number(const Expr& e) {
  const Rational* lead = (e.is(Kind::add) || e.is(Kind::mul) ? e[0] : e).number();
  return lead != nullptr && lead->bits() > max_number_bits;
}

/// Unlike `and`, it needs every entry, also those after the first that differs.
Expr equal_values(const Value& a, const Value& b) {
  const std::vector<Expr> left = a.entries(), right = b.entries();
  std::vector<Expr> equalities, are_defined;
  for (std::size_t i = 0; i < left.size(); ++i) {
    equalities.push_back(equal(left[i], right[i]));
    if (i > 0) are_defined.push_back(defined(equalities.back()));
  }
  return provided(conjunction(std::move(are_defined)), conjunction(std::move(equalities)));
}

/// The link of a chain of comparisons that ends at operand i.
Expr compare(const Term& chain, std::size_t i, const Value& a, const Value& b) {
  const std::string_view relation = chain.operators[i - 1];
  const bool equality = relation == "==" || relation == "!=";
  if (equality && a.is_array() && b.is_array()) {
    if (!a.has_shape_of(b)) throw error_at(chain.span, "these arrays have different indices");
  } else {
    if (!a.is_number()) throw type_error(chain[i - 1], "a number", a);
    if (!b.is_number()) throw type_error(chain[i], "a number", b);
  }
  if (equality) return relation == "==" ? equal_values(a, b) : negation(equal_values(a, b));
  const auto order = relation.ends_with('=') ? less_equal : less;
  return relation.starts_with('<') ? order(a.scalar(), b.scalar()) : order(b.scalar(), a.scalar());
}

}  // namespace

InputError type_error(const Term& term, const char* expected, const Value& found) {
  return error_at(term.span,
                  std::string("expected ") + expected + ", found " + found.description());
}

arith::Unsupported unsupported(const Term& term, const std::string& reason) {
  return arith::Unsupported(reason + " (at " + term.span.location() + ")");
}

Override<int> Elaborator::descend(const Term& term) {
  if (++steps_ % 1024 == 0) arith::check_deadline();
  if (steps_ > max_steps) {
    throw unsupported(term, "writing this out takes more than the limit of " +
                                std::to_string(max_steps) + " steps");
  }
  if (depth_ >= max_depth) {
    throw unsupported(term, "definitions are nested deeper than the limit of " +
                                std::to_string(max_depth) + " levels");
  }
  return {depth_, depth_ + 1};
}

Value Elaborator::any_value(const Term& term) {
  const auto level = descend(term);
  if (term.variable != nullptr) return values_.at(term.variable);
  if (term.definition != nullptr) return expand(term);
  switch (term.form) {
    case Form::number: return term.number;
    case Form::pi: return pi();
    case Form::name: return truth(term.builtin->meaning == BuiltinId::true_value);
    case Form::index: return indexed(term);
    case Form::list: return list(term);
    case Form::minus: {
      const Value operand = any_value(term[0]);
      if (operand.is_measure()) return Expr(-1) * operand.measure();
      if (!operand.is_number()) throw type_error(term[0], "a number", operand);
      return -operand.scalar();
    }
    case Form::power:
    case Form::product:
    case Form::sum: return arithmetic(term);
    case Form::comparison: return comparison(term);
    case Form::conjunction:
    case Form::disjunction: return logic(term);
    case Form::negation: return negation(condition(term[0]));
    case Form::conditional: return conditional(term);
    case Form::expectation:
      return remembered(term, {}, term.reads, [&] { return expectation(*this, term); });
    default: return term.bindings.empty() ? function(term) : Quantifier(*this, term).value();
  }
}

Value Elaborator::evaluate(const Term& term) {
  Value value = any_value(term);
  if (value.is_measure()) {
    throw error_at(term.span, "a measure cannot stand here",
                   "read it with `integral(f; x ~ mu)` or `E[f; x ~ mu]`");
  }
  return value;
}

Measure Elaborator::measure(const Term& term) {
  const Value value = any_value(term);
  if (!value.is_measure()) throw type_error(term, "a measure", value);
  return value.measure();
}

Expr Elaborator::scalar(const Term& term) {
  const Value value = evaluate(term);
  if (value.is_array()) throw type_error(term, "a number or a condition", value);
  return value.scalar();
}

Expr Elaborator::number(const Term& term) {
  const Value value = evaluate(term);
  if (!value.is_number()) throw type_error(term, "a number", value);
  return value.scalar();
}

Expr Elaborator::condition(const Term& term) {
  const Value value = evaluate(term);
  if (!value.is_condition()) throw type_error(term, "a condition", value);
  return value.scalar();
}

/// `key` and the values of `reads` must determine the result.
Value Elaborator::remembered(const Term& term, Key key, std::span<const Variable* const> reads,
                             const std::function<Value()>& compute) {
  for (const Variable* variable : reads) key.push_back(values_.at(variable));
  Memo& memo = memos_[&term];
  if (const auto known = memo.find(key); known != memo.end()) return known->second;
  if (++expansions_ > max_expansions) {
    throw unsupported(term, "definitions expand more often than the limit of " +
                                std::to_string(max_expansions) + " times");
  }
  Value value = compute();
  memo.emplace(std::move(key), value);
  return value;
}

Value Elaborator::expand(const Term& use) {
  const syntax::Definition& let = *use.definition;
  Key arguments;
  arguments.reserve(use.operands.size());
  for (const auto& operand : use.operands) arguments.push_back(any_value(*operand));
  for (std::size_t i = 0; i < arguments.size(); ++i) assign(let.parameters[i], arguments[i]);
  // The body may be an expectation, with a memo of its own under a different kind of key.
  const Term& body = *let.body;
  if (body.form == Form::expectation) return evaluate(body);
  return remembered(body, std::move(arguments), let.reads, [&] { return any_value(body); });
}

Value Elaborator::arithmetic(const Term& chain) {
  std::vector<Value> operands;
  operands.reserve(chain.operands.size());
  for (const auto& operand : chain.operands) operands.push_back(any_value(*operand));
  if (chain.form != Form::power && std::ranges::any_of(operands, &Value::is_measure))
    return combine_measures(chain, operands);
  std::vector<Expr> parts;
  parts.reserve(operands.size());
  for (const Value& operand : operands) {
    if (!operand.is_number()) throw type_error(chain[parts.size()], "a number", operand);
    parts.push_back(operand.scalar());
  }
  if (std::ranges::any_of(parts, has_huge_number)) {
    throw unsupported(chain, "an exact number is longer than the limit of " +
                                 std::to_string(max_number_bits) + " bits");
  }
  if (chain.form == Form::power) return pow(parts[0], parts[1]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (chain.operators[i - 1] == "-") parts[i] = -parts[i];
    if (chain.operators[i - 1] == "/") parts[i] = pow(parts[i], -1);
  }
  return chain.form == Form::sum ? add(std::move(parts)) : mul(std::move(parts));
}

Expr Elaborator::comparison(const Term& chain) {
  std::vector<Expr> links;
  Value left = evaluate(chain[0]);
  for (std::size_t i = 1; i < chain.operands.size(); ++i) {
    Value right = evaluate(chain[i]);
    links.push_back(compare(chain, i, left, right));
    if (links.back().is_false()) break;
    left = std::move(right);
  }
  return conjunction(std::move(links));
}

Expr Elaborator::logic(const Term& chain) {
  const bool all = chain.form == Form::conjunction;
  std::vector<Expr> parts;
  for (const auto& operand : chain.operands) {
    parts.push_back(condition(*operand));
    if (all ? parts.back().is_false() : parts.back().is_true()) break;
  }
  return all ? conjunction(std::move(parts)) : disjunction(std::move(parts));
}

Value Elaborator::conditional(const Term& term) {
  const Expr test = condition(term[0]);
  if (test.is(Kind::truth)) return evaluate(term[test.is_true() ? 1 : 2]);
  const Value then = evaluate(term[1]), otherwise = evaluate(term[2]);
  if (!then.has_shape_of(otherwise) || then.is_condition() != otherwise.is_condition()) {
    throw error_at(term.span, "the branches of this `if` differ in type or size");
  }
  if (then.is_condition()) {
    return disjunction(
        {conjunction({test, then.scalar()}), conjunction({negation(test), otherwise.scalar()})});
  }
  std::vector<Expr> entries = then.entries();
  const std::vector<Expr> others = otherwise.entries();
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = branch(test, entries[i], others[i]);
  return then.with_entries(entries);
}

/// Whether its form shows that it is an integer wherever it is defined.
bool Elaborator::is_integer(const Expr& e) const {
  constexpr std::uint32_t max_size = 1000;
  if (e.number() != nullptr) return e.number()->is_integer();
  if (e.is(Op::floor) || e.is(Op::ceil) || e.is(Op::sign)) return true;
  if (e.tree_size() > max_size) return false;
  if (e.is(Kind::pow)) return is_integer(e[0]) && e[1].integer().value_or(-1) >= 0;
  if (e.is(Kind::branch)) return is_integer(e[1]) && is_integer(e[2]);
  if (e.is(Kind::add) || e.is(Kind::mul) || e.is(Op::abs) || e.is(Op::min) || e.is(Op::max)) {
    return std::ranges::all_of(e.operands(), [&](const Expr& part) { return is_integer(part); });
  }
  return integers_.contains(e);
}

Range Elaborator::range(const Term& term) {
  const bool integer = term.form == Form::integers;
  const auto end = [&](const Term& written, Op inward) {
    if (const int sign = syntax::infinite_sign(written); sign != 0) return infinity(sign);
    const Expr value = number(written);
    return !integer || is_integer(value) ? value : call(inward, value);
  };
  Range result{end(term[0], Op::ceil), end(term[1], Op::floor)};
  result.integer = integer;
  result.lo_open = integer ? result.lo.is(Kind::infinity) : term.operators[0] == "(";
  result.hi_open = integer ? result.hi.is(Kind::infinity) : term.operators[1] == ")";
  return result;
}

std::vector<Expr> Elaborator::elements(const Term& set) {
  std::vector<Expr> all;
  std::unordered_set<Expr, ExprHash> seen;
  for (const auto& operand : set.operands) {
    const Expr element = number(*operand);
    if (seen.insert(element).second) all.push_back(element);
  }
  return all;
}

void Elaborator::request_value(const Expr& e) const {
  const auto is_long_index = [&](const Expr& symbol) { return long_indices_.contains(symbol); };
  if (!e.is_constant() && std::ranges::all_of(e.free_symbols(), is_long_index)) throw NeedsValue{e};
}

long Elaborator::known_integer(const Term& term, const char* what) {
  const Expr value = number(term);
  if (const std::optional<long> known = value.integer()) return *known;
  if (value.number() != nullptr && !value.number()->is_integer()) {
    throw error_at(term.span,
                   std::string(what) + " must be an integer, not " + value.number()->to_string());
  }
  request_value(value);
  throw unsupported(term, std::string(what) + " must be a known integer of moderate size");
}

std::optional<Rational> count_of(const Range& integers) {
  const Rational *lo = integers.lo.number(), *hi = integers.hi.number();
  if (lo == nullptr || hi == nullptr) return std::nullopt;
  return *hi < *lo ? Rational(0) : *hi - *lo + 1;
}

}  // namespace lemmacert::language::elaborate

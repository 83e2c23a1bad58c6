#include <algorithm>

#include "language/elaborate/elaborator.h"

namespace lemmacert::language::elaborate {
namespace {

using syntax::error_at;

constexpr long max_order = 1000;

int order_of(Elaborator& elaborator, const Term& term) {
  const long order = elaborator.known_integer(term, "the order of a derivative");
  if (order < 0) throw error_at(term.span, "the order of a derivative cannot be negative");
  if (order > max_order) {
    throw unsupported(
        term, "the order of a derivative is past the limit of " + std::to_string(max_order));
  }
  return static_cast<int>(order);
}

/// `array` with `entry` at these indices, which are in range.
Value replaced(const Value& array, std::span<const long> indices, const Expr& entry) {
  if (indices.empty()) return entry;
  std::vector<Value> items = array.items();
  Value& item = items[indices.front() - array.first()];
  item = replaced(item, indices.subspan(1), entry);
  return {array.first(), std::move(items)};
}

}  // namespace

Expr extreme(std::span<const Expr> operands, bool least) {
  if (operands.empty()) return provided(truth(false), 0);
  if (operands.size() == 1) return operands.front();
  const Expr left = extreme(operands.first(operands.size() / 2), least);
  const Expr right = extreme(operands.subspan(operands.size() / 2), least);
  return least ? min(left, right) : max(left, right);
}

/// gamma(n + 1)/(gamma(k + 1) gamma(n - k + 1)), where 1/gamma is 0 at its poles. It has no value
/// for a negative integer n. Elsewhere, by gamma(x + 1) = x gamma(x), it is n (n - 1) ...
/// (n - k + 1)/k! for an integer k >= 0, and 0 for an integer k < 0.
Expr binomial_coefficient(const Expr& n, const Expr& k) {
  const long max_factors = n.number() != nullptr ? 5000 : 64;
  const std::optional<long> count = k.integer();
  if (!count || *count > max_factors) {
    return mul({call(Op::gamma, n + 1), call(Op::rgamma, k + 1), call(Op::rgamma, n - k + 1)});
  }
  std::vector<Expr> factors{*count < 0 ? Rational(0) : 1 / Rational::factorial(*count)};
  for (long i = 0; i < *count; ++i) factors.push_back(n - i);
  const Expr off_poles = disjunction({less(-1, n), less(call(Op::floor, n), n)});
  return provided(off_poles, mul(std::move(factors)));
}

Value Elaborator::function(const Term& term) {
  switch (term.builtin->meaning) {
    case BuiltinId::elementary: return call(term.builtin->op, number(term[0]));
    case BuiltinId::polygamma: {
      const int n = order_of(*this, term[0]);
      return call(n == 0 ? Op::digamma : Op::polygamma, number(term[1]), n);
    }
    case BuiltinId::factorial: return call(Op::gamma, number(term[0]) + 1);
    case BuiltinId::defined: return defined(scalar(term[0]));
    case BuiltinId::provided: {
      const Expr test = condition(term[0]);
      return provided(test, scalar(term[1]));
    }
    case BuiltinId::dirac: return dirac(number(term[0]));
    case BuiltinId::total_variation:
    case BuiltinId::wasserstein: {
      const Measure a = measure(term[0]), b = measure(term[1]);
      return term.builtin->meaning == BuiltinId::wasserstein ? wasserstein(a, b)
                                                             : total_variation(a, b);
    }
    case BuiltinId::psd:
    case BuiltinId::pd: return definite(term);
    case BuiltinId::diff:
      return derivative(term, term.operands.size() == 3 ? order_of(*this, term[2]) : 1);
    case BuiltinId::increasing: return less_equal(0, derivative(term, 1));
    case BuiltinId::decreasing: return less_equal(derivative(term, 1), 0);
    case BuiltinId::convex: return less_equal(0, derivative(term, 2));
    case BuiltinId::concave: return less_equal(derivative(term, 2), 0);
    case BuiltinId::lipschitz: {
      const Expr slope = derivative(term, 1), bound = number(term[2]);
      return conjunction({less_equal(-bound, slope), less_equal(slope, bound)});
    }
    default: break;
  }
  std::vector<Expr> arguments;
  for (const auto& operand : term.operands) arguments.push_back(number(*operand));
  switch (term.builtin->meaning) {
    case BuiltinId::binomial: return binomial_coefficient(arguments[0], arguments[1]);
    case BuiltinId::weighted: return weighted(arguments[0], arguments[1]);
    case BuiltinId::min: return extreme(arguments, true);
    case BuiltinId::max: return extreme(arguments, false);
    default: throw std::logic_error("no rule elaborates the function " + std::string(term.text));
  }
}

/// The body is evaluated with a fresh symbol for the variable alone, so the derivative is partial
/// even if another variable has the same value, and every `let` that reads the variable follows.
Expr Elaborator::derivative(const Term& term, long order) {
  const Term& target = term[1];
  const std::vector<long> indices = known_indices(target);
  const Expr point = number(target);
  if (order == 0) return number(term[0]);

  const Variable& variable = *(indices.empty() ? target : target[0]).variable;
  const Expr x = fresh_symbol(std::string(variable.name));
  Value& value = values_.at(&variable);
  const Override moved(value, replaced(value, indices, x));
  return bind(Kind::diff, x, point, number(term[0]), static_cast<int>(order));
}

/// psd(M) or pd(M), which has no value where M is not symmetric.
Expr Elaborator::definite(const Term& term) {
  const Value matrix = evaluate(term[0]);
  if (!matrix.is_array()) throw type_error(term[0], "a matrix", matrix);
  const std::size_t n = matrix.items().size();
  for (const Value& row : matrix.items()) {
    if (!row.is_array()) throw type_error(term[0], "a matrix", matrix);
    if (row.items().size() != n || row.first() != matrix.items().front().first() ||
        !std::ranges::all_of(row.items(), &Value::is_number)) {
      throw error_at(term[0].span, "this matrix is not square");
    }
  }
  if (n == 0) return truth(true);
  std::vector<Expr> entries = matrix.entries(), symmetric;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Expr &below = entries[i * n + j], &above = entries[j * n + i];
      if (below != above) symmetric.push_back(equal(below, above));
    }
  }
  return provided(conjunction(std::move(symmetric)),
                  psd_matrix(std::move(entries), term.builtin->meaning == BuiltinId::pd));
}

}  // namespace lemmacert::language::elaborate

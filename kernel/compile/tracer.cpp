#include "kernel/compile/tracer.h"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "arith/deadline.h"
#include "kernel/compile/binders.h"
#include "kernel/compile/compile.h"

namespace lemmacert::kernel {
namespace {

using arith::Op;
using arith::Rational;
using arith::Value;
using language::Kind;

/// Pairwise, so that rounding errors grow with the logarithm of the count.
Value combine(Op op, std::span<const Value> values) {
  if (values.size() == 1) return values[0];
  const Value left = combine(op, values.first(values.size() / 2));
  const Value right = combine(op, values.subspan(values.size() / 2));
  return apply(op, left, right, right, 0);
}

bool has_negative_exponent(const Expr& e) {
  return e.is(Kind::pow) && e[1].integer().value_or(0) < 0;
}

/// Finds the largest parts that are free of the variables.
class ParameterSearch {
 public:
  explicit ParameterSearch(std::span<const Expr> variables) : variables_(variables) {}

  void visit(const Expr& e) {
    if (e.is_constant() || !seen_.insert(e).second) return;
    const bool is_value = !e.is(Kind::range) && !e.is(Kind::law) && !e.is(Kind::root);
    if (is_value &&
        std::ranges::none_of(variables_, [&](const Expr& x) { return e.depends_on(x); })) {
      found.push_back(e);
    } else if (e.is_binder()) {
      // Its rule may rewrite it at will, so every outer symbol in it must have a value.
      for (const Expr& symbol : e.free_symbols()) visit(symbol);
    } else {
      for (const Expr& operand : e.operands()) visit(operand);
    }
  }

  std::vector<Expr> found;

 private:
  std::span<const Expr> variables_;
  std::unordered_set<Expr, language::ExprHash> seen_;
};

}  // namespace

Hoisted hoist(std::span<const Expr> variables, std::span<const Expr> bodies) {
  ParameterSearch search(variables);
  for (const Expr& body : bodies) search.visit(body);
  std::vector<Expr> inputs(variables.begin(), variables.end());
  inputs.insert(inputs.end(), search.found.begin(), search.found.end());
  return {compile(bodies, inputs), std::move(search.found)};
}

arith::Tape compile(std::span<const Expr> outputs, std::span<const Expr> inputs) {
  arith::TapeBuilder builder;
  Tracer tracer(builder);
  for (const Expr& input : inputs) tracer.define(input, builder.input());
  return builder.finish(tracer.trace(outputs));
}

arith::Tape tape_of(std::span<const Expr> inputs, const std::function<Value(Tracer&)>& trace) {
  arith::TapeBuilder builder;
  Tracer tracer(builder);
  for (const Expr& input : inputs) tracer.define(input, builder.input());
  const Value value = trace(tracer);
  return builder.finish({&value, 1});
}

Value Tracer::trace(const Expr& e) {
  if (const auto found = values_.find(e); found != values_.end()) return found->second;
  const Value value = trace_new(e);
  values_.emplace(e, value);
  return value;
}

std::vector<Value> Tracer::trace(std::span<const Expr> expressions) {
  std::vector<Value> values;
  values.reserve(expressions.size());
  for (const Expr& e : expressions) values.push_back(trace(e));
  return values;
}

Value Tracer::trace_new(const Expr& e) {
  const auto primitive = [&](Op op) {
    const std::vector<Value> x = trace(e.operands());
    return apply(op, x[0], x[std::min<std::size_t>(1, x.size() - 1)], x.back(), e.index());
  };
  switch (e.kind()) {
    case Kind::number: return builder_.constant(*e.number());
    case Kind::truth: return builder_.constant(e.index());
    case Kind::pi: return builder_.pi();
    case Kind::add: return trace_sum(e);
    case Kind::mul: return trace_product(e);
    case Kind::pow: return trace_power(e[0], e[1]);
    case Kind::function: return primitive(e.op());
    case Kind::branch: return primitive(Op::select);
    case Kind::provided: return primitive(Op::require);
    case Kind::less: return primitive(Op::less);
    case Kind::less_equal: return primitive(Op::less_equal);
    case Kind::equal: return primitive(Op::equal);
    case Kind::negation: return 1 - trace(e[0]);
    case Kind::defined: return trace(e[0]) * 0 + 1;
    case Kind::conjunction:
    case Kind::disjunction: {
      const std::vector<Value> conditions = trace(e.operands());
      Value rest = conditions.back();
      for (std::size_t i = conditions.size() - 1; i-- > 0;) {
        rest = e.is(Kind::conjunction) ? select(conditions[i], rest, builder_.zero())
                                       : select(conditions[i], builder_.constant(1), rest);
      }
      return rest;
    }
    case Kind::symbol:
    case Kind::weighted:
    case Kind::diff:
    case Kind::infinity:
    case Kind::range:
    case Kind::law:
      throw std::logic_error("only lowered expressions in known symbols can be traced");
    default: return trace_binder(*this, e);
  }
}

Value Tracer::trace_sum(const Expr& e) {
  std::vector<Value> added;
  std::vector<Value> subtracted;
  for (const Expr& term : e.operands()) {
    const auto [coefficient, rest] = term.is(Kind::mul) && !values_.contains(term)
                                         ? split_coefficient(term)
                                         : std::pair(Rational(1), term);
    if (coefficient == -1) {
      subtracted.push_back(trace(rest));
    } else {
      added.push_back(trace(term));
    }
  }
  const Value plus = added.empty() ? builder_.zero() : combine(Op::add, added);
  return subtracted.empty() ? plus : plus - combine(Op::add, subtracted);
}

Value Tracer::trace_product(const Expr& e) {
  std::vector<Value> above;
  std::vector<Value> below;
  for (const Expr& factor : e.operands()) {
    if (has_negative_exponent(factor) && !values_.contains(factor)) {
      below.push_back(trace_power(factor[0], -factor[1]));
    } else {
      above.push_back(trace(factor));
    }
  }
  const Value top = above.empty() ? builder_.constant(1) : combine(Op::mul, above);
  return below.empty() ? top : top / combine(Op::mul, below);
}

Value Tracer::trace_power(const Expr& base, const Expr& exponent) {
  const std::optional<long> n = exponent.integer();
  // Half the range of int leaves room for the exponents of derivatives.
  if (n && std::abs(*n) < std::numeric_limits<int>::max() / 2)
    return powi(trace(base), static_cast<int>(*n));
  const Value traced_base = trace(base);
  return pow(traced_base, trace(exponent));
}

}  // namespace lemmacert::kernel

#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "arith/tape/builder.h"
#include "language/expr/expr.h"

namespace lemmacert::kernel {

using language::Expr;

/// Bodies of a binder as a tape of their own.
struct Hoisted {
  /// Its inputs are the variables, then the parameters.
  arith::Tape tape;
  /// The largest parts of the bodies that have free symbols but none of the variables.
  std::vector<Expr> parameters;
};

/// For the variables and bodies of an opened binder.
[[nodiscard]] Hoisted hoist(std::span<const Expr> variables, std::span<const Expr> bodies);

/// Traces lowered expressions into a builder, each shared part once.
class Tracer {
 public:
  explicit Tracer(arith::TapeBuilder& builder) : builder_(builder) {}

  [[nodiscard]] arith::TapeBuilder& builder() const { return builder_; }
  /// Gives a symbol, or any expression not yet traced, this value.
  void define(const Expr& e, arith::Value value) { values_.insert_or_assign(e, value); }
  arith::Value trace(const Expr& e);
  std::vector<arith::Value> trace(std::span<const Expr> expressions);

 private:
  arith::Value trace_new(const Expr& e);
  arith::Value trace_sum(const Expr& e);
  arith::Value trace_product(const Expr& e);
  arith::Value trace_power(const Expr& base, const Expr& exponent);

  arith::TapeBuilder& builder_;
  language::ExprMap<arith::Value> values_;
};

/// The tape of one value, traced from these inputs.
[[nodiscard]] arith::Tape tape_of(std::span<const Expr> inputs,
                                  const std::function<arith::Value(Tracer&)>& trace);

}  // namespace lemmacert::kernel

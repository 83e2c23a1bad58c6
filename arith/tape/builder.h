#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arith/functions.h"
#include "arith/tape/tape.h"

namespace lemmacert::arith {

class TapeBuilder;

/// A real quantity being traced: arithmetic on it appends instructions to its builder.
class Value {
 public:
  Value() = default;  ///< Only to be assigned to.

  [[nodiscard]] TapeBuilder& builder() const { return *builder_; }
  [[nodiscard]] std::uint32_t index() const { return index_; }
  /// The exact constant that this is, if it is one. Valid as long as the builder.
  [[nodiscard]] const Rational* constant() const;
  /// Instruction 0 of every builder is the constant 0.
  [[nodiscard]] bool is_zero() const { return index_ == 0; }
  /// Whether it is the same instruction.
  friend bool operator==(const Value&, const Value&) = default;

 private:
  friend class TapeBuilder;
  Value(TapeBuilder* builder, std::uint32_t index) : builder_(builder), index_(index) {}

  TapeBuilder* builder_ = nullptr;
  std::uint32_t index_ = 0;
};

/// Records a tape, sharing equal instructions and folding exact constants. It never drops an
/// operand that may be undefined: 0 * x stays a product.
class TapeBuilder {
 public:
  TapeBuilder();
  TapeBuilder(const TapeBuilder&) = delete;
  TapeBuilder& operator=(const TapeBuilder&) = delete;
  ~TapeBuilder();

  /// The next input.
  Value input();
  std::vector<Value> inputs(std::size_t count);
  Value constant(const Rational& value);
  Value zero() { return {this, 0}; }
  Value pi();
  /// The enclosure that says nothing.
  Value unknown();
  Value apply(Op op, Value a, Value b, Value c, int n);
  std::vector<Value> call(std::shared_ptr<const Operator> callee, std::span<const Value> arguments);
  /// Appends a copy of `tape`, applied to `arguments`, and returns its outputs.
  std::vector<Value> embed(const Tape& tape, std::span<const Value> arguments);

  /// The tape of all inputs so far and of whatever `outputs` need. Tracing may go on afterwards.
  [[nodiscard]] Tape finish(std::span<const Value> outputs) const;

 private:
  friend class Value;
  Value append(const Tape::Instruction& instruction);

  struct State;
  std::unique_ptr<State> state_;
};

inline Value apply(Op op, const Value& a, const Value& b, const Value& c, int n) {
  return a.builder().apply(op, a, b, c, n);
}

inline Value operator-(Value a) { return apply(Op::neg, a, a, a, 0); }

#define LEMMACERT_X(symbol, op)                                                        \
  inline Value operator symbol(Value a, Value b) { return apply(Op::op, a, b, b, 0); } \
  inline Value operator symbol(Value a, const Rational& b) {                           \
    return a symbol a.builder().constant(b);                                           \
  }                                                                                    \
  inline Value operator symbol(const Rational& a, Value b) {                           \
    return b.builder().constant(a) symbol b;                                           \
  }
LEMMACERT_X(+, add) LEMMACERT_X(-, sub) LEMMACERT_X(*, mul) LEMMACERT_X(/, div)
#undef LEMMACERT_X

}  // namespace lemmacert::arith

#include "arith/tape/builder.h"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include "arith/deadline.h"
#include "arith/tape/interpret.h"
#include "arith/tape/operator.h"

namespace lemmacert::arith {
namespace {

using Instruction = Tape::Instruction;
using Source = Tape::Source;

constexpr std::size_t max_instructions = 20'000'000;
/// Longer constants would cost more to fold than to compute with intervals.
constexpr long max_folded_bits = 512;
constexpr std::uint32_t no_index = ~std::uint32_t{0};

std::uint64_t hash_of(const Instruction& i) {
  std::uint64_t hash =
      (static_cast<std::uint64_t>(i.source) << 8U) | static_cast<std::uint64_t>(i.op);
  for (const std::uint32_t word : {static_cast<std::uint32_t>(i.n), i.a, i.b, i.c}) {
    hash = (hash + word) * 0x9E3779B97F4A7C15U;
  }
  return hash >> 32U;
}

std::optional<Rational> fold(Op op, const Rational& a, const Rational& b, int n) {
  if (a.bits() + b.bits() > max_folded_bits) return std::nullopt;
  switch (op) {
    case Op::neg: return -a;
    case Op::abs: return a.abs();
    case Op::sqr: return a * a;
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::div: return b.is_zero() ? std::nullopt : std::optional(a / b);
    case Op::powi: return a.is_zero() || n > 64 || n < -64 ? std::nullopt : std::optional(a.pow(n));
    default: return std::nullopt;
  }
}

/// Every builder starts with these constants, so that they are known by their index.
constexpr std::uint32_t one = 1;
constexpr std::uint32_t minus_one = 2;

/// An equal value that needs a cheaper instruction, or none.
std::optional<Value> shortcut(Op op, Value a, Value b, Value c, int n) {
  switch (op) {
    case Op::add:
      if (a.is_zero()) return b;
      if (b.is_zero()) return a;
      break;
    case Op::sub:
      if (b.is_zero()) return a;
      if (a.is_zero()) return -b;
      break;
    case Op::mul:
      if (a == b) return sqr(a);
      if (a.index() == one || b.index() == one) return a.index() == one ? b : a;
      if (a.index() == minus_one || b.index() == minus_one) return a.index() == minus_one ? -b : -a;
      break;
    case Op::div:
      if (b.constant() != nullptr && !b.is_zero()) return a * (1 / *b.constant());
      break;
    case Op::powi:
      if (n == 1) return a;
      if (n == 2) return sqr(a);
      break;
    case Op::select:
      if (a.index() == one || a.is_zero()) return a.is_zero() ? c : b;
      break;
    case Op::require:
      if (a.index() == one) return b;
      break;
    default: break;
  }
  return std::nullopt;
}

struct RationalHash {
  std::size_t operator()(const Rational& value) const {
    const fmpz numerator = *fmpq_numref(value.raw());
    const fmpz denominator = *fmpq_denref(value.raw());
    if (COEFF_IS_MPZ(numerator) || COEFF_IS_MPZ(denominator)) return value.hash();
    return static_cast<std::size_t>(numerator) * 0x9E3779B97F4A7C15U + denominator;
  }
};

}  // namespace

struct TapeBuilder::State {
  std::size_t input_count = 0;
  std::vector<Instruction> instructions;
  std::deque<Rational> constants;  // A deque, so that Value::constant stays valid.
  std::unordered_map<Rational, std::uint32_t, RationalHash> constant_values;
  std::vector<Tape::Call> calls;
  std::map<std::pair<const Operator*, std::vector<std::uint32_t>>, std::int32_t> call_numbers;
  /// Open addressing over instruction indices: tracing is hot, and node-based maps are slow.
  std::vector<std::uint32_t> table = std::vector<std::uint32_t>(1024, no_index);

  std::uint32_t& slot_of(const Instruction& instruction) {
    for (std::size_t slot = hash_of(instruction);; ++slot) {
      std::uint32_t& index = table[slot & (table.size() - 1)];
      if (index == no_index || instructions[index] == instruction) return index;
    }
  }

  void grow_table() {
    if (instructions.size() > max_instructions)
      throw Unsupported("a formula is too large to evaluate");
    check_deadline();
    table.assign(4 * table.size(), no_index);
    for (std::uint32_t i = 0; i < instructions.size(); ++i) slot_of(instructions[i]) = i;
  }
};

const Rational* Value::constant() const {
  const TapeBuilder::State& state = *builder_->state_;
  const Instruction& instruction = state.instructions[index_];
  return instruction.source == Source::constant ? &state.constants[instruction.n] : nullptr;
}

TapeBuilder::TapeBuilder() : state_(std::make_unique<State>()) {
  state_->instructions.reserve(state_->table.size() / 2);
  for (const int value : {0, 1, -1}) constant(value);
}
TapeBuilder::~TapeBuilder() = default;

Value TapeBuilder::append(const Instruction& instruction) {
  State& state = *state_;
  if (2 * state.instructions.size() > state.table.size()) state.grow_table();
  std::uint32_t& index = state.slot_of(instruction);
  if (index == no_index) {
    index = static_cast<std::uint32_t>(state.instructions.size());
    state.instructions.push_back(instruction);
  }
  return {this, index};
}

Value TapeBuilder::input() {
  return append({.source = Source::input, .n = static_cast<std::int32_t>(state_->input_count++)});
}

std::vector<Value> TapeBuilder::inputs(std::size_t count) {
  std::vector<Value> values(count);
  for (Value& value : values) value = input();
  return values;
}

Value TapeBuilder::constant(const Rational& value) {
  const auto [entry, is_new] = state_->constant_values.try_emplace(value);
  if (is_new) {
    const auto number = static_cast<std::int32_t>(state_->constants.size());
    state_->constants.push_back(value);
    entry->second = append({.source = Source::constant, .n = number}).index();
  }
  return {this, entry->second};
}

Value TapeBuilder::pi() { return append({.source = Source::pi}); }
Value TapeBuilder::unknown() { return append({.source = Source::unknown}); }

Value TapeBuilder::apply(Op op, Value a, Value b, Value c, int n) {
  if (arity(op) < 2) b = a;
  if (arity(op) < 3) c = b;
  const std::vector<Instruction>& known = state_->instructions;
  if (known[a.index()].source == Source::constant && known[b.index()].source == Source::constant) {
    if (const auto folded = fold(op, *a.constant(), *b.constant(), n)) return constant(*folded);
  }
  if (const std::optional<Value> cheaper = shortcut(op, a, b, c, n)) return *cheaper;
  if ((op == Op::add || op == Op::mul) && b.index() < a.index()) c = b = std::exchange(a, b);
  return append({Source::op, op, n, a.index(), b.index(), c.index()});
}

std::vector<Value> TapeBuilder::call(std::shared_ptr<const Operator> callee,
                                     std::span<const Value> arguments) {
  std::vector<Value> outputs(callee->output_count());
  Tape::Call call{std::move(callee), {}};
  for (const Value& argument : arguments) call.arguments.push_back(argument.index());
  const auto [entry, is_new] = state_->call_numbers.try_emplace(
      {call.callee.get(), call.arguments}, static_cast<std::int32_t>(state_->calls.size()));
  if (is_new) state_->calls.push_back(std::move(call));

  const std::uint32_t site = append({.source = Source::call, .n = entry->second}).index();
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    outputs[i] =
        append({.source = Source::call_output, .n = static_cast<std::int32_t>(i), .a = site});
  }
  return outputs;
}

std::vector<Value> TapeBuilder::embed(const Tape& tape, std::span<const Value> arguments) {
  return interpret(tape, arguments, *this);
}

Tape TapeBuilder::finish(std::span<const Value> outputs) const {
  const State& state = *state_;
  // Instructions that name no operand point at instruction 0, which is harmless to keep.
  std::vector<char> needed(state.instructions.size(), 0);
  for (const Value& output : outputs) needed[output.index()] = 1;
  for (std::size_t i = needed.size(); i-- > 0;) {
    if (needed[i] == 0) continue;
    const Instruction& instruction = state.instructions[i];
    needed[instruction.a] = needed[instruction.b] = needed[instruction.c] = 1;
    if (instruction.source != Source::call) continue;
    for (const std::uint32_t argument : state.calls[instruction.n].arguments) needed[argument] = 1;
  }

  Tape::Code code;
  code.input_count = state.input_count;
  code.instructions.reserve(std::ranges::count(needed, 1));
  std::vector<std::uint32_t> renumbered(needed.size(), 0);
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (needed[i] == 0) continue;
    Instruction instruction = state.instructions[i];
    for (std::uint32_t* operand : {&instruction.a, &instruction.b, &instruction.c}) {
      *operand = renumbered[*operand];
    }
    if (instruction.source == Source::constant) {
      code.constants.push_back(state.constants[instruction.n]);
      instruction.n = static_cast<std::int32_t>(code.constants.size() - 1);
    } else if (instruction.source == Source::call) {
      code.calls.push_back(state.calls[instruction.n]);
      for (std::uint32_t& argument : code.calls.back().arguments) argument = renumbered[argument];
      instruction.n = static_cast<std::int32_t>(code.calls.size() - 1);
    }
    renumbered[i] = static_cast<std::uint32_t>(code.instructions.size());
    code.instructions.push_back(instruction);
  }
  for (const Value& output : outputs) code.outputs.push_back(renumbered[output.index()]);
  return Tape(std::move(code));
}

}  // namespace lemmacert::arith

#pragma once

#include <span>
#include <vector>

#include "arith/tape/tape.h"

namespace lemmacert::arith {

/// Reads a tape in another algebra, whose values are X. The algebra has the members
///   X constant(const Rational&), X pi(), X unknown(),
///   X apply(Op, const X& a, const X& b, const X& c, int n),
///   std::vector<X> call(const std::shared_ptr<const Operator>&, std::span<const X> arguments).
template <class X, class Algebra>
std::vector<X> interpret(const Tape& tape, std::span<const X> inputs, Algebra&& algebra) {
  const Tape::Code& code = tape.code();
  std::vector<X> values(code.instructions.size());
  std::vector<std::vector<X>> call_outputs(code.calls.size());
  const auto gather = [&](const std::vector<std::uint32_t>& indices) {
    std::vector<X> result;
    result.reserve(indices.size());
    for (const std::uint32_t index : indices) result.push_back(values[index]);
    return result;
  };

  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto& [source, op, n, a, b, c] = code.instructions[i];
    switch (source) {
      case Tape::Source::input: values[i] = inputs[n]; break;
      case Tape::Source::constant: values[i] = algebra.constant(code.constants[n]); break;
      case Tape::Source::pi: values[i] = algebra.pi(); break;
      case Tape::Source::unknown: values[i] = algebra.unknown(); break;
      case Tape::Source::op:
        values[i] = algebra.apply(op, values[a], values[b], values[c], n);
        break;
      case Tape::Source::call:
        call_outputs[n] = algebra.call(code.calls[n].callee, gather(code.calls[n].arguments));
        break;
      case Tape::Source::call_output: values[i] = call_outputs[code.instructions[a].n][n]; break;
    }
  }
  return gather(code.outputs);
}

}  // namespace lemmacert::arith

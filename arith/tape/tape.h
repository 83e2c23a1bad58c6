#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "arith/interval/arb_interval.h"
#include "arith/op.h"
#include "arith/rational.h"

namespace lemmacert::arith {

class Operator;

/// Columns[i][lane] is the i-th value in that lane. An input column of size 1 serves all lanes.
template <class T>
using Columns = std::vector<std::vector<T>>;

/// What integrals and series aim for: an error of 2^-bits relative to the size of their terms.
/// It decides cost and width, never soundness.
struct Accuracy {
  int bits = 46;
};

/// A straight-line program from real inputs to real outputs. Made by TapeBuilder; immutable,
/// cheap to copy, and safe to run from several threads.
class Tape {
 public:
  enum class Source : std::uint8_t { input, constant, pi, unknown, op, call, call_output };

  /// Instruction i defines value i.
  struct Instruction {
    Source source = Source::op;
    Op op = Op::add;
    /// input, constant, call: which one. call_output: which output of the call at `a`.
    /// op: the integer of powi and polygamma.
    std::int32_t n = 0;
    std::uint32_t a = 0, b = 0, c = 0;
    friend bool operator==(const Instruction&, const Instruction&) = default;
  };

  struct Call {
    std::shared_ptr<const Operator> callee;
    std::vector<std::uint32_t> arguments;
  };

  struct Code {
    std::size_t input_count = 0;
    std::vector<Instruction> instructions;
    std::vector<Rational> constants;
    std::vector<Call> calls;
    std::vector<std::uint32_t> outputs;
  };

  explicit Tape(Code code);

  [[nodiscard]] const Code& code() const;
  [[nodiscard]] std::size_t input_count() const { return code().input_count; }
  [[nodiscard]] std::size_t output_count() const { return code().outputs.size(); }

  /// Encloses the outputs in every lane. A lane's result does not depend on the other lanes.
  template <Enclosure T>
  [[nodiscard]] Columns<T> run(const Columns<T>& inputs, Accuracy accuracy = {}) const;

  /// The same for one lane.
  template <Enclosure T>
  [[nodiscard]] std::vector<T> run_once(const std::vector<T>& inputs, Accuracy accuracy = {}) const;

 private:
  struct Program;
  std::shared_ptr<const Program> program_;
};

}  // namespace lemmacert::arith

#pragma once

#include <vector>

#include "arith/interval/lanes.h"
#include "arith/tape/tape.h"

namespace lemmacert::arith {

/// A tape's instructions on a small set of registers, so that a run stays in cache.
struct Schedule {
  /// A run of steps, then perhaps a call.
  struct Stage {
    std::vector<LaneStep> steps;
    const Operator* callee = nullptr;
    std::vector<std::uint32_t> arguments;
    /// Which output of the call goes to which register.
    std::vector<std::pair<std::size_t, std::uint32_t>> results;
  };

  /// A register that holds an input, a constant, pi or the unknown enclosure throughout.
  struct Leaf {
    std::uint32_t target;
    Tape::Source source;
    std::int32_t n;
  };

  /// `code` must outlive the schedule.
  explicit Schedule(const Tape::Code& code);

  std::uint32_t register_count = 0;
  std::vector<Leaf> leaves;
  /// What depends on no input, and so is run once for all lanes.
  std::vector<Stage> fixed_stages;
  /// The registers that are set by then and that the other stages or the outputs read.
  std::vector<std::uint32_t> fixed_registers;
  std::vector<Stage> stages;
  std::vector<std::uint32_t> outputs;
};

}  // namespace lemmacert::arith

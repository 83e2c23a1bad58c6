#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "arith/interval/double_interval.h"
#include "arith/op.h"

namespace lemmacert::arith {

/// One DoubleInterval interval per lane: a box of a search, or a node of a quadrature.
struct alignas(64) LaneRegister {
  static constexpr std::size_t width = 32;

  [[nodiscard]] DoubleInterval get(std::size_t lane) const {
    return DoubleInterval::between(lo[lane], hi[lane], regularity[lane]);
  }
  void set(std::size_t lane, const DoubleInterval& value) {
    lo[lane] = value.lo();
    hi[lane] = value.hi();
    regularity[lane] = value.regularity();
  }

  double lo[width];
  double hi[width];
  Regularity regularity[width];
};

/// registers[result] = apply(op, registers[a], registers[b], registers[c], n).
/// `result` is none of the operands; operands past the arity repeat an earlier one.
struct LaneStep {
  Op op;
  std::int32_t n;
  std::uint32_t result, a, b, c;
};

/// Runs the steps on the first `count` lanes, in the best SIMD instructions of this processor.
/// Lanes past `count` may hold anything, before and after. A lane's result is the same bits as
/// `apply` gives for DoubleInterval, on every instruction set, whatever the other lanes hold.
void run_lanes(std::span<const LaneStep> steps, LaneRegister* registers, std::size_t count);

/// One operation in one lane. `apply` for DoubleInterval gives the same, and has shortcuts.
[[nodiscard]] DoubleInterval apply_in_one_lane(Op op, const DoubleInterval& a,
                                               const DoubleInterval& b, const DoubleInterval& c,
                                               int n);

}  // namespace lemmacert::arith

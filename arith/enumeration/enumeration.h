#pragma once

#include <span>

#include "arith/tape/builder.h"

// Sums over every choice of several indices, each from a short range.

namespace lemmacert::arith {

/// The integers from `first`, of which there are `count`, at least one.
struct Axis {
  long first = 0, count = 1;
};

/// The sum of f(indices..., parameters...), which has one output.
[[nodiscard]] Value enumerate(TapeBuilder& builder, const Tape& f, std::span<const Axis> axes,
                              std::span<const Value> parameters);

/// About how many operations that takes.
[[nodiscard]] double enumeration_cost(const Tape& f, std::span<const Axis> axes);

}  // namespace lemmacert::arith

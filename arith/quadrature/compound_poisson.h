#pragma once

#include <span>

#include "arith/tape/builder.h"

namespace lemmacert::arith {

/// The expectation of f(x, parameters...), which has one output, where x is the sum of the jumps
/// times independent Poisson counts with these rates. It is undefined if a rate is negative.
/// Its cost hardly depends on the number of jumps. It has jets in the parameters only.
[[nodiscard]] Value compound_poisson_expectation(const Tape& f, std::span<const Value> rates,
                                                 std::span<const Value> jumps,
                                                 std::span<const Value> parameters);

}  // namespace lemmacert::arith

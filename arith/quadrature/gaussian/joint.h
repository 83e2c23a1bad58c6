#pragma once

#include <span>

#include "arith/tape/builder.h"

namespace lemmacert::arith::gaussian {

/// Traces E f(x_1, ..., x_k, parameters...) for independent normal x_i, by one rule in all of them.
///
/// It is unknown unless f is bounded, and holomorphic on a strip in each x_i while the others are
/// real. The number of nodes is capped by the accuracy asked for, so in many dimensions it gives
/// fewer digits than that. It has no derivatives.
[[nodiscard]] Value joint_expectation(const Tape& f, std::span<const Value> means,
                                      std::span<const Value> variances,
                                      std::span<const Value> parameters);

}  // namespace lemmacert::arith::gaussian

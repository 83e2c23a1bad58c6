#pragma once

#include <functional>
#include <span>
#include <vector>

#include "arith/tape/builder.h"

namespace lemmacert::arith::gaussian {

/// Traces `preferred` of the arguments. In a lane where that leaves an output unknown or unbounded,
/// another tape of the same functions is tried. That one is traced on first need, and may throw
/// Unsupported.
[[nodiscard]] std::vector<Value> with_fallback(TapeBuilder& builder, Tape preferred,
                                               std::function<Tape()> fallback,
                                               std::span<const Value> arguments);

}  // namespace lemmacert::arith::gaussian

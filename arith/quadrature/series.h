#pragma once

#include <optional>
#include <span>

#include "arith/tape/builder.h"

// In both, f(k, parameters...) has one output, and k runs over the integers from lo to hi.

namespace lemmacert::arith {

/// Traces a sum. Without `hi` it is infinite, and undefined unless it converges absolutely.
[[nodiscard]] Value series(const Tape& f, Value lo, std::optional<Value> hi,
                           std::span<const Value> parameters);

[[nodiscard]] Value product(const Tape& f, Value lo, Value hi, std::span<const Value> parameters);

}  // namespace lemmacert::arith

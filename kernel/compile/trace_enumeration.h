#pragma once

#include <optional>

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// Traces two or more sums, one directly inside another, over short ranges with known ends, as one
/// enumeration. Nothing for any other sum. Throws arith::Unsupported if it is too large.
[[nodiscard]] std::optional<arith::Value> trace_enumeration(Tracer& tracer, const Expr& sum);

}  // namespace lemmacert::kernel

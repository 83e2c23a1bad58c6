#pragma once

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// Traces an expectation under a compound Poisson law.
[[nodiscard]] arith::Value trace_compound(Tracer& tracer, const Expr& expectation);

}  // namespace lemmacert::kernel

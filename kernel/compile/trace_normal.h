#pragma once

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// For an expectation of one variable under a normal law. A body without kinks goes to the
/// trapezoid rule, with its parameters moved into the law where they can be; whatever that rule
/// cannot enclose goes to trace_against_density.
[[nodiscard]] arith::Value trace_normal(Tracer& tracer, const Expr& expectation);

}  // namespace lemmacert::kernel

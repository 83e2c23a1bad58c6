#pragma once

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// For an integral, or an expectation under a normal, uniform or exponential law, in one variable.
/// The body may have kinks, jumps and integrable singularities.
[[nodiscard]] arith::Value trace_against_density(Tracer& tracer, const Expr& binder);

}  // namespace lemmacert::kernel

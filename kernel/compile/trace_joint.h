#pragma once

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// An expectation under a normal law, with those directly inside it. Three or more independent
/// variables that meet in one nonlinear argument get a joint rule, since nesting costs too much.
[[nodiscard]] arith::Value trace_normals(Tracer& tracer, const Expr& expectation);

}  // namespace lemmacert::kernel

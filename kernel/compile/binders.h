#pragma once

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// Traces a binder, or a component of a root, as a call of the operator that encloses it.
/// Throws arith::Unsupported if there is none.
[[nodiscard]] arith::Value trace_binder(Tracer& tracer, const Expr& binder);

}  // namespace lemmacert::kernel

#pragma once

#include "kernel/compile/tracer.h"

// These have no value, as far as enclosures go, unless their bodies have one on the whole range.

namespace lemmacert::kernel {

/// A component of a root.
[[nodiscard]] arith::Value trace_root(Tracer& tracer, const Expr& component);

/// `exists` or `exists unique`, as 1 or 0.
[[nodiscard]] arith::Value trace_existence(Tracer& tracer, const Expr& statement);

}  // namespace lemmacert::kernel

#pragma once

#include <functional>

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

using Method = std::function<arith::Value(Tracer&)>;

/// Traces a binder by a sharp method, and by a plain one for where that is not shown to be defined.
/// Each must give the binder's value wherever its own result is defined.
[[nodiscard]] arith::Value trace_with_fallback(Tracer& tracer, const Expr& binder,
                                               const Method& sharp, const Method& plain);

}  // namespace lemmacert::kernel

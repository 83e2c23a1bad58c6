#pragma once

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// A minimum or a maximum over ranges.
[[nodiscard]] arith::Value trace_extremum(Tracer& tracer, const Expr& extremum);

/// The binder taken apart, with those of the same kind directly in it whose ranges do not depend on
/// its variables.
[[nodiscard]] language::Binder open_nested(const Expr& binder);

}  // namespace lemmacert::kernel

#pragma once

#include "kernel/compile/tracer.h"

namespace lemmacert::kernel {

/// For a sum, a product, or an expectation under a Poisson or binomial law, in one variable.
[[nodiscard]] arith::Value trace_over_integers(Tracer& tracer, const Expr& binder);

}  // namespace lemmacert::kernel

#pragma once

#include <functional>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// derivative(e, x) for a binder or a component of a root. `d` is derivative(., x), which the
/// caller remembers.
[[nodiscard]] Expr binder_derivative(const Expr& e, const Expr& x,
                                     const std::function<Expr(const Expr&)>& d);

/// For a normal mean in z whose kinks all lie at the zero of one a + b z that depends on x, that
/// expression; else null. The derivative of such a mean takes it as the variable.
[[nodiscard]] Expr find_moving_kink(const language::Binder& binder, const Expr& x);

}  // namespace lemmacert::identities

#pragma once

#include <memory>

#include "arith/roots/system.h"
#include "arith/tape/operator.h"

namespace lemmacert::arith::roots {

/// The analytic continuation of the zero of one equation. `real_root` gives that zero from the
/// parameters.
[[nodiscard]] Complex continue_root(const System& system,
                                    const std::shared_ptr<const Operator>& real_root,
                                    std::span<const Complex> parameters);

}  // namespace lemmacert::arith::roots

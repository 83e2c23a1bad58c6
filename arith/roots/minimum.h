#pragma once

#include <memory>
#include <vector>

#include "arith/roots/intervals.h"
#include "arith/tape/operator.h"

namespace lemmacert::arith::roots {

/// The least value of f(x, p) over a closed bounded box of x, as the first output of an operator
/// in p. It is unknown unless f is shown continuous. Throws Unsupported past 32 variables.
[[nodiscard]] std::shared_ptr<const Operator> minimum_of(Tape f, std::vector<Axis> axes);

}  // namespace lemmacert::arith::roots

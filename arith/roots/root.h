#pragma once

#include <memory>
#include <optional>

#include "arith/roots/system.h"
#include "arith/tape/operator.h"

// The arguments of these operators are the system's parameters. Neither has a value unless the
// equations have one on the whole range.

namespace lemmacert::arith::roots {

/// The coordinates of the only zero.
[[nodiscard]] std::shared_ptr<const Operator> root_of(System system);

enum class Count : bool { at_least_one, exactly_one };

/// 1 if there are that many zeros at which the condition, if any, is 1. Else 0.
[[nodiscard]] std::shared_ptr<const Operator> has_zeros(System system, Count count,
                                                        std::optional<Tape> condition);

}  // namespace lemmacert::arith::roots

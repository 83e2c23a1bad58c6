#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "arith/interval/double_interval.h"
#include "kernel/goal.h"

namespace lemmacert::kernel {

/// A closed range for each variable of a goal. Ends may be infinite.
using Box = std::vector<arith::DoubleInterval>;

/// A box around the goal's domain, or nothing if the ranges alone show the domain empty.
[[nodiscard]] std::optional<Box> bounding_box(const Goal& goal);

/// A finite point of the range: its middle, unless it spans many scales or is infinite.
/// Certificates rely on this choice.
[[nodiscard]] double split_point(const arith::DoubleInterval& range);

/// Two ranges that together hold every real, or every integer, of this one.
[[nodiscard]] std::pair<arith::DoubleInterval, arith::DoubleInterval> halves(
    const arith::DoubleInterval& range, bool integer);

}  // namespace lemmacert::kernel

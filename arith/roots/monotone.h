#pragma once

#include <vector>

#include "arith/roots/system.h"

// The range of a map that is monotone in its unknowns is that of its values at corners.

namespace lemmacert::arith::roots {

/// For each entry of the map's pattern, 1 or -1 if that output weakly rises or falls in that
/// unknown throughout a box, else 0.
using JacobianSigns = std::vector<signed char>;

/// Looks at the slopes on a grid of at most this many cells of a bounded box. Empty unless the map
/// is shown continuous there.
template <Enclosure T>
[[nodiscard]] JacobianSigns get_jacobian_signs(const Equations<T>& map, const std::vector<T>& box,
                                               int cells);

/// Encloses the map on a box on which it has these trends.
template <Enclosure T>
[[nodiscard]] std::vector<T> image_of(const Equations<T>& map, const std::vector<T>& box,
                                      const JacobianSigns& jacobian_signs, Accuracy accuracy);

}  // namespace lemmacert::arith::roots

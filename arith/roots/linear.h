#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "arith/tape/tape.h"

namespace lemmacert::arith::roots {

/// For each row of a square matrix, the columns in which it may be nonzero, in rising order.
/// Entries are listed row by row.
using Pattern = std::vector<std::vector<std::uint32_t>>;

[[nodiscard]] Pattern full_pattern(std::size_t size);

/// Encloses the solution of A x = b for every A and b in the intervals. A result shows every such
/// A regular. A banded matrix takes time linear in its size.
template <Enclosure T>
[[nodiscard]] std::optional<std::vector<T>> solve(const Pattern& pattern,
                                                  std::span<const T> entries,
                                                  const std::vector<T>& right);

}  // namespace lemmacert::arith::roots

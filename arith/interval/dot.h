#pragma once

#include <cstddef>
#include <span>

#include "arith/interval/arb_interval.h"

// Sums and dot products. The order of summation is fixed, so the bits are the same on every
// instruction set. Both sides of a product have one length; an empty sum is 0.

namespace lemmacert::arith {

/// Intervals whose ends are stored apart, as in a LaneRegister. No alignment is needed.
/// Points may give one array as both.
struct Ends {
  const double* lo;
  const double* hi;
};

/// These two know no regularity, and say smooth: the caller lowers it.
[[nodiscard]] DoubleInterval dot(Ends a, Ends b, std::size_t count);
[[nodiscard]] DoubleInterval sum(Ends a, std::size_t count);

/// These have the least regularity of their terms.
[[nodiscard]] DoubleInterval dot(std::span<const DoubleInterval> a,
                                 std::span<const DoubleInterval> b);
[[nodiscard]] DoubleInterval sum(std::span<const DoubleInterval> a);
[[nodiscard]] ArbInterval dot(std::span<const ArbInterval> a, std::span<const ArbInterval> b);
[[nodiscard]] ArbInterval sum(std::span<const ArbInterval> a);

}  // namespace lemmacert::arith

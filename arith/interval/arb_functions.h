#pragma once

#include "arith/interval/arb_interval.h"

// The transcendental functions behind `apply`. Each reports the regularity of the function itself
// on its operand, which `apply` then lowers to that of the operand.

namespace lemmacert::arith::precise {

using BallFunction = void (*)(arb_struct* result, const arb_struct* x, long bits);

/// Beyond 2^this, functions that grow or decay like exp are bounded by monotonicity alone.
inline constexpr long exponential_reach = 100;

/// f at a finite point, with guard bits raised until it is accurate to the working precision.
[[nodiscard]] ArbInterval value_at(BallFunction f, const arf_struct* x);

/// Those of LEMMACERT_FUNCTIONS from exp to normal_quantile.
[[nodiscard]] ArbInterval transcendental(Op op, const ArbInterval& x);

[[nodiscard]] ArbInterval xlogx_of(const ArbInterval& x);
[[nodiscard]] ArbInterval gamma_of(const ArbInterval& x);
[[nodiscard]] ArbInterval rgamma_of(const ArbInterval& x);
[[nodiscard]] ArbInterval lgamma_of(const ArbInterval& x);
[[nodiscard]] ArbInterval polygamma_of(const ArbInterval& x, int n);

/// Whether the interval holds an integer.
[[nodiscard]] bool holds_integer(const ArbInterval& x);
/// Whether an integer point is odd.
[[nodiscard]] bool is_odd(const ArbInterval& integer);

}  // namespace lemmacert::arith::precise

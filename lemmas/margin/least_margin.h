#pragma once

#include "kernel/least_margin.h"
#include "language/claim.h"

namespace lemmacert::lemmas {

/// Bounds the least margin of a claim that is known to be proved, in about `work` interval
/// operations. The upper bound is an enclosure at an exact point of the domain. The lower one is 0,
/// or has a cover that the kernel has checked. Throws arith::Timeout.
[[nodiscard]] kernel::LeastMargin least_margin(const language::Claim& claim, double work);

}  // namespace lemmacert::lemmas

#pragma once

#include "identities/normal_form/assumption_context.h"

namespace lemmacert::identities {

struct MergeResult {
  bool zero = false;
  /// If not: an expression on whose sign a case split might help, or null.
  Expr undecided_sign;
};

/// Tries to show 0, wherever it is defined, a combination of sums, integrals and expectations.
[[nodiscard]] MergeResult merge_to_zero(const Expr& e, const AssumptionContext& knowledge,
                                        int depth);

}  // namespace lemmacert::identities

#pragma once

#include "arith/interval/arb_interval.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// Encloses a constant at the working precision, if it is defined. Of binders it knows only the
/// root of a continuous function that changes sign between rational ends; others are unknown.
[[nodiscard]] arith::ArbInterval enclose_constant(const Expr& e);

}  // namespace lemmacert::identities

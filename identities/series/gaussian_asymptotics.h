#pragma once

#include "identities/series/expander.h"

namespace lemmacert::identities::series {

/// The model of an expectation under a normal law whose variance or mean is unbounded, perhaps
/// after a change of variable. There is none if neither is.
[[nodiscard]] std::optional<Model> expand_far_normal(Expander& expand, const Expr& e);

}  // namespace lemmacert::identities::series

#pragma once

#include "identities/series/expander.h"

namespace lemmacert::identities::series {

/// The model of a sum or integral in which only the ends depend on u. There is none if it is not
/// known which way they move.
[[nodiscard]] std::optional<Model> expand_moving_end(Expander& expand, const Expr& e);

}  // namespace lemmacert::identities::series

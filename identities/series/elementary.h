#pragma once

#include "identities/series/model.h"

// Functions of a model. Each may assume that its value is defined.

namespace lemmacert::identities::series {

/// The exponent is free of u.
[[nodiscard]] Model power(Context& context, const Model& a, const Expr& exponent);
/// Also requires that a be positive.
[[nodiscard]] Model logarithm(Context& context, const Model& a);
[[nodiscard]] Model exponential(Context& context, const Model& a);

/// f(centre + offset) for a bounded offset, where f is one primitive function of
/// QueryCache::argument that is analytic wherever it and its derivative are defined.
[[nodiscard]] Model analytic(Context& context, const Expr& f, const Expr& centre,
                             const Model& offset);

}  // namespace lemmacert::identities::series

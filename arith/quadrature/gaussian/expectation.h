#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arith/quadrature/gaussian/integrand.h"
#include "arith/tape/builder.h"

namespace lemmacert::arith::gaussian {

/// Traces E g(x, parameters...) for a normal x, and its derivatives in the mean up to `order`.
/// The arguments are the mean, the variance and the parameters.
///
/// It is tight for a body that is holomorphic near the real line, and unknown for others on narrow
/// boxes. The results are smooth, from one side, where the variance touches 0.
[[nodiscard]] std::vector<Value> expectation(std::shared_ptr<const GaussianIntegrand> body,
                                             std::span<const Value> arguments, int order = 0);

}  // namespace lemmacert::arith::gaussian

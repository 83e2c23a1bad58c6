#pragma once

#include <vector>

#include "arith/tape/builder.h"

namespace lemmacert::arith {

/// f(x), f'(x), ..., f^(order)(x)/order! for an analytic function f of one variable.
/// The list is shorter if the rest is 0. `n` is that of powi and polygamma.
[[nodiscard]] std::vector<Value> taylor_coefficients(Op f, Value x, int n, int order);

/// The same for x^y as a function of x.
[[nodiscard]] std::vector<Value> power_coefficients(Value x, Value y, int order);

}  // namespace lemmacert::arith

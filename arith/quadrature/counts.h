#pragma once

#include <span>

#include "arith/tape/builder.h"

// Expectations of f(k, parameters...), which has one output and need only be defined where k has
// positive probability. They are undefined where the law is.

namespace lemmacert::arith {

[[nodiscard]] Value poisson_expectation(const Tape& f, Value mean,
                                        std::span<const Value> parameters);

[[nodiscard]] Value binomial_expectation(const Tape& f, Value n, Value p,
                                         std::span<const Value> parameters);

}  // namespace lemmacert::arith

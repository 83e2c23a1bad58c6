#pragma once

#include <optional>
#include <vector>

#include "lemmas/numeric/sampler.h"

// Guesses about equations in a goal's variables, from floating-point arithmetic.

namespace lemmacert::lemmas {

/// Points of the goal's ranges, which must be constant, at which all equations seem to hold and the
/// statement is not seen to fail. There may be any number of equations.
[[nodiscard]] std::vector<Point> approximate_solutions(const Goal& goal,
                                                       const std::vector<Expr>& equations);

/// Rational coefficients with which the others seem to add up to equation i on the goal's domain.
[[nodiscard]] std::optional<std::vector<Expr>> guess_combination(const Goal& goal,
                                                                 const std::vector<Expr>& equations,
                                                                 std::size_t i);

}  // namespace lemmacert::lemmas

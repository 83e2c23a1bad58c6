#pragma once

#include <functional>
#include <span>
#include <vector>

#include "arith/roots/linear.h"
#include "arith/tape/jet.h"

namespace lemmacert::arith::roots {

/// Traces the solution of a linear system, given its right side.
using Solver = std::function<std::vector<Value>(const std::vector<Value>& right)>;

[[nodiscard]] Solver solver_for(const Pattern& pattern, std::vector<Value> entries);

/// The jets of x(p), where F(x(p), p) = 0 and x(p) is `solution`. `solver` inverts dF/dx there.
///
/// Proof. Let x be right below degree d, and 0 from there on. Adding terms y of degree d changes
/// the terms of that degree of F by (dF/dx) y, and these must come to 0.
[[nodiscard]] std::vector<Jet> implicit_jets(const Tape& f, std::span<const Value> solution,
                                             std::span<const Jet> parameters, const Solver& solver);

/// The terms of the jet up to this degree, in the given shape of the same variables.
[[nodiscard]] Jet truncated(const Jet& jet, const JetShape& shape, int degree);

[[nodiscard]] std::vector<Value> values_of(std::span<const Jet> jets);

}  // namespace lemmacert::arith::roots

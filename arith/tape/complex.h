#pragma once

#include <span>
#include <vector>

#include "arith/tape/builder.h"

namespace lemmacert::arith {

/// A complex rectangle being traced. A real one has the exact constant 0 as `im`.
struct Complex {
  Value re;
  Value im;
};

/// The parameter, but smooth wherever it is defined, as it is in the complex variable.
[[nodiscard]] Value held_constant(Value parameter);

/// The analytic continuation of the tape's outputs, given at least one input.
///
/// Let the inputs range over a rectangle R of the complex plane, or be holomorphic functions on
/// one. If `re` and `im` of an output both come out smooth, the output is holomorphic on a
/// neighbourhood of R, they enclose it, and it equals the tape's own output at the points of R
/// where all inputs are real. A kink or branch is continued from the side that the whole of R is
/// on, judged by real parts. Real inputs are parameters, and count towards regularity only by
/// being defined. The branch taken at a point does not depend on R, so the continuations on
/// rectangles that touch are one function.
[[nodiscard]] std::vector<Complex> continuation(const Tape& tape, std::span<const Complex> inputs);

}  // namespace lemmacert::arith

#pragma once

#include <cstddef>

#include "arith/tape/tape.h"

// A function of outer indices, inner indices and parameters, in that order, split so that what
// depends on the indices of one side alone is computed once for each of their values.

namespace lemmacert::arith {

struct Sides {
  std::size_t outer = 0, inner = 0;  ///< How many indices each has.
};

/// The same function, with each long sum or product grouped as
/// (what has no inner index) with (what has only those) with (the rest).
[[nodiscard]] Tape regroup(const Tape& f, Sides sides);

struct Tables {
  Tape outer;  ///< Of the outer indices and the parameters.
  Tape inner;  ///< Of the inner indices and the parameters.
  Tape joint;  ///< The function, of the outputs of `outer` and then those of `inner`.
};

[[nodiscard]] Tables split(const Tape& f, Sides sides);

}  // namespace lemmacert::arith

#pragma once

#include <span>

#include "arith/tape/builder.h"

namespace lemmacert::arith {

/// Traces a function given by two formulas with one output each, which are both right wherever they
/// are defined. The second is run only where the first is not shown to be, or overflows.
[[nodiscard]] Value first_defined(TapeBuilder& builder, const Tape& first, const Tape& second,
                                  std::span<const Value> arguments);

}  // namespace lemmacert::arith

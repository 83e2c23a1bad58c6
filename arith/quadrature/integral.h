#pragma once

#include <optional>
#include <span>

#include "arith/tape/builder.h"

namespace lemmacert::arith {

/// The ends of an integral. One that is absent is infinite.
struct IntegralEnds {
  std::optional<Value> lo, hi;
  /// Whether lo, which must then be the constant 0, is left out of the range.
  bool open = false;
  /// Whether that end is the same number for all inputs. Only then may it lie on a kink of a
  /// smooth integral.
  bool lo_fixed = false, hi_fixed = false;
};

/// Traces the integral of f(x, parameters...), which has one output. It is undefined unless f is
/// defined on the range and absolutely integrable. That lo <= hi is for the caller to require.
[[nodiscard]] Value integral(TapeBuilder& builder, const Tape& f, const IntegralEnds& ends,
                             std::span<const Value> parameters);

}  // namespace lemmacert::arith

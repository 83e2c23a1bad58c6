#pragma once

#include <chrono>
#include <string>

#include "language/expr/expr.h"

namespace lemmacert::driver {

/// What could be shown of the value of a constant expression.
struct Evaluation {
  enum class Status {
    complete,   ///< The digits asked for, or the truth of a condition.
    near_zero,  ///< A tiny enclosure of 0. The value may be 0, which has no significant digits.
    wide,       ///< An enclosure with fewer digits than were asked for.
    unknown,    ///< No enclosure: the expression may have no value.
  };

  Status status = Status::unknown;
  /// "[lo, hi]", "true" or "false". Empty if the status is unknown.
  std::string value;
  /// Why it is not complete.
  std::string reason;
};

/// Encloses e to a relative width of 10^-digits, raising the precision as far as is useful.
[[nodiscard]] Evaluation evaluate(const language::Expr& e, int digits,
                                  std::chrono::duration<double> timeout);

}  // namespace lemmacert::driver

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "language/instance.h"

// Values on a grid, for pictures. No verdict or bound rests on them.
namespace lemmacert::reports {

struct Axis {
  std::string name;
  double lo = 0, hi = 1;
  bool logarithmic = false;
  bool integer = false;
  std::size_t count = 0;  ///< Of samples, which include both ends.

  [[nodiscard]] double sample(std::size_t i) const;
  /// 0 at lo, and 1 at hi.
  [[nodiscard]] double fraction(double x) const;
};

struct Samples {
  std::vector<Axis> axes;
  /// For each expression, with the first axis running fastest. NaN outside the domain and where no
  /// narrow enclosure was found; 0 where the sign is not known.
  std::vector<std::vector<double>> values;
  /// Whether an infinite range was cut off.
  bool is_cut = false;
};

/// A double near the value of a constant, or NaN.
[[nodiscard]] double approximate(const language::Expr& constant);

/// Samples the expressions over the instance's one or two variables, on a window that holds
/// `focus` if that has a value for each. `budget` is in the units of kernel::cost_of. Gives nothing
/// if even a coarse grid would cost more. Throws what kernel::compile does, and arith::Timeout.
[[nodiscard]] std::optional<Samples> sample(const language::Instance& instance,
                                            std::span<const language::Expr> expressions,
                                            std::span<const double> focus, double budget);

}  // namespace lemmacert::reports

#pragma once

#include <cstddef>
#include <vector>

namespace lemmacert::kernel {

/// A function on a box, roughly: value + the sum of slopes[i] t_i, with each t_i in [-1, 1].
struct AffineApproximation {
  double value = 0;
  std::vector<double> slopes;
  /// For a constraint: whether it is `== 0` and not `>= 0`, so that its multiplier may be negative.
  bool is_equation = false;
};

/// Multipliers m that make the least value of objective - sum m[j] constraints[j] about as large as
/// it can be. They are guesses, and no bound rests on them.
[[nodiscard]] std::vector<double> choose_multipliers(
    AffineApproximation objective, const std::vector<AffineApproximation>& constraints);

}  // namespace lemmacert::kernel

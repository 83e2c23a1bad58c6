#include "kernel/cover/multipliers.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace lemmacert::kernel {
namespace {

constexpr int smooth_sweeps = 16;

double dot(const AffineApproximation& a, const AffineApproximation& b) {
  return std::inner_product(a.slopes.begin(), a.slopes.end(), b.slopes.begin(), 0.0);
}

/// The least value of rest - step * constraint.
double least_after(const AffineApproximation& rest, const AffineApproximation& constraint,
                   double step) {
  double least = rest.value - step * constraint.value;
  for (std::size_t i = 0; i < rest.slopes.size(); ++i)
    least -= std::abs(rest.slopes[i] - step * constraint.slopes[i]);
  return least;
}

/// That is concave in the step, with a corner wherever a slope vanishes.
double best_step(const AffineApproximation& rest, const AffineApproximation& constraint,
                 double least_step) {
  double best = 0;
  double most = least_after(rest, constraint, 0);
  for (std::size_t i = 0; i < rest.slopes.size(); ++i) {
    if (constraint.slopes[i] == 0) continue;
    const double step = std::max(rest.slopes[i] / constraint.slopes[i], least_step);
    const double least = least_after(rest, constraint, step);
    if (least > most) std::tie(best, most) = std::pair(step, least);
  }
  return best;
}

}  // namespace

// One multiplier at a time. With several, that gets stuck at corners unless it starts from least
// squares.
std::vector<double> choose_multipliers(AffineApproximation objective,
                                       const std::vector<AffineApproximation>& constraints) {
  std::vector<double> multipliers(constraints.size());
  const int first_exact = constraints.size() > 1 ? smooth_sweeps : 0;
  const int sweeps = constraints.size() > 1 ? smooth_sweeps + 2 : 1;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t j = 0; j < constraints.size(); ++j) {
      const AffineApproximation& constraint = constraints[j];
      const double least_step = constraint.is_equation ? -HUGE_VAL : -multipliers[j];
      const double step =
          sweep >= first_exact
              ? best_step(objective, constraint, least_step)
              : std::max(dot(objective, constraint) / dot(constraint, constraint), least_step);
      if (!std::isfinite(step)) continue;
      multipliers[j] += step;
      objective.value -= step * constraint.value;
      for (std::size_t i = 0; i < objective.slopes.size(); ++i)
        objective.slopes[i] -= step * constraint.slopes[i];
    }
  }
  return multipliers;
}

}  // namespace lemmacert::kernel

#pragma once

#include <optional>
#include <vector>

#include "arith/quadrature/gaussian/strip_bounds.h"

namespace lemmacert::arith::gaussian {

/// Bounds on |D_0| to |D_order| for the laws of a region and those of smaller deviation, down to 0.
///
/// Bound. Over the window, move r of the n derivatives from the density to g, by parts. Cauchy's
/// estimate gives |g^(i)| <= i! M / a^i, with M the size of g within a. Then by Cauchy-Schwarz,
///     |D_n| <= r! a^-r sqrt(E M^2) sqrt((n - r)!) sigma^-(n - r) + terms at the rims + tails.
/// The last two vanish to all orders with sigma, so E g is smooth up to sigma = 0.
template <class T>
class Bounds {
 public:
  /// Looks for a strip only if the region reaches a deviation of 0.
  [[nodiscard]] static std::optional<Bounds> of(const GaussianIntegrand& body,
                                                const Region<T>& region);

  /// For each n from `first` to `last`, [-b, b] with |D_n| <= b at variances not below `variance`.
  [[nodiscard]] std::vector<T> enclosures(int first, int last, const T& variance) const;
  /// Estimates of the same from n = 0 on, relative to the first.
  [[nodiscard]] std::vector<double> estimates(int last, double variance) const;
  [[nodiscard]] std::size_t bytes() const { return 4 * sizeof(T) * rests_.size(); }

 private:
  Bounds() = default;

  /// The best r, and the estimate that it gives.
  [[nodiscard]] std::pair<int, double> best_split(int n, const std::vector<double>& hermite) const;
  [[nodiscard]] static std::vector<double> hermite_estimates(int last, double variance);

  std::vector<T> cauchy_;  ///< r! a^-r sqrt(E M^2); only r = 0 if there is no strip.
  std::vector<double> cauchy_estimates_;
  std::vector<T> root_factorials_;
  std::vector<T> rests_;
};

}  // namespace lemmacert::arith::gaussian

#include "arith/quadrature/gaussian/bounds.h"

#include <algorithm>
#include <cmath>

namespace lemmacert::arith::gaussian {

template <class T>
std::optional<Bounds<T>> Bounds<T>::of(const GaussianIntegrand& body, const Region<T>& region) {
  const PrecisionScope scope(StripBounds<T>::precision(region));
  const std::optional<StripBounds<T>> survey = StripBounds<T>::of(body, region);
  if (!survey) return std::nullopt;
  using Strip = typename StripBounds<T>::Strip;
  std::optional<Strip> strip;
  if (!region.deviation.is_positive()) {
    strip = survey->best_strip(0x1p-12, 4, true, [&](const Strip& candidate) {
      return region.order / 2.0 * std::log2(candidate.height) -
             survey->mean(candidate).log2_magnitude();
    });
  }

  Bounds bounds;
  const auto smooth = [](const T& x) { return x.symmetric().with_regularity(Regularity::smooth); };
  bounds.cauchy_ = {smooth(survey->root_mean_square(survey->axis()))};
  bounds.root_factorials_ = {T(1)};
  bounds.rests_ = {smooth(survey->tails(0))};
  const T height = T::point(strip ? strip->height : 1), rims = strip ? survey->rims(*strip) : T(0);
  T cauchy = strip ? smooth(survey->root_mean_square(*strip)) : T(0);
  for (int n = 1; n <= region.order; ++n) {
    bounds.root_factorials_.push_back(bounds.root_factorials_.back() * sqrt(T(n)));
    // Each of at most n terms at the rims has n - 1 derivatives, on g or on the density.
    const T by_parts = n * rims * powi(n / height + survey->hermite_factor(n), n - 1);
    bounds.rests_.push_back(smooth(survey->tails(n) + by_parts));
    if (strip) bounds.cauchy_.push_back(cauchy *= n / height);
  }
  const double unit = bounds.cauchy_[0].is_zero() ? 0 : bounds.cauchy_[0].log2_magnitude();
  for (const T& bound : bounds.cauchy_) {
    bounds.cauchy_estimates_.push_back(std::exp2(bound.log2_magnitude() - unit));
  }
  return bounds;
}

template <class T>
std::vector<double> Bounds<T>::hermite_estimates(int last, double variance) {
  std::vector<double> hermite(last + 1, 1);
  for (int n = 1; n <= last; ++n) hermite[n] = hermite[n - 1] * std::sqrt(n / variance);
  return hermite;
}

template <class T>
std::pair<int, double> Bounds<T>::best_split(int n, const std::vector<double>& hermite) const {
  std::pair best(0, hermite[n]);
  for (int r = 1; r <= n && r < std::ssize(cauchy_); ++r) {
    const double estimate = cauchy_estimates_[r] * hermite[n - r];
    if (estimate <= best.second) best = {r, estimate};
  }
  return best;
}

template <class T>
std::vector<double> Bounds<T>::estimates(int last, double variance) const {
  const std::vector<double> hermite = hermite_estimates(last, variance);
  std::vector<double> result(last + 1);
  for (int n = 0; n <= last; ++n) result[n] = best_split(n, hermite).second;
  return result;
}

template <class T>
std::vector<T> Bounds<T>::enclosures(int first, int last, const T& variance) const {
  const std::vector<double> hermite = hermite_estimates(last, variance.lo());
  const T inverse = variance.is_positive() ? 1 / sqrt(variance) : T::unknown();
  std::vector<T> powers{T(1)}, result;
  for (int n = first; n <= last; ++n) {
    const int r = best_split(n, hermite).first;
    while (std::ssize(powers) <= n - r) powers.push_back(powers.back() * inverse);
    result.push_back(cauchy_[r] * root_factorials_[n - r] * powers[n - r] + rests_[n]);
  }
  return result;
}

template class Bounds<DoubleInterval>;
template class Bounds<ArbInterval>;

}  // namespace lemmacert::arith::gaussian

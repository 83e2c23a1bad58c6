#include "arith/quadrature/count_weights.h"

#include <algorithm>
#include <cmath>

#include "arith/interval/dot.h"

namespace lemmacert::arith {
namespace {

template <class T>
T number(long k) {
  return T::point(static_cast<double>(k));
}

/// Weights relative to that of the mode, where weight(k + 1) / weight(k) is up(k) / down(k).
template <class T, class Up, class Down>
std::vector<T> from_mode(long first, long mode, long last, Up up, Down down) {
  std::vector<T> weights(last - first + 1, T(1));
  for (long k = mode; k < last; ++k) weights[k + 1 - first] = weights[k - first] * up(k) / down(k);
  for (long k = mode; k-- > first;) weights[k - first] = weights[k + 1 - first] * down(k) / up(k);
  return weights;
}

template <class T>
std::vector<T> normalised(std::vector<T> weights, const T& rest) {
  const T scale = 1 / (sum(weights) + rest);
  for (T& weight : weights) weight *= scale;
  return weights;
}

/// Beyond each end the weights fall at least as fast as at their first step.
template <class T>
std::vector<T> poisson_at(const T& mean, long first, long last) {
  const long mode = std::clamp(static_cast<long>(mean.lo()), first, last);
  const std::vector<T> weights = from_mode<T>(
      first, mode, last, [&](long) { return mean; }, [](long k) { return number<T>(k + 1); });
  T rest = weights.back() * mean / (number<T>(last + 1) - mean);
  if (first > 0) rest += weights.front() * number<T>(first) / (mean - number<T>(first - 1));
  return normalised(weights, rest * T::between(0, 1));
}

template <class T>
std::vector<T> binomial_at(long n, const T& p) {
  const T q = 1 - p;
  const long mode = q.is_zero() ? n : std::min(n, static_cast<long>((p * number<T>(n)).lo()));
  return normalised(from_mode<T>(
                        0, mode, n, [&](long k) { return p * number<T>(n - k); },
                        [&](long k) { return q * number<T>(k + 1); }),
                    T(0));
}

/// In both laws the logarithm of the weight of k is concave in the mean, and peaks where that is k.
/// Its slope is (k - mean) / variance, so the peak is at most (mean - k)^2 / variance above its
/// value at the top mean. The weights of 0 and of `most` are monotone.
template <class T>
std::vector<T> over_means(std::vector<T> low, const std::vector<T>& high, long first, long most,
                          const T& mean, const T& top_variance) {
  for (std::size_t i = 0; i < low.size(); ++i) {
    const long k = first + static_cast<long>(i);
    low[i] = hull(low[i], high[i]);
    if (k == 0 || k == most || !mean.contains(number<T>(k))) continue;
    const T peak =
        top_variance.is_positive() ? high[i] * exp(sqr(mean - number<T>(k)) / top_variance) : T(1);
    low[i] = hull(low[i], upper(min(peak, T(1)))).with_regularity(Regularity::smooth);
  }
  return low;
}

}  // namespace

template <Enclosure T>
std::vector<T> poisson_weights(const T& mean, long first, long last) {
  if (mean.log2_width() < -30) return poisson_at(mean, first, last);
  const T top = upper(mean);
  return over_means(poisson_at(lower(mean), first, last), poisson_at(top, first, last), first, 0,
                    mean, top);
}

template <Enclosure T>
std::vector<T> binomial_weights(long n, const T& p) {
  if (p.is_point()) return binomial_at(n, p);
  const T top = upper(p), count = number<T>(n);
  const T mean = count * p;
  return over_means(binomial_at(n, lower(p)), binomial_at(n, top), 0, n, mean,
                    count * top * (1 - top));
}

template std::vector<DoubleInterval> poisson_weights(const DoubleInterval&, long, long);
template std::vector<ArbInterval> poisson_weights(const ArbInterval&, long, long);
template std::vector<DoubleInterval> binomial_weights(long, const DoubleInterval&);
template std::vector<ArbInterval> binomial_weights(long, const ArbInterval&);

}  // namespace lemmacert::arith

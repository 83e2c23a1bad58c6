#pragma once

#include <vector>

#include "arith/interval/arb_interval.h"

// The probabilities of the counting laws, for every value of a parameter in its interval.

namespace lemmacert::arith {

/// Of first, ..., last. Needs first <= mean <= last - 1, and mean >= 0.
template <Enclosure T>
[[nodiscard]] std::vector<T> poisson_weights(const T& mean, long first, long last);

/// Of 0, ..., n. Needs p in [0, 1].
template <Enclosure T>
[[nodiscard]] std::vector<T> binomial_weights(long n, const T& p);

/// Encloses the logarithm of the probability of k at some mean >= `mean`, which is positive.
template <Enclosure T>
[[nodiscard]] T poisson_log_weight(const T& mean, const T& k) {
  const T m = upper(max(mean, T::point(0x1p-200)));
  return k * log(m) - m - lgamma(k + 1);
}

}  // namespace lemmacert::arith

#pragma once

#include <cstddef>

#include "arith/interval/simd/constants.h"

// Truncated power series, each with a bound on its whole error that is worked out from its
// coefficients when compiling.

namespace lemmacert::arith::series {

/// For |z| and |w| up to the series' radius, its sum at w is within error + slope |w - z| of what
/// `sum_of` computes in doubles at z.
template <std::size_t terms>
struct Series {
  double coefficients[terms];
  double error;
  double slope;
};

/// Needs each coefficient within a relative u = 2^-52 (two roundings to nearest), and a remainder
/// of at most twice the first omitted term. That holds if each later term is at most half of the
/// one before, as in every convergent series below, and for Stirling's (DLMF 5.11(ii)).
///
/// Rounding. `sum_of` runs Horner's rule in z^2 on the even and on the odd terms. Term k meets at
/// most 3k/2 + 2 roundings, each by a relative u, and its coefficient has one more. So the error is
/// below the sum of (2k + 3) u |c_k| radius^k. The factor 1.01 covers terms in u^2, underflow, and
/// the roundings made here.
template <std::size_t terms, class Coefficient>
constexpr Series<terms> truncate(double radius, Coefficient coefficient) {
  const auto size = [&](int k) { return coefficient(k) < 0 ? -coefficient(k) : coefficient(k); };
  Series<terms> result{};
  double power = 1;
  for (int k = 0; k < static_cast<int>(terms); ++k) {
    result.coefficients[k] = coefficient(k);
    result.error += (2 * k + 3) * 0x1p-52 * size(k) * power;
    result.slope += 1.01 * k * size(k) * power / radius;
    power *= radius;
  }
  result.error = 1.01 * (result.error + 2 * size(terms) * power);
  return result;
}

/// Exact up to 22.
constexpr double factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int k) { return k % 2 == 0 ? 1 : -1; }

/// The Bernoulli number B_(2k+2), rounded to nearest.
constexpr double bernoulli(int k) {
  constexpr double numerators[] = {1, -1, 1, -1, 5, -691, 7, -3617, 43867};
  constexpr double denominators[] = {6, 30, 42, 30, 66, 2730, 6, 510, 798};
  return numerators[k] / denominators[k];
}

/// exp(r) = 1 + r + r^2 S(r).
inline constexpr auto exp = truncate<12>(0.35, [](int k) { return 1 / factorial(k + 2); });

/// 2 atanh(s) = 2s + s^3 S(s^2).
inline constexpr auto log = truncate<10>(0.03, [](int k) { return 2.0 / (2 * k + 3); });

/// sin(r) = r - r^3 S(r^2).
inline constexpr auto sin =
    truncate<8>(0.62, [](int k) { return alternating(k) / factorial(2 * k + 3); });

/// cos(r) = 1 - r^2 S(r^2).
inline constexpr auto cos =
    truncate<8>(0.62, [](int k) { return alternating(k) / factorial(2 * k + 2); });

/// atan(t) = t - t^3 S(t^2).
inline constexpr auto atan =
    truncate<12>(0.063, [](int k) { return alternating(k) / (2 * k + 3); });

/// erf(x) = (x - x^3 S(x^2)) 2 / sqrt(pi).
inline constexpr auto erf =
    truncate<15>(0.57, [](int k) { return alternating(k) / (factorial(k + 1) * (2 * k + 3)); });

/// The terms of erfcx_fit from this even degree up are small, and summed as a series of their own.
inline constexpr std::size_t erfcx_head = 8;
inline constexpr auto erfcx_tail =
    truncate<constants::erfcx_fit.size() - erfcx_head>(1, [](std::size_t k) {
      return erfcx_head + k < constants::erfcx_fit.size() ? constants::erfcx_fit[erfcx_head + k]
                                                          : 0;
    });

/// lgamma(2 + t) = (1 - euler) t + t^2 S(t) (DLMF 5.7.3).
inline constexpr auto lgamma = truncate<26>(
    0.5, [](int k) { return alternating(k) * constants::zeta_minus_one[k] / (k + 2); });

/// digamma(2 + t) = 1 - euler + t S(t).
inline constexpr auto digamma =
    truncate<28>(0.5, [](int k) { return alternating(k) * constants::zeta_minus_one[k]; });

/// Stirling's series are used from here up.
inline constexpr double stirling_start = 12;

/// lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + S(1/x^2) / x.
inline constexpr auto stirling_lgamma =
    truncate<7>(0.007, [](int k) { return bernoulli(k) / ((2 * k + 2) * (2 * k + 1)); });

/// digamma(x) = log(x) - 1/(2x) - S(1/x^2) / x^2.
inline constexpr auto stirling_digamma =
    truncate<7>(0.007, [](int k) { return bernoulli(k) / (2 * k + 2); });

}  // namespace lemmacert::arith::series

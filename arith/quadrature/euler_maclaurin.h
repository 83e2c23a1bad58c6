#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "arith/quadrature/integrate.h"

namespace lemmacert::arith {

/// Tails of series that converge too slowly to be cut off.
///
/// Bound. If f is smooth on [N, inf), and f and its derivative of order 2m are integrable, then
///     sum_{n >= N} f(n) = integral of f + f(N)/2 - sum_{k = 1..m} B_2k / (2k)! f^(2k-1)(N) + R,
/// where |R| <= |B_2m| / (2m)! times the integral of |f^(2m)|. This is partial integration against
/// the periodic Bernoulli polynomials, and |B_2m(x)| <= |B_2m| on [0, 1].
class EulerMaclaurin {
 public:
  explicit EulerMaclaurin(const IntegrandTape& body) : integrand_(body) {}

  /// For each output, the sum from the integer `start` >= 1 on, or unknown.
  template <Enclosure T>
  [[nodiscard]] std::vector<T> tails(const T& start, const std::vector<T>& parameters,
                                     Accuracy accuracy) const;

 private:
  /// `remainder` gives f itself, and then the integrand of the bound on R, for each output.
  struct Formula {
    Tape correction, remainder;
  };
  const Formula& formula(int m) const;

  Integrand integrand_;
  mutable std::mutex mutex_;
  mutable std::map<int, Formula> formulas_;
};

}  // namespace lemmacert::arith

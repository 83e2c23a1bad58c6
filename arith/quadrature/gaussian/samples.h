#pragma once

#include <memory>
#include <vector>

#include "arith/interval/arb_interval.h"

namespace lemmacert::arith::gaussian {

/// Finite values g_j at nodes x_j = j * step, for j from `first` on, laid out for quick sums.
///
/// `sums` encloses the trapezoid sums of D_0 to D_order: step times the sum of
/// g_j He_k(z_j) sigma^-(k + 1) pdf(z_j). It is for a thin law: the width of the mean in
/// deviations, and the relative width of the variance, should be far below 2^-20.
template <class T>
class Samples;

template <>
class Samples<DoubleInterval> {
 public:
  /// `step` has at most 20 significant bits. Sums up to `order` are prepared for reuse.
  Samples(const std::vector<DoubleInterval>& values, long first, double step, int order);
  [[nodiscard]] std::vector<DoubleInterval> sums(const DoubleInterval& mean,
                                                 const DoubleInterval& variance, int order) const;
  [[nodiscard]] std::size_t bytes() const { return 2 * sizeof(double) * centres_.size(); }

 private:
  std::vector<double> centres_, radii_;
  double start_, step_, largest_ = 0;
};

template <>
class Samples<ArbInterval> {
 public:
  Samples(const std::vector<ArbInterval>& values, long first, double step, int order);
  [[nodiscard]] std::vector<ArbInterval> sums(const ArbInterval& mean, const ArbInterval& variance,
                                              int order) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  long count_, first_;
  double step_;
  int order_;
  long precision_;
  std::shared_ptr<arb_struct> rows_;  ///< Row k holds g_j j^k.
};

}  // namespace lemmacert::arith::gaussian

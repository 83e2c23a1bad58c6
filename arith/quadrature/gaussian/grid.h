#pragma once

#include <optional>
#include <vector>

#include "arith/quadrature/gaussian/samples.h"
#include "arith/quadrature/gaussian/strip_bounds.h"

namespace lemmacert::arith::gaussian {

/// The trapezoid rule for D_0 to D_order, with nodes and error bounds that serve a whole region
/// of laws with positive deviations.
///
/// Bound. Let f be holomorphic on [A, B] x [-a, a], real on the axis, with A and B halfway
/// between nodes h apart. By residues, h times the sum of f over the nodes less the integral of f
/// from A to B is the integral around the rectangle of f against a kernel, which is at most
/// 1 / (exp(2 pi a / h) - 1) on the long sides and exp(-2 pi |y| / h) on the short ones. Off the
/// axis the density grows by exp(y^2 / (2 sigma^2)).
template <class T>
class Grid {
 public:
  /// Nothing if the body is not smooth, or is holomorphic on too thin a strip.
  [[nodiscard]] static std::optional<Grid> of(const GaussianIntegrand& body,
                                              const Region<T>& region);

  /// For a thin law, and parameters, in the region.
  [[nodiscard]] std::vector<T> run(const GaussianIntegrand& body, const T& mean, const T& variance,
                                   const std::vector<T>& parameters, int order) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  using Strip = typename StripBounds<T>::Strip;

  Grid() = default;

  bool lay_out(const StripBounds<T>& survey, double step);
  void bound_errors(const StripBounds<T>& survey, const Strip& strip, const Region<T>& region);
  [[nodiscard]] std::optional<Samples<T>> sample(const GaussianIntegrand& body,
                                                 const std::vector<T>& parameters, int order) const;

  T centre_;
  double step_ = 0;
  long first_ = 0, last_ = 0;  ///< The nodes are centre + j * step.
  int bits_ = 0;
  long precision_ = 0;
  std::vector<T> errors_;
  std::optional<Samples<T>> samples_;  ///< Kept for a body without parameters.
};

}  // namespace lemmacert::arith::gaussian

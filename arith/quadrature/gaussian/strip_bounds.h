#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "arith/quadrature/gaussian/integrand.h"

// Throughout this directory, D_k is the k-th derivative in m of E g(x) for x ~ normal(m, sd =
// sigma): the integral of g(x) He_k(z) sigma^-(k + 1) pdf(z), with z = (x - m) / sigma. Since
// He_k(z) is the mean of (z + iZ)^k over a standard normal Z, |He_k(z)| <= (|z| + sqrt(k))^k for
// complex z.

namespace lemmacert::arith::gaussian {

/// The laws and parameters that a table of nodes or bounds serves.
template <class T>
struct Region {
  T mean;
  T deviation;  ///< Finite, with a positive upper end.
  std::vector<T> parameters;
  int bits = 0;   ///< How far below the bulk the tails are cut off.
  int order = 0;  ///< The highest k of D_k.
};

/// Bounds on a body along the whole real line, where it is shown smooth, for every law of a region
/// and for those of smaller deviation. A window of cells holds nearly all the mass: the interval of
/// means, and on each side of it cells one deviation wide. The outermost two are the rims. The
/// tails begin where the rims do.
template <class T>
class StripBounds {
 public:
  /// Upper bounds, cell by cell, on |g(x + iy)| for |y| <= height.
  struct Strip {
    double height = 0;
    std::vector<T> sizes;
  };

  [[nodiscard]] static std::optional<StripBounds> of(const GaussianIntegrand& body,
                                                     const Region<T>& region);
  /// The precision that tells the cells apart, which is all that bounds need.
  [[nodiscard]] static long precision(const Region<T>& region);

  [[nodiscard]] const std::vector<T>& cells() const { return cells_; }
  [[nodiscard]] const Strip& axis() const { return axis_; }
  [[nodiscard]] bool is_in_rim(int direction, const T& x) const;
  /// An estimate of log2 E|g| for the law of the region that makes it least.
  [[nodiscard]] double log2_scale() const { return log2_scale_; }

  /// Bounds on E|g| and sqrt(E|g|^2) over the window, along a line of the strip.
  [[nodiscard]] T mean(const Strip& strip) const;
  [[nodiscard]] T root_mean_square(const Strip& strip) const;
  /// Bounds the sum of |g| times the density at one point of each rim.
  [[nodiscard]] T rims(const Strip& strip) const;
  /// Bounds (|z| + sqrt(k)) / sigma where the density of `rims` is taken: with that to a power of
  /// at most k, the product is greatest there, because z^2 >= 2k + 1.
  [[nodiscard]] T hermite_factor(int k) const;
  /// Bounds the absolute integral of D_k over the tails.
  [[nodiscard]] T tails(int k) const { return tail_ * powi(hermite_factor(k), k); }

  /// Searches heights in [least, most] for a strip where g is holomorphic, and whose score is high.
  /// A score falls as the sizes grow. If `widened`, cells also reach that far left and right.
  [[nodiscard]] std::optional<Strip> best_strip(
      double least, double most, bool widened,
      const std::function<double(const Strip&)>& score) const;

 private:
  StripBounds(const GaussianIntegrand& body, const Region<T>& region);

  [[nodiscard]] T edge(int direction, const T& deviations) const;
  [[nodiscard]] std::optional<std::vector<T>> sizes(const std::vector<T>& cells, double height,
                                                    const std::vector<double>& log2_harmless) const;
  [[nodiscard]] std::optional<std::vector<T>> window_sizes(const std::vector<T>& cells,
                                                           double height) const;
  [[nodiscard]] std::optional<T> tail(int direction, int reach) const;
  [[nodiscard]] std::optional<T> far_tail(int direction, const T& deviations, const T& drift) const;
  [[nodiscard]] std::optional<Strip> strip_of(double height, bool widened) const;
  void lay_out(int left, int right);
  void estimate_scale();

  const GaussianIntegrand* body_;
  Region<T> region_;
  T deviation_;               ///< The largest.
  int left_ = 0, right_ = 0;  ///< The deviations from the means to the rims.
  std::vector<T> cells_;      ///< From left to right.
  std::vector<T> masses_;     ///< Bounds on their probabilities.
  Strip axis_;
  T tail_;
  double log2_scale_ = 0;
};

}  // namespace lemmacert::arith::gaussian

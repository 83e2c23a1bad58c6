#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "arith/quadrature/tolerance.h"

namespace lemmacert::arith {

/// An end that is absent is infinite. With `open`, lo is exactly 0 and is not part of the range.
template <class T>
struct Limits {
  std::optional<T> lo, hi;
  bool open = false;
};

/// What is known of one output on one panel. The doubles are base-2 logarithms, for steering.
template <class T>
struct Estimate {
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  T plain;
  double error = infinity;  ///< Of `plain`, beyond what the parameters cause.
  double size = no_size;
  double noise = no_size;
  bool is_sample_undefined = false;  ///< It is not even shown to be defined and finite at a point.

  int radius = 0;  ///< Log2 of that of the ellipse on which `modulus` holds, or 0 if there is none.
  T modulus;
  double first_error = infinity;  ///< The width of the Gauss-Legendre bound at one node.

  /// The nodes that bring the error down to `allowed`.
  [[nodiscard]] double nodes_for(double allowed) const {
    if (radius == 0) return infinity;
    return first_error <= allowed ? 1 : 1 + (first_error - allowed) / (2 * radius);
  }

  /// Takes another ellipse if it is the first, or needs fewer nodes.
  void offer(int new_radius, const T& new_modulus, double new_error, double allowed) {
    const double nodes = 1 + std::max(new_error - allowed, 0.0) / (2 * new_radius);
    if (radius > 0 && !(nodes < nodes_for(allowed))) return;
    radius = new_radius;
    modulus = new_modulus;
    first_error = new_error;
  }
};

template <class T>
struct Panel {
  /// A tail has only the end `lo`, and runs from it away from 0.
  enum Kind { inner, open_end, tail };

  Kind kind = inner;
  T lo, hi;
  T share = 1;    ///< Less than certain where the limits may or may not cover the panel.
  int depth = 0;  ///< How often it was halved, or its singular end approached.
  bool is_final = false;
  bool has_ellipses = false;
  std::vector<Estimate<T>> estimates = {};

  [[nodiscard]] T length() const { return hi - lo; }
  [[nodiscard]] T middle() const { return (lo + hi) * T::point(0.5); }
  /// Smaller panels that cover it, or none if it cannot be split.
  [[nodiscard]] std::vector<Panel> split() const;
};

/// The panels to start from: none if the limits are surely in the wrong order, or out of reach.
template <Enclosure T>
[[nodiscard]] std::vector<Panel<T>> cover(const Limits<T>& limits);

}  // namespace lemmacert::arith

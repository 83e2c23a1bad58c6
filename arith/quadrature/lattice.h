#pragma once

#include <span>
#include <vector>

#include "arith/interval/arb_interval.h"

namespace lemmacert::arith {

/// A signed measure on the integers, with weights at first, first + 1, ...
template <Enclosure T>
struct Lattice {
  long first = 0;
  std::vector<T> weights;

  [[nodiscard]] long last() const { return first + static_cast<long>(weights.size()) - 1; }
};

/// Both have at least one weight, and all weights are smooth.
[[nodiscard]] Lattice<DoubleInterval> convolve(const Lattice<DoubleInterval>& a,
                                               const Lattice<DoubleInterval>& b);
[[nodiscard]] Lattice<ArbInterval> convolve(const Lattice<ArbInterval>& a,
                                            const Lattice<ArbInterval>& b);

/// Atoms moved onto the multiples of a step.
template <Enclosure T>
struct DiscretizedMeasure {
  Lattice<T> measure;
  /// Holds every atom and every multiple that was used.
  T support_hull;
  /// From round_down, it holds each atom less its multiple. From interpolate with order r, the two
  /// integrals of any g differ by at most this times the largest |g^(r)| / r! on `support_hull`.
  T error_bound;
};

/// Moves each atom to a multiple at or below it. The step is a power of 2.
template <Enclosure T>
[[nodiscard]] DiscretizedMeasure<T> round_down(std::span<const T> masses, std::span<const T> places,
                                               double step);

/// Shares each atom among the `order` multiples around it, keeping its moments below that order.
template <Enclosure T>
[[nodiscard]] DiscretizedMeasure<T> interpolate(std::span<const T> masses,
                                                std::span<const T> places, double step, int order);

}  // namespace lemmacert::arith

#pragma once

#include <optional>
#include <vector>

#include "arith/roots/intervals.h"

namespace lemmacert::arith::roots {

/// Enclosures of f(x, p) and of its derivatives in x, on a box and at its centre.
template <class T>
struct DerivativeEnclosures {
  T value, central_value;
  /// Each means nothing unless `has_slopes`, or for the last two `is_smooth`.
  std::vector<T> slopes, central_slopes, hessian;
  bool has_slopes = false, is_smooth = false;
};

/// A function to minimise over a closed bounded box.
struct Objective {
  Objective(Tape f, std::vector<Axis> axes);

  template <Enclosure T>
  [[nodiscard]] DerivativeEnclosures<T> survey(const std::vector<T>& box,
                                               const std::vector<T>& parameters,
                                               Accuracy accuracy) const;

  Tape f;
  std::vector<Axis> axes;
  Tape model;  ///< From the box, the parameters and the centre, what a DerivativeEnclosures needs.
};

template <class T>
struct Minimisers {
  T value;
  /// For each value of the parameters, this holds every point where the minimum is taken.
  std::vector<T> box;
};

/// Branch and bound, with a limit on its work that grows with the accuracy. Nothing unless f is
/// shown continuous on the whole box.
template <Enclosure T>
[[nodiscard]] std::optional<Minimisers<T>> minimise(const Objective& objective,
                                                    const std::vector<T>& parameters,
                                                    Accuracy accuracy);

}  // namespace lemmacert::arith::roots

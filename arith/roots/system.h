#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arith/roots/intervals.h"
#include "arith/roots/linear.h"

namespace lemmacert::arith::roots {

/// Equations F(x, p) = 0, as many as unknowns x, on a box. Every tape takes x, then p.
struct System {
  System(Tape equations, std::vector<Axis> axes);

  [[nodiscard]] std::size_t size() const { return axes.size(); }

  Tape equations;
  std::vector<Axis> axes;
  /// A function T such that, where both are defined, F(x, p) = 0 just if x = T(x, p).
  std::shared_ptr<const System> map;
  /// Whether F is known to be defined on the box less its open ends, for all p.
  bool is_total = false;

  Pattern pattern;                    ///< Of dF/dx.
  std::vector<int> colours;           ///< Those of the unknowns in any one equation differ.
  Tape in_unknowns;                   ///< F, then the entries of dF/dx.
  std::optional<Tape> in_parameters;  ///< F, then dF/dp by rows, if there are few parameters.
};

/// F and dF/dx on a box.
template <class T>
struct Linearisation {
  std::vector<T> values, entries;

  /// Whether F(x) - F(y) = A (x - y) for some A in the entries, for any two points of the box.
  [[nodiscard]] bool has_slopes() const {
    return least_regularity(values) >= Regularity::continuous &&
           least_regularity(entries) >= Regularity::defined;
  }
};

/// A system with intervals for its parameters. Both must outlive this.
template <class T>
struct Equations {
  /// F at a point or on a box, by the mean-value form in the parameters where they are wide.
  [[nodiscard]] std::vector<T> at(const std::vector<T>& point, Accuracy accuracy) const;
  [[nodiscard]] Linearisation<T> on(const std::vector<T>& box, Accuracy accuracy) const;
  /// Whether the slopes on the box are all regular matrices, so that F is one to one there.
  [[nodiscard]] bool is_regular(const Linearisation<T>& linear) const;

  const System& system;
  const std::vector<T>& parameters;
};

}  // namespace lemmacert::arith::roots

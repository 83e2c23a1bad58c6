#pragma once

#include <span>
#include <vector>

#include "arith/tape/jet.h"

namespace lemmacert::arith {

/// A function on a box as its Taylor polynomial at a point c of the box, with a remainder.
///
/// Bound. If f is smooth on the box then for each x in it and each order k >= 1, with d = x - c,
///     f(x) = sum over |a| < k of f_a(c) d^a  +  sum over |a| = k of f_a(t) d^a
/// for some t between c and x, where f_a are the Taylor coefficients. For k = 1 it is enough that f
/// is continuous with bounded slopes, and f_a(t) is then a mean of slopes.
struct TaylorModel {
  Jet at_centre;  ///< Of one order less than the other.
  Jet on_box;
};

/// Traces Taylor models of one order on one box.
class TaylorModels {
 public:
  /// The centre must lie in the box.
  TaylorModels(std::span<const Value> box, std::span<const Value> centre, int order);

  /// The models of a tape's outputs. Its inputs are the box's variables, then these parameters.
  [[nodiscard]] std::vector<TaylorModel> of(const Tape& tape,
                                            std::span<const Value> parameters) const;

  /// The enclosure of f from the formula of this order. The caller checks its condition.
  [[nodiscard]] Value range(const TaylorModel& f, int order) const;

  /// A coefficient of f on the box, with its own regularity. Where f is smooth, it is narrowed by
  /// the formula of the highest order for that derivative.
  [[nodiscard]] Value narrowed(const TaylorModel& f, std::size_t monomial) const;

 private:
  struct Algebra;

  [[nodiscard]] Value parabola(const TaylorModel& f, std::size_t linear, int order) const;
  /// What multiplies f_(a+b) in the formula for f_a.
  [[nodiscard]] Value weight(std::size_t a, std::size_t b) const;

  const JetShape& shape_;
  std::vector<TaylorModel> variables_;
  std::vector<Value> monomials_;  ///< Their ranges on the box less its centre.
  mutable std::vector<std::vector<Value>> weights_;
};

}  // namespace lemmacert::arith

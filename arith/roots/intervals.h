#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "arith/tape/tape.h"

// What the searches for zeros and minima share. Regularity plays no part in these.

namespace lemmacert::arith::roots {

/// The range of one unknown, with lo < hi. An infinite end is open.
struct Axis {
  double lo = 0, hi = 1;
  bool lo_open = false, hi_open = false;
};

/// From the lower end of a to the upper end of b.
inline DoubleInterval join(const DoubleInterval& a, const DoubleInterval& b) {
  return DoubleInterval::between(a.lo(), b.hi());
}
inline ArbInterval join(const ArbInterval& a, const ArbInterval& b) {
  return ArbInterval::from_ends(a.exact_lo(), b.exact_hi());
}

/// Whether all of a is less than all of b.
inline bool is_below(const DoubleInterval& a, const DoubleInterval& b) { return a.hi() < b.lo(); }
inline bool is_below(const ArbInterval& a, const ArbInterval& b) {
  return arf_cmp(a.exact_hi(), b.exact_lo()) < 0;
}

template <Enclosure T>
bool are_apart(const T& a, const T& b) {
  return is_below(a, b) || is_below(b, a);
}

template <Enclosure T>
bool are_apart(const std::vector<T>& a, const std::vector<T>& b) {
  return !std::ranges::equal(a, b, [](const T& x, const T& y) { return !are_apart(x, y); });
}

/// 1 or -1 if the whole interval has that sign, else 0.
template <Enclosure T>
int sign_of(const T& x) {
  return x.is_positive() ? 1 : x.is_negative() ? -1 : 0;
}

/// Narrows x to its common part with `bound`. False if there is none.
template <Enclosure T>
[[nodiscard]] bool narrow(T& x, const T& bound) {
  if (are_apart(x, bound)) return false;
  x = meet(x, bound);
  return true;
}

/// The middle, or a point ever farther out on a half-line.
template <Enclosure T>
T inner_point(const T& x) {
  if (x.is_finite() || (x.lo() < 0 && x.hi() > 0)) return x.midpoint();
  const double end = x.is_nonnegative() ? x.lo() : -x.hi();
  const double next = std::max(end, std::min(1 + end * (2 + end / 8), 1e300));
  return T::point(x.is_nonnegative() ? next : -next);
}

template <Enclosure T>
std::vector<T> inner_point(const std::vector<T>& box) {
  std::vector<T> point;
  point.reserve(box.size());
  for (const T& x : box) point.push_back(inner_point(x));
  return point;
}

template <Enclosure T>
std::vector<T> box_of(const std::vector<Axis>& axes) {
  std::vector<T> box;
  box.reserve(axes.size());
  for (const Axis& axis : axes) box.push_back(T::between(axis.lo, axis.hi));
  return box;
}

template <Enclosure T>
std::vector<T> hull_of(std::vector<T> a, const std::vector<T>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = hull(a[i], b[i]);
  return a;
}

template <Enclosure T>
bool is_interior(const T& x, const Axis& axis) {
  return x.is_finite() && (std::isinf(axis.lo) || is_below(T::point(axis.lo), x)) &&
         (std::isinf(axis.hi) || is_below(x, T::point(axis.hi)));
}

/// Whether one box lies in the interior of another.
template <Enclosure T>
bool is_inside(const std::vector<T>& inner, const std::vector<T>& outer) {
  return std::ranges::equal(inner, outer, [](const T& x, const T& around) {
    return is_below(lower(around), x) && is_below(x, upper(around));
  });
}

template <class Range>
Regularity least_regularity(const Range& values) {
  Regularity least = Regularity::smooth;
  for (const auto& value : values) least = std::min(least, value.regularity());
  return least;
}

template <class T>
std::vector<T> concatenated(std::vector<T> a, const std::vector<T>& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

template <Enclosure T>
double log2_width(const std::vector<T>& box) {
  double widest = -HUGE_VAL;
  for (const T& x : box) widest = std::max(widest, x.log2_width());
  return widest;
}

/// Integrals need few bits while the box is wide.
inline Accuracy accuracy_at(double log2_width, Accuracy full) {
  const double bits = 16 * std::ceil(std::max(20 - 2 * log2_width, 20.0) / 16) - 8;
  return {static_cast<int>(std::min<double>(bits, full.bits))};
}

/// Whether x is as narrow as was asked. An interval around 0 is taken to twice the bits.
template <Enclosure T>
bool is_accurate(const T& x, Accuracy accuracy) {
  return x.is_finite() &&
         x.log2_width() <= std::max<double>(x.log2_magnitude(), -accuracy.bits) - accuracy.bits - 1;
}

/// How many halvings of a box are of any use.
template <Enclosure T>
int most_halvings() {
  return 16 + (std::same_as<T, DoubleInterval> ? 53 : static_cast<int>(working_precision()));
}

}  // namespace lemmacert::arith::roots

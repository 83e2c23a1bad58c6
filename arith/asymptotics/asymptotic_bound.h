#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arith/asymptotics/terms.h"
#include "arith/tape/tape.h"

namespace lemmacert::arith {

/// How a quantity behaves on a half-line t >= start: at every t where it has a value, that lies
/// both in `range` and in the sum of `terms`. It has the usual arithmetic and functions.
template <class T>
struct AsymptoticBound {
  AsymptoticBound() = default;  ///< Says nothing.
  /// Anything that stays in an interval.
  AsymptoticBound(const T& value);
  AsymptoticBound(int value) : AsymptoticBound(T(value)) {}
  /// A sum of terms on a half-line.
  AsymptoticBound(std::shared_ptr<const HalfLine<T>> half_line, std::vector<Term<T>> sum,
                  Regularity regularity = Regularity::smooth);
  /// t itself, over the reals or the integers from the point start >= 1.
  static AsymptoticBound variable(const T& start, bool integer = false,
                                  Detail detail = Detail::fine);

  [[nodiscard]] bool is_defined() const { return range.is_defined(); }
  /// `terms`, or the range as a term if there is no line.
  [[nodiscard]] std::vector<Term<T>> as_terms() const;
  /// `range`, narrowed by the terms.
  [[nodiscard]] T tight_range() const;
  /// One term that encloses it.
  [[nodiscard]] Term<T> leading() const;
  /// Encloses, at each t, all the values that it takes from the start up to t.
  [[nodiscard]] AsymptoticBound bound_prefix() const;
  /// 1 or -1 if it is shown to be positive or negative all along, else 0.
  [[nodiscard]] int strict_sign() const;

  /// Its integral over the half-line, and its sum over the integers there, for an integer start.
  /// They are unknown unless the convergence is absolute.
  [[nodiscard]] T integral() const;
  [[nodiscard]] T sum() const;
  /// Encloses, at each t, its integral or sum over any part of what lies beyond t.
  [[nodiscard]] AsymptoticBound bound_tail() const;
  /// Whether the integral and the sum of its absolute value are both surely infinite.
  [[nodiscard]] bool diverges() const;

  static AsymptoticBound plus(const AsymptoticBound& a, const AsymptoticBound& b);
  static AsymptoticBound times(const AsymptoticBound& a, const AsymptoticBound& b);
  static AsymptoticBound of(Op op, const AsymptoticBound& a, const AsymptoticBound& b,
                            const AsymptoticBound& c, int n);

  friend AsymptoticBound apply(Op op, const AsymptoticBound& a, const AsymptoticBound& b,
                               const AsymptoticBound& c, int n) {
    return of(op, a, b, c, n);
  }
  friend AsymptoticBound operator+(const AsymptoticBound& a, const AsymptoticBound& b) {
    return plus(a, b);
  }
  friend AsymptoticBound operator*(const AsymptoticBound& a, const AsymptoticBound& b) {
    return times(a, b);
  }
  friend AsymptoticBound operator-(const AsymptoticBound& a) { return times(a, -1); }
  friend AsymptoticBound operator-(const AsymptoticBound& a, const AsymptoticBound& b) {
    return plus(a, -b);
  }
  friend AsymptoticBound operator/(const AsymptoticBound& a, const AsymptoticBound& b) {
    return of(Op::div, a, b, b, 0);
  }

  T range = T::unknown();                   ///< It carries the regularity.
  bool integer = false;                     ///< Whether all its values are integers.
  std::shared_ptr<const HalfLine<T>> line;  ///< Null if only the range is known.
  std::vector<Term<T>> terms;               ///< Highest order first.
};

/// The growth of the tape's outputs, given that of its inputs, all on one half-line.
template <Enclosure T>
[[nodiscard]] std::vector<AsymptoticBound<T>> derive_asymptotic_bounds(
    const Tape& tape, std::span<const AsymptoticBound<T>> inputs);

/// The same for f(x, parameters...).
template <Enclosure T>
[[nodiscard]] std::vector<AsymptoticBound<T>> derive_asymptotic_bounds(
    const Tape& f, const AsymptoticBound<T>& x, const std::vector<T>& parameters);

/// |f| <= scale * t^power * exp(linear * t + quadratic * t^2). Each member is a finite point.
template <class T>
struct Envelope {
  T scale, power, linear, quadratic;
  Regularity regularity = Regularity::unknown;  ///< Of f on the half-line; at least `defined`.
};

template <Enclosure T>
[[nodiscard]] std::optional<Envelope<T>> envelope(const AsymptoticBound<T>& f);

/// For each output of f(x, parameters...), an envelope that holds at x = direction * t for all
/// t >= start and all parameters in their intervals, if one is found. Needs start >= 1.
template <Enclosure T>
[[nodiscard]] std::vector<std::optional<Envelope<T>>> envelopes(const Tape& f,
                                                                const std::vector<T>& parameters,
                                                                int direction, const T& start);

}  // namespace lemmacert::arith

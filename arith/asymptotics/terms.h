#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "arith/interval/arb_interval.h"

namespace lemmacert::arith {

/// The scales that logarithms are measured in, slowest first, with L = 1 + log t. For t >= 1 each
/// is nonnegative and increasing, and so is the ratio of its derivative to that of the one before.
struct Scale {
  enum : std::size_t { log_l, log_t, t, t_l, t_squared, count };
};

/// coefficient * exp(sum of exponents[j] * scale j), that is, c L^q t^p exp(a t + g t L + b t^2).
/// The numbers that its intervals stand for may change with t, so two terms with the same wide
/// exponents need not cancel.
template <class T>
struct Term {
  T coefficient;
  std::array<T, Scale::count> exponents{};

  /// coefficient * t^power * L^log_power.
  static Term monomial(const T& coefficient, const T& power, const T& log_power = T(0));
  [[nodiscard]] bool is_flat() const;
  [[nodiscard]] bool is_exponential() const;
  [[nodiscard]] bool has_exact_exponents() const;
  /// Whether its exponents are exactly those of `other`.
  [[nodiscard]] bool is_like(const Term& other) const;
  /// Whether its largest exponents give a higher order of growth than those of `other`.
  [[nodiscard]] bool outgrows(const Term& other) const;
  [[nodiscard]] Term times(const Term& other) const;
  /// The same term over the exponential factor of `other`.
  [[nodiscard]] Term relative_to(const Term& other) const;
};

/// Whether a sum keeps as many terms as Stirling's formula has, or only one, which is much quicker.
enum class Detail { fine, rough };

/// The half-line t >= start, and what terms do on it. Needs a point start >= 1.
template <class T>
class HalfLine {
 public:
  explicit HalfLine(const T& start, Detail detail = Detail::fine);

  [[nodiscard]] const T& start() const { return scales_[Scale::t]; }
  /// L at the start.
  [[nodiscard]] const T& log_start() const { return steepening_[Scale::log_l]; }

  [[nodiscard]] T at_start(const Term<T>& term) const;
  [[nodiscard]] T range(const Term<T>& term) const;
  /// One term that encloses the sum of these, of which the first is of the highest order.
  [[nodiscard]] Term<T> collapse(std::span<const Term<T>> terms) const;
  /// A quantity of the sign of `inner`, no nearer to 0 than it and no farther than `outer`.
  [[nodiscard]] static Term<T> between(const Term<T>& inner, const Term<T>& outer);
  /// The same sum as a few terms, highest order first.
  [[nodiscard]] std::vector<Term<T>> collect(std::vector<Term<T>> terms) const;
  /// If it is positive, the term's size falls at least as fast as t^-(1 + this).
  [[nodiscard]] T decay(const Term<T>& term) const;
  /// The integral over the half-line. It is finite only if the convergence is absolute.
  [[nodiscard]] T integral(const Term<T>& term) const;

 private:
  [[nodiscard]] T slope(const Term<T>& term, std::size_t scale, int sign) const;

  std::size_t max_terms_;
  std::array<T, Scale::count> scales_;
  /// The least ratio of the derivative of the next scale to that of this one.
  std::array<T, Scale::count - 1> steepening_;
};

}  // namespace lemmacert::arith

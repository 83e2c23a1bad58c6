#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::language {

/// A signed measure with finitely many atoms. Points may coincide, and weights may be 0.
struct Measure {
  std::vector<Expr> points, weights;
  /// It has no value unless this is true.
  Expr valid = truth(true);
  /// Whether no weight is negative anywhere in the claim's domain.
  bool is_positive = false;

  [[nodiscard]] Expr mass() const { return add(weights); }
  /// Weights of the same measure in which atoms at one point do not cancel: a weight is 0 only
  /// where its atom can be left out, and negative only where the measure is.
  [[nodiscard]] std::vector<Expr> net_weights() const;
  /// As claim-language text, such as "1/2*dirac(0) + 1/2*dirac(1)".
  [[nodiscard]] std::string to_text() const;
};

[[nodiscard]] Measure dirac(const Expr& point);
[[nodiscard]] Measure operator+(Measure a, const Measure& b);
[[nodiscard]] Measure operator*(const Expr& factor, Measure measure);

/// The integral of a function with these values at the points. It need not have a value where the
/// measure has no mass.
[[nodiscard]] Expr integrate(const Measure& measure, const std::vector<Expr>& values);
/// The measure with that function as its density.
[[nodiscard]] Measure reweight(Measure measure, const std::vector<Expr>& values);
/// The image of the measure under that function.
[[nodiscard]] Measure pushforward(Measure measure, const std::vector<Expr>& values);

/// The largest |a(A) - b(A)| over sets A.
[[nodiscard]] Expr total_variation(const Measure& a, const Measure& b);
/// The least cost |x - y| of moving a to b. It has no value unless both are nonnegative and have
/// the same mass.
[[nodiscard]] Expr wasserstein(const Measure& a, const Measure& b);

/// A `for` variable that ranges over measures. It stands for scalar variables: the number of its
/// atoms, which must be pinned, and their points and weights.
struct MeasureVariable {
  std::string name;
  /// If so, the last weight is no variable, but what the others leave of 1.
  bool is_probability = false;
  Measure value;

  [[nodiscard]] std::string count_name() const { return name + ".atoms"; }
  [[nodiscard]] std::string point_name(std::size_t i) const;
  [[nodiscard]] std::string weight_name(std::size_t i) const;
  /// Whether that scalar variable is one of those it stands for.
  [[nodiscard]] bool owns(std::string_view scalar) const { return scalar.starts_with(name + '.'); }
  /// Replaces its pins by those that give it `value`.
  void pin(std::map<std::string, Expr>& pins) const;
};

/// The most atoms to which a measure can be pinned.
constexpr long max_atoms = 64;

}  // namespace lemmacert::language

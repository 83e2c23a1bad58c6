#pragma once

#include <optional>
#include <vector>

#include "kernel/goal.h"

// Reading the bodies of `root` and `exists` as equations.

namespace lemmacert::kernel {

/// A condition that is true just where each expression is 0 and `rest` is true.
struct Constraints {
  explicit Constraints(const Expr& guarded);

  std::vector<Expr> zeros;
  Expr rest;
};

/// That each of these is 0.
[[nodiscard]] Expr all_zero(const std::vector<Expr>& equations);

/// That the root's equations have exactly one solution in its ranges.
[[nodiscard]] Expr has_one_zero(const Expr& root);

/// The distinct factors of the numerator of a lowered f.
struct Numerator {
  explicit Numerator(const Expr& f);

  /// It is defined wherever f is, and there has the same zeros.
  Expr product;
  /// Whether a power or an abs was taken off a factor, so that a zero may now be simple.
  bool has_reduced_multiplicity = false;
};

/// A function T of the unknowns such that, where both are defined, the equations hold just if
/// x = T(x). Each equation must be affine, with a slope free of the unknowns, in one of its own.
[[nodiscard]] std::optional<std::vector<Expr>> as_fixed_point(const std::vector<Expr>& equations,
                                                              const std::vector<Expr>& unknowns);

}  // namespace lemmacert::kernel

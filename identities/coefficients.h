#pragma once

#include <optional>
#include <vector>

#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// The coefficients of e as a polynomial in the symbol x, lowest first, if it is written as one of
/// at most that degree. They are defined wherever e is.
[[nodiscard]] std::optional<std::vector<Expr>> polynomial_in(const Expr& e, const Expr& x,
                                                             int max_degree);

/// slope * x + rest, with both free of x. They are both defined just where the whole is.
struct Affine {
  Expr slope;
  Expr rest;

  /// If e is written in that form.
  static std::optional<Affine> of(const Expr& e, const Expr& x);
  /// The same, if e also mentions x.
  static std::optional<Affine> moving(const Expr& e, const Expr& x) {
    return e.depends_on(x) ? of(e, x) : std::nullopt;
  }
};

}  // namespace lemmacert::identities

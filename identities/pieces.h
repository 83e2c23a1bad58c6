#pragma once

#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::identities {

using language::Expr;

/// A part of a real range, with a formula that holds on it. If `may_be_empty`, its ends may be in
/// the wrong order, and then it has no points.
struct Piece {
  language::Range range;
  Expr body;
  bool may_be_empty = false;
};

struct Pieces {
  std::vector<Piece> pieces;
  /// The condition that the cuts are defined, and that f is defined at those inside the range.
  Expr cuts_defined;
};

/// Cuts a real range at the kinks and jumps of f whose place is found from an equation affine in x,
/// as in abs(x - a) or x > a. Where `cuts_defined` holds, the pieces and the cuts make up the
/// range, and each piece's body has the domain and the values of f on it.
[[nodiscard]] Pieces split_at_kinks(const Expr& f, const Expr& x, const language::Range& range);

/// Whether something in f reaches an edge of its domain, or a kink, exactly at x = point.
/// This only chooses a method: it may err either way.
[[nodiscard]] bool looks_singular_at(const Expr& f, const Expr& x, const Expr& point);

/// f, with the same domain and values, in which polynomials that vanish at x = 0 are factored. In
/// sqrt(a^2 - (a - x)^2), say, intervals would not see the squares cancel.
[[nodiscard]] Expr with_zeros_exposed(const Expr& f, const Expr& x);

}  // namespace lemmacert::identities

#pragma once

#include "language/expr/expr.h"

namespace lemmacert::identities {

using language::Expr;

/// A measure on the line, as that of x = shift + scale * z, where z has a weight.
struct Density {
  /// The condition that the range or law makes sense. The rest speaks of where it holds.
  Expr valid;
  /// Of x, and of z too wherever `point_mass` can hold.
  language::Range support;
  /// Of z, written in the symbol x.
  Expr weight;
  Expr shift = 0;
  /// Positive, except that it is 0 where the condition `point_mass` holds.
  Expr scale = 1;
  Expr point_mass = language::truth(false);
};

/// For a real range, or a normal, uniform or exponential law.
[[nodiscard]] Density density_of(const Expr& domain, const Expr& x);

/// The product f, with its exponential factors that depend on x merged into one. Their exponents
/// then cancel exactly, and no factor overflows where the product does not.
[[nodiscard]] Expr merge_exponentials(const Expr& f, const Expr& x);

/// k, if the product f has a factor exp(c - k x); else null.
[[nodiscard]] Expr decay_rate(const Expr& f, const Expr& x);

/// f with each logarithm of a sum of exponential terms, as in a log-likelihood, written by
///     log(e^u + e^v) = (u + v)/2 + log(2) + log(cosh((u - v)/2)).
/// Its derivatives then hold no quotient of huge terms. Where the result is defined, f is too and
/// has the same value.
[[nodiscard]] Expr with_logs_of_terms(const Expr& f);

}  // namespace lemmacert::identities

#pragma once

#include <vector>

#include "identities/series/monomial.h"

namespace lemmacert::identities::series {

struct Term {
  Monomial monomial;
  /// Free of u. That of a remainder may hold slack.
  Expr coefficient;
  bool is_remainder = false;
};

/// A function of u as a sum of terms, the largest first. Only the last may be a remainder, and no
/// terms at all is 0. `compare` is not complete, so a monomial may occur more than once.
using Model = std::vector<Term>;

[[nodiscard]] Model constant(const Expr& value);
/// A bounded function, of which only this expression in slack is known.
[[nodiscard]] Model bounded(const Expr& value);

/// The model of a sum of terms in any order.
[[nodiscard]] Model collected(Context& context, std::vector<Term> terms);
[[nodiscard]] Model sum(Context& context, Model a, const Model& b);
[[nodiscard]] Model scaled(Context& context, Model a, const Expr& factor,
                           const Monomial& monomial = {});
[[nodiscard]] Model product(Context& context, const Model& a, const Model& b);
/// c[0] + c[1] x + ... + c[n - 1] x^(n - 1) + remainder x^n.
[[nodiscard]] Model polynomial(Context& context, const std::vector<Expr>& c, const Expr& remainder,
                               const Model& x);

/// The same function, without leading terms that are shown to be 0.
[[nodiscard]] Model trimmed(Context& context, Model a);
/// A model other than 0 over its first monomial, as an expression in slack.
[[nodiscard]] Expr bracket_of(Context& context, const Model& a);
/// The value of a bounded model, as an expression in slack.
[[nodiscard]] Expr range_of(Context& context, const Model& a);

/// A model as a sum of three.
struct Parts {
  Model large;
  Expr constant = 0;
  /// Terms that tend to 0, or a bounded remainder.
  Model small;
};
[[nodiscard]] Parts parts_of(Context& context, const Model& a);

}  // namespace lemmacert::identities::series

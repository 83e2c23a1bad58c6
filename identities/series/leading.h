#pragma once

#include <optional>
#include <vector>

#include "identities/algebra.h"
#include "language/expr/expr.h"

namespace lemmacert::identities {

/// f = scale * bracket, near u = 0.
struct LeadingTerm {
  /// A positive function of u: the dominant monomial.
  language::Expr scale;
  /// Free of u: the first coefficient not shown to be 0, plus terms that vanish with the width.
  language::Expr bracket;
  /// Fresh symbols of the bracket, each of which ranges over [0, 1].
  std::vector<language::Expr> slack;
};

/// The behaviour of the lowered expression f as the symbol u goes to 0 from above.
///
/// Take a point of the domain of the other symbols at which the bracket is defined for all values
/// of the slack, and at which f is defined for 0 < u <= width. Then for each such u there are
/// values of the slack with f = scale * bracket. If f is defined for only some such u, as a sum
/// is only where its ends are integers, the same holds for those.
///
/// `order` is the number of terms kept beyond the leading one. There is no result if f is outside
/// the method, or vanishes to every order tried.
[[nodiscard]] std::optional<LeadingTerm> leading_behaviour(const language::Expr& f,
                                                           const language::Expr& u,
                                                           const language::Rational& width,
                                                           int order, const AssumptionQuery& facts);

/// The finite limit of f as u goes to 0 from above, at each point of the domain of the other
/// symbols where the result is defined and f is defined for all small u > 0.
[[nodiscard]] std::optional<language::Expr> limit(const language::Expr& f, const language::Expr& u,
                                                  const AssumptionQuery& facts);

}  // namespace lemmacert::identities

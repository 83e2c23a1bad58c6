#pragma once

#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::identities {

/// Something to show at every point where all guards are true.
struct Obligation {
  std::vector<language::Expr> guards;
  /// A comparison such as 0 < u for log(u), or defined(binder) for a binder whose convergence its
  /// form does not settle.
  language::Expr condition;
};

/// Obligations that together make the lowered expression e defined, inner ones first. The guards
/// and compared expressions of each are defined wherever the earlier ones hold and its earlier
/// guards are true.
[[nodiscard]] std::vector<Obligation> obligations(const language::Expr& e);

/// Obligations that hold wherever e is defined. Those above need not: the body of a sum may be
/// undefined where its range is empty.
[[nodiscard]] std::vector<Obligation> necessary_obligations(const language::Expr& e);

/// Whether the condition, if it is true with u for each nearby(u), is true for all values near u.
[[nodiscard]] bool extends_to_neighbourhood(const language::Expr& condition);

/// The obligation as one condition: a guard is false, or else its own condition is true.
[[nodiscard]] language::Expr as_condition(const Obligation& obligation);

}  // namespace lemmacert::identities

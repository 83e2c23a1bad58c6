#pragma once

#include <optional>
#include <vector>

#include "identities/calculus/closed_form.h"

namespace lemmacert::identities {

/// scale * (rest + the sum of coefficient * binder), for sums, integrals and expectations.
struct Combination {
  struct Term {
    Expr coefficient;
    Expr binder;
  };
  Expr scale = 1;
  Expr rest = 0;
  std::vector<Term> terms;

  /// Equal to e wherever that is defined, if its normal form is linear in those binders.
  static std::optional<Combination> of(const Expr& e, const AssumptionContext& knowledge);

  /// The terms with one range or law, each as one binder. What converges term by term converges
  /// when added up.
  [[nodiscard]] std::vector<LinearBinder> merged(const AssumptionContext& knowledge) const;
};

/// Whether two ranges or laws are shown to be the same.
[[nodiscard]] bool same_domain(const Expr& a, const Expr& b, const AssumptionContext& knowledge);

}  // namespace lemmacert::identities

#pragma once

#include "identities/calculus/closed_form.h"
#include "identities/zero.h"

// Ways to write a sum, integral or expectation through others. Each result is defined and equal to
// its input at every point of the domain where that is defined. Where a way does not apply, it
// gives the input back.

namespace lemmacert::identities {

class Transforms {
 public:
  explicit Transforms(const AssumptionContext& knowledge) : knowledge_(knowledge) {}

  /// A normal or Poisson mean, with no factor z left in its body: integration by parts, and shifts.
  [[nodiscard]] LinearBinder by_parts(const LinearBinder& s) const;
  /// A normal mean over normal(0, 1), an integral over (0, 1) or (0, inf), a sum from 0.
  [[nodiscard]] LinearBinder standardised(const LinearBinder& s) const;
  /// A normal mean over the linear function of its draw that its body is a function of. Nested
  /// normal or Poisson means of a function of one sum become one.
  [[nodiscard]] LinearBinder in_own_variable(const LinearBinder& s);
  /// Two nested means in the other order.
  [[nodiscard]] LinearBinder exchanged(const LinearBinder& s) const;
  /// Sums, and integrals over open ranges that do not reach down to -inf, cut at their kinks.
  [[nodiscard]] Expr as_integrals(const LinearBinder& s);

  /// An expression that one of the above needed to be nonzero, and could not show to be.
  [[nodiscard]] const Expr& may_vanish() const { return may_vanish_; }

 private:
  bool is_nonzero(const Expr& e);
  Expr cut_at_kinks(const LinearBinder& integral, int cuts_left);

  const AssumptionContext& knowledge_;
  Expr may_vanish_;
};

/// The body averaged with its mirror image, if the law or range is symmetric; else null.
[[nodiscard]] Expr even_part(const LinearBinder& s);

}  // namespace lemmacert::identities

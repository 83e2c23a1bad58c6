#pragma once

#include <optional>
#include <vector>

#include "kernel/goal.h"

namespace lemmacert::kernel {

/// A way down from an expression with no free symbols to a part of it. If all `conditions` hold,
/// the expression has no value unless that part has one somewhere in `scope`. The expressions here
/// are as the user wrote them, not lowered.
class SubexpressionPath {
 public:
  explicit SubexpressionPath(Expr whole) : part_(std::move(whole)) {}

  [[nodiscard]] const Expr& part() const { return part_; }
  [[nodiscard]] const Goal& scope() const { return scope_; }
  [[nodiscard]] const std::vector<Goal>& conditions() const { return conditions_; }

  /// Goes to an operand; of a binder, to one of its domains. Throws Rejected.
  [[nodiscard]] SubexpressionPath to_operand(std::size_t index) const;
  /// Goes to the body of a binder, with its variable in [from, to]. The two may be the same. A
  /// single point is not enough under a law with a density. Throws Rejected.
  [[nodiscard]] SubexpressionPath to_body(const Expr& from, const Expr& to) const;

  /// Starts a path in the function of which the part is a derivative, at every offset from its
  /// point between 0, excluded, and `step`. If it is undefined on both sides, so is the part.
  /// Throws Rejected.
  [[nodiscard]] SubexpressionPath to_side(const Rational& step) const;

  /// Goals under which the part, `psd` of a kernel k, is undefined because k(a, b) != k(b, a).
  /// Throws Rejected.
  [[nodiscard]] std::vector<Goal> require_asymmetry(const Expr& a, const Expr& b) const;
  /// A condition under which the part has no value, whatever its operands are.
  [[nodiscard]] std::optional<Expr> violation() const;
  /// Goals under which the part, a derivative, does not exist: within `width` on the two sides of
  /// its point, the function is two others whose derivatives of this order differ there. Throws
  /// Rejected.
  [[nodiscard]] std::vector<Goal> kink(int order, const Rational& width) const;

  /// Likewise: the difference quotient over steps between 0 and `step` grows without bound as they
  /// shrink.
  [[nodiscard]] std::vector<Goal> steepness(const Rational& step) const;

 private:
  void need(const Expr& condition);

  Expr part_;
  Goal scope_;
  std::vector<Goal> conditions_;
};

}  // namespace lemmacert::kernel

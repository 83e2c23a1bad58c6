#pragma once

#include <array>
#include <optional>

#include "identities/algebra.h"
#include "kernel/cover/box.h"
#include "kernel/goal.h"

namespace lemmacert::kernel {

/// What a goal's ranges and assumptions show with no search. Each answer speaks of the points of
/// the domain where the expression is defined, and false means "not shown".
class SignProver {
 public:
  /// The goal must outlive this.
  explicit SignProver(const Goal& goal) : goal_(goal) {}
  explicit SignProver(Goal&&) = delete;

  [[nodiscard]] bool holds(const Expr& condition);
  [[nodiscard]] bool is_above_zero(const Expr& e, bool strictly);
  [[nodiscard]] bool is_nonzero(const Expr& e);
  /// Whether e has a value at every point of the domain.
  [[nodiscard]] bool is_defined(const Expr& e);
  [[nodiscard]] bool is_domain_empty();

  /// For the exact algebra. This must outlive the result.
  [[nodiscard]] identities::AssumptionQuery for_algebra();

 private:
  [[nodiscard]] bool is_integer(const Expr& e) const;
  bool by_form(const Expr& e, bool strictly);
  bool by_factors(const Expr& e, bool strictly);
  bool by_assumptions(const Expr& e, bool strictly);
  bool by_ends(const Expr& e, bool strictly);
  bool by_ends_of(const Variable& variable, const Expr& e, bool strictly);
  arith::DoubleInterval enclose(const Expr& e);

  const Goal& goal_;
  std::optional<std::optional<Box>> box_;
  std::array<language::ExprMap<bool>, 2> signs_;
  language::ExprMap<arith::DoubleInterval> enclosures_;
};

}  // namespace lemmacert::kernel

#pragma once

#include <vector>

#include "kernel/rules/rule.h"

// What the rules on roots, extrema and `exists` share with their tactics.

namespace lemmacert::kernel::rules {

/// A binder over real ranges, taken apart within a goal.
struct Scope {
  /// Throws Rejected unless the binder is in the goal's variables.
  Scope(const Goal& outer, const Expr& closed);

  /// The goal's domain, extended by the binder's variables, with this statement.
  [[nodiscard]] Goal inside(const Expr& statement) const;
  /// e with these values for the binder's variables.
  [[nodiscard]] Expr at(const Expr& e, const std::vector<Expr>& point) const;
  /// Reads a value for each variable, and adds the goals that they lie in the ranges.
  [[nodiscard]] std::vector<Expr> read_point(Arguments& arguments, Goals& goals) const;
  /// Whether its form shows e continuous in the binder's variables, where it is defined.
  [[nodiscard]] bool is_continuous(const Expr& e) const;
  /// Adds goals that make e defined and continuous in the variables throughout their ranges. If its
  /// form does not show that, it needs one variable and a derivative.
  void need_continuous(const Expr& e, Goals& goals) const;
  [[nodiscard]] const Expr& body() const { return binder.bodies[0]; }
  [[nodiscard]] Range range(std::size_t i) const { return Range::of(binder.domains[i]); }
  [[nodiscard]] std::size_t size() const { return binder.variables.size(); }

  Goal outer;
  /// Its variables have names that a certificate can use and that the goal does not.
  language::Binder binder;
};

/// The extrema, and the roots of one equation, that stand in e outside all binders, in a fixed
/// order.
[[nodiscard]] std::vector<Expr> located_values(const Expr& e);

/// e with one of those replaced.
[[nodiscard]] Expr replaced(const Expr& e, const Expr& part, const Expr& value);

}  // namespace lemmacert::kernel::rules

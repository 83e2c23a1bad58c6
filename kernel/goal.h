#pragma once

#include <optional>
#include <vector>

#include "language/expr/expr.h"
#include "language/instance.h"

namespace lemmacert::kernel {

using language::Expr;
using language::Kind;
using language::Op;
using language::Range;
using language::Rational;

struct Variable {
  Expr symbol;
  Range range;  ///< Its ends may use earlier variables.
};

/// Something to prove: that the statement is defined and true at every point of the domain.
/// The domain holds the points at which each variable is in its range, each slack symbol is in
/// [0, 1], and each assumption is defined and true. All expressions are lowered.
struct Goal {
  std::vector<Variable> variables;
  /// Unknowns of remainder terms, which no rule splits or differentiates in.
  std::vector<Expr> slack;
  std::vector<Expr> assumptions;
  Expr statement = language::truth(true);
  /// Whether other goals of the proof show the statement defined on the domain.
  bool is_defined = false;
  /// The claim's own variables in terms of these, to place a point for the user. No proof rests on
  /// it.
  std::vector<Expr> origin{};

  /// The same domain with another statement, not known to be defined.
  [[nodiscard]] Goal with(const Expr& other) const;
  /// The same, for a statement that is defined wherever this one is.
  [[nodiscard]] Goal rewritten(const Expr& other) const;
  /// Throws Rejected if the symbol is not a variable.
  [[nodiscard]] std::size_t position(const Expr& symbol) const;
  [[nodiscard]] const Range& range(const Expr& symbol) const {
    return variables[position(symbol)].range;
  }
  /// The same goal with another range for a variable.
  [[nodiscard]] Goal replace_range(const Expr& symbol, const Range& range) const;
  /// Whether e has no free symbol but the variables.
  [[nodiscard]] bool is_in_scope(const Expr& e) const;
  /// The variables, then the slack.
  [[nodiscard]] std::vector<Expr> symbols() const;
  /// Replaces symbols in the ranges, the assumptions and the statement.
  [[nodiscard]] Goal substituted(const language::ExprMap<Expr>& values) const;
  /// Takes a variable out, and puts the value in its place.
  [[nodiscard]] Goal at(const Expr& symbol, const Expr& value) const;
  /// The variables before this one, with the assumptions on them alone.
  [[nodiscard]] Goal before(const Expr& symbol) const;
  /// Whether an assumption or another variable's range depends on the symbol.
  [[nodiscard]] bool constrains(const Expr& symbol) const;

  void assume(const Expr& condition);
  /// Appends a variable, under the first of stem, stem1, stem2... that is not taken.
  Expr add_variable(const std::string& stem, const Range& range);
};

/// An equivalent condition in which `not` stands only before what is not `and` or `or`.
[[nodiscard]] Expr push_negations(const Expr& condition);

/// A condition that is true at the same points, though it may be false where this one is undefined:
/// provided(defined(b), a and b), as arrays are compared, becomes `a and b`.
[[nodiscard]] Expr drop_implied_guards(const Expr& condition);

/// A comparison as `0 < gap`, `0 <= gap` or `0 == gap`.
struct Comparison {
  Kind kind;
  Expr gap;

  static std::optional<Comparison> of(const Expr& condition);
  [[nodiscard]] bool is_strict() const { return kind == Kind::less; }
  /// The same comparison of another gap.
  [[nodiscard]] Expr with(const Expr& other) const;
};

/// 0 < e or 0 <= e.
[[nodiscard]] Expr above_zero(const Expr& e, bool strictly);

/// Goals that together make the instance true: its ranges and assumptions are defined, and its
/// `show`s hold.
[[nodiscard]] std::vector<Goal> goals_of(const language::Instance& instance);

/// The instance's domain, with the statement `false`.
[[nodiscard]] Goal domain_of(const language::Instance& instance);

}  // namespace lemmacert::kernel

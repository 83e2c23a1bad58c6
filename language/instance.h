#pragma once

#include <map>
#include <string>
#include <vector>

#include "language/claim.h"
#include "language/expr/expr.h"
#include "language/measure.h"

namespace lemmacert::language {

/// Values for some of a claim's variables, by name: "b", "q[2]". A value may use the symbols of
/// earlier variables that have none.
using VariableAssignment = std::map<std::string, Expr>;

/// One `for` variable or one condition.
struct Clause {
  Expr variable;   ///< symbol(name), or null for a condition.
  Expr domain;     ///< A variable's range, which may use earlier variables.
  Expr condition;  ///< An `assume`, or the condition that a pinned value lies in its range.
};

/// The author's advice to the search, never taken on trust.
struct Hint {
  enum class Type { tight, split, substitute };

  Type type = Type::tight;
  /// For variables that are not pinned. The values of a substitution may use new symbols.
  VariableAssignment values;
};

/// A claim with some variables pinned, its `let`s expanded, and its vectors, small sums and
/// finite laws written out. Clauses are in the claim's order: each matters only where the earlier
/// ones hold. So nothing is written out past a clause that is plainly false: it is the last
/// clause, `names` stops there, and every show is `true`.
struct Instance {
  std::vector<Clause> clauses;
  std::vector<Expr> shows;
  /// The names of all variables, pinned or not, in the claim's order.
  std::vector<std::string> names;
  std::vector<Hint> hints;
  std::vector<MeasureVariable> measures;
};

/// Pins that together cover the claim's domain: every choice for the variables that range over a
/// set or over a short integer range with known ends. One empty entry if there are none such.
/// Choices that plainly fail an `assume` are left out. Throws arith::Unsupported if there are too
/// many, and InputError if there are none.
/// No cases cover a range of measures, so these leave it unpinned, which `instantiate` refuses.
[[nodiscard]] std::vector<VariableAssignment> enumerate_cases(const Claim& claim);

/// The same with each measure pinned to 1 to `most_atoms` atoms, for finding counterexamples.
[[nodiscard]] std::vector<VariableAssignment> enumerate_discrete_cases(const Claim& claim,
                                                                       long most_atoms);

[[nodiscard]] bool ranges_over_measures(const Claim& claim);

/// One comparison of a `show`, as it is written.
struct SourceComparison {
  Expr left;
  std::string relation;
  Expr right;
};

/// The comparisons of numbers that a `show` is a chain or conjunction of, up to its first other
/// part. They are for display, and keep their sides even where the Instance has folded them away.
[[nodiscard]] std::vector<SourceComparison> links_of(const Claim& claim,
                                                     const VariableAssignment& pins,
                                                     std::size_t show);

/// `pins` must extend one of the claim's cases. Throws InputError for a fault that shows only
/// now, such as an index out of range or a pin that names no variable, and arith::Unsupported if
/// the claim cannot be written out.
[[nodiscard]] Instance instantiate(const Claim& claim, const VariableAssignment& pins);

}  // namespace lemmacert::language

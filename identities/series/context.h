#pragma once

#include <optional>
#include <string>
#include <vector>

#include "identities/algebra.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities::series {

/// Thrown where the terms kept do not reach the one that matters.
struct TooFewTerms {};

/// Thrown where the order of two terms depends on the sign of this expression in the parameters.
struct OpenOrder {
  Expr exponent;
};

// Arithmetic on expressions known to be defined, so that x - x and x/x cancel.
[[nodiscard]] Expr plus(std::vector<Expr> terms);
[[nodiscard]] Expr times(const Expr& a, const Expr& b);
[[nodiscard]] Expr raised(const Expr& base, const Expr& exponent);

/// Questions about expressions in the parameters, each asked once. The expressions must be defined.
class QueryCache {
 public:
  /// Of u it knows only that it is positive, since u also serves for inner expansions.
  QueryCache(const AssumptionQuery& facts, const Expr& u);

  [[nodiscard]] const AssumptionQuery& facts() const { return facts_; }
  [[nodiscard]] bool is_zero(const Expr& e);
  [[nodiscard]] bool holds(const Expr& condition);
  /// 1 if e > 0 is shown, -1 if e < 0 is.
  [[nodiscard]] std::optional<int> strict_sign(const Expr& e);
  /// 0 if e = 0 is shown, or both e >= 0 and e <= 0; else 1 if e >= 0 is, else -1 if e <= 0 is.
  [[nodiscard]] std::optional<int> weak_sign(const Expr& e);
  /// The shorter of e and its simplified form.
  [[nodiscard]] Expr reduced(const Expr& e);
  /// The k-th derivative of f in x, over k!.
  [[nodiscard]] Expr taylor_coefficient(const Expr& f, const Expr& x, int k);

  /// The variable in which functions of one variable are written.
  const Expr argument = language::fresh_symbol("z");
  /// Limits and closed forms of integrals that earlier attempts found, or failed to.
  ExprMap<std::optional<Expr>> limits, integrals;

 private:
  AssumptionQuery facts_;
  ExprMap<bool> zero_, holds_;
  ExprMap<Expr> reduced_;
  ExprMap<ExprMap<std::vector<Expr>>> derivatives_;
};

/// One attempt at an expansion on 0 < u <= width, and the conditions that it rests on.
///
/// Each slack symbol stands for some function of u with values in [0, 1]. Every expression built
/// during the attempt is defined, for all values of the slack, wherever the conditions so far hold
/// for all such values and the expression being expanded is defined.
///
/// A width of 0 means "all small enough u". What tends to 0 is then left out of remainders and
/// conditions, which is sound since those are continuous and these open.
class Context {
 public:
  Context(QueryCache& queries, Expr u, Rational width, int terms)
      : queries(queries), u(std::move(u)), width(std::move(width)), terms(terms) {}

  void require(const Expr& condition);
  void require_positive(const Expr& e);
  void require_defined(const Expr& e);
  [[nodiscard]] Expr new_slack();
  /// The same symbol for the same key.
  [[nodiscard]] Expr slack_for(const Expr& key);
  [[nodiscard]] std::vector<Expr> slack_in(const Expr& e) const;
  /// The value, undefined unless all the conditions hold.
  [[nodiscard]] Expr guarded(const Expr& value) const;
  /// Takes over the conditions and the slack of an expansion in another variable.
  void adopt(const Context& inner);
  /// Counts work, and throws arith::Unsupported past the limit.
  void spend(std::size_t steps);

  QueryCache& queries;
  const Expr u;
  const Rational width;
  /// How many exact terms a model keeps.
  const int terms;
  /// Whether there is a remainder that more terms would not shrink, as that of sin(1/u).
  bool has_lasting_remainder = false;

 private:
  std::vector<Expr> conditions_, slack_;
  ExprMap<Expr> keyed_slack_;
  std::size_t steps_ = 0;
};

}  // namespace lemmacert::identities::series

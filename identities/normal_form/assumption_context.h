#pragma once

#include <memory>
#include <vector>

#include "identities/algebra.h"
#include "identities/signs.h"
#include "identities/syntactic_properties.h"

namespace lemmacert::identities {

/// The caller's AssumptionQuery, with what a case split assumes and the variables of opened
/// binders. Every answer is about the points of the domain, so narrowed, at which the expression is
/// defined.
class AssumptionContext {
 public:
  /// The facts must outlive it and its copies.
  explicit AssumptionContext(const AssumptionQuery& facts);

  [[nodiscard]] Signs signs(const Expr& e) const;
  [[nodiscard]] bool holds(const Expr& condition) const;
  [[nodiscard]] bool is_integer(const Expr& e) const;
  /// Whether e is shown to be defined at every point.
  [[nodiscard]] bool is_defined(const Expr& e) const;
  /// The expressions assumed to be 0.
  [[nodiscard]] std::vector<Expr> zeros() const;

  void assume(const Expr& e, Signs signs);
  /// With a new variable, which takes every value of a range or law.
  [[nodiscard]] AssumptionContext inside(const Expr& variable, const Expr& domain) const;

 private:
  struct Local {
    Expr variable;
    /// The variable as an end of its range plus or minus a new symbol of known sign.
    std::vector<Expr> from_ends;
  };

  [[nodiscard]] bool has_local(const Expr& e) const;
  [[nodiscard]] bool ask(const Expr& condition) const;
  [[nodiscard]] Signs asked(const Expr& e, Signs known) const;
  [[nodiscard]] Signs by_form(const Expr& e, bool ask_parts) const;

  const AssumptionQuery* facts_;
  std::shared_ptr<ExprMap<bool>> answers_;
  std::vector<std::pair<Expr, Signs>> assumed_;
  std::vector<Local> locals_;
  std::vector<Expr> local_symbols_;
  std::vector<Expr> integers_;
};

}  // namespace lemmacert::identities

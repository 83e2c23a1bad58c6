#pragma once

#include <vector>

#include "language/expr/expr.h"

namespace lemmacert::identities {

/// Conditions that are all true.
using Guards = std::vector<language::Expr>;

[[nodiscard]] bool are_included(const Guards& some, const Guards& all);

/// What follows for the subexpressions of a function at a point where its `derivative` is defined.
/// A recorded number has a derivative there too, and a recorded condition is locally constant.
class DifferentiatedParts {
 public:
  explicit DifferentiatedParts(language::Expr x) : x_(std::move(x)) {}

  /// Records that derivative(f, x) is defined if the guards are true.
  void add_function(const language::Expr& f, const Guards& guards);
  [[nodiscard]] bool contains(const language::Expr& part, const Guards& guards) const;
  /// Whether e is continuous in x at the point, relative to its domain, if the guards are true.
  [[nodiscard]] bool is_continuous(const language::Expr& e, const Guards& guards) const;

 private:
  /// False if it adds nothing.
  bool insert(const language::Expr& part, const Guards& guards);
  void add_condition(const language::Expr& condition, Guards guards);
  void add_binder(const language::Expr& binder, const Guards& guards);

  language::Expr x_;
  language::ExprMap<std::vector<Guards>> parts_;
};

}  // namespace lemmacert::identities

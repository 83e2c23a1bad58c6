#pragma once

#include <functional>

#include "language/expr/expr.h"
#include "language/measure.h"

namespace lemmacert::language::elaborate {

/// A sum, integral or expectation in several variables is built as nested ones, but must converge
/// absolutely as a whole. The nested ones do not say so: the inner one of
/// sum((-1)^j/i; i in 1..inf, j in 1..2) is 0.
class Joint {
 public:
  explicit Joint(bool is_mean) : is_mean_(is_mean) {}

  /// What `nest` builds, provided that it has a value for the sizes of the terms too. `nest` must
  /// report its domains, outer ones first, and pass each term through `term`.
  Expr build(const std::function<Expr()>& nest);
  void add_domain(const Expr& domain, bool is_innermost);
  /// Gives the measure to integrate the terms against: its total variation, for their sizes.
  Measure add_measure(Measure measure);
  Expr term(const Expr& f);

 private:
  bool is_mean_;
  bool takes_sizes_ = false;
  /// Whether terms are added up inside an infinite domain.
  bool is_nested_ = false;
  bool may_cancel_ = false;
  /// Whether the terms are continuous on a compact domain, and so bounded if they have values.
  bool is_compact_ = true;
};

}  // namespace lemmacert::language::elaborate

#pragma once

#include "kernel/rules/rule.h"

namespace lemmacert::kernel::rules {

/// A gap that is known to be defined, read as the mean of one body under one law. Throws Rejected
/// for any other.
struct Mean {
  explicit Mean(const Goal& goal);

  [[nodiscard]] Expr at(const Expr& value) const { return substitute(body, t, value); }

  /// The goal's domain, with t over the law's support as its last variable.
  Goal inside;
  Expr t, body, law;
  /// Of t.
  Expr mean, variance;
  /// What the reading rests on.
  Goals needs;
};

}  // namespace lemmacert::kernel::rules

#pragma once

#include "kernel/rules/rule.h"

namespace lemmacert::kernel::rules {

/// The condition psd(k; x, y in range), taken apart. Throws Rejected for any other.
struct Kernel {
  Kernel(const Goal& goal, const Expr& condition);

  [[nodiscard]] Expr at(const Expr& a, const Expr& b) const {
    return substitute(body, {{x, a}, {y, b}});
  }

  Expr x, y, body;
  Range range;
  /// The goal's domain, with x and y as its last variables.
  Goal square;
  /// What gives the condition a value: first that the body has one, then that the ends have.
  Goals needs;
};

}  // namespace lemmacert::kernel::rules

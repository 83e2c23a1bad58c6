#pragma once

#include <span>
#include <string>
#include <vector>

#include "kernel/goal.h"

namespace lemmacert::kernel {

/// One use of a rule. Its arguments are choices, never bounds.
struct Step {
  std::string rule;
  std::vector<Expr> arguments{};

  /// Its line in a certificate.
  [[nodiscard]] std::string to_text() const;
  /// Throws Rejected.
  static Step parse(std::string_view line, const Goal& goal);
};

/// Goals that together prove this one. Throws Rejected unless the rule's side conditions hold.
/// `lemmas` are proved goals, for the rule `use`.
[[nodiscard]] std::vector<Goal> apply_step(const Goal& goal, const Step& step,
                                           std::span<const Goal> lemmas = {});

/// A rule's method in a few words, or nothing for mere bookkeeping.
[[nodiscard]] std::string_view method_of(std::string_view rule);

}  // namespace lemmacert::kernel

#pragma once

#include <optional>
#include <string>

#include "kernel/result.h"
#include "lemmas/prover.h"

namespace lemmacert::lemmas {

/// A verdict and the body of its certificate, for the kernel to check.
struct Proposal {
  kernel::Verdict verdict;
  std::string body;
};

/// All of an instance's `show`s as one goal.
[[nodiscard]] Goal whole_of(const language::Instance& instance);

/// The pins of a case, with these values for the symbols that it leaves free.
[[nodiscard]] language::VariableAssignment pins_at(const language::VariableAssignment& of_case,
                                                   std::span<const Expr> symbols,
                                                   std::span<const Expr> point);

/// Tries to show the claim false, or else undefined, at a point. The pins give every variable a
/// value.
[[nodiscard]] std::optional<Proposal> certify_point(const language::Claim& claim,
                                                    const language::VariableAssignment& pins,
                                                    SearchBudget search_budget);

}  // namespace lemmacert::lemmas

#pragma once

#include <string_view>
#include <vector>

#include "kernel/cover/cover.h"
#include "kernel/result.h"
#include "language/claim.h"
#include "language/instance.h"

namespace lemmacert::kernel {

/// The only source of the verdicts proved, refuted and undefined. Throws Rejected, and
/// arith::Timeout if the calling thread's deadline passes.
[[nodiscard]] ClaimResult check(const language::Claim& claim, std::string_view certificate,
                                Arithmetic arithmetic);

/// What a proved claim gives to the rule `use`: a goal for each part of each `show` of each case.
[[nodiscard]] std::vector<Goal> lemmas_of(const language::Claim& claim);

/// An instance's clauses and then its `show`s, each as the expression that must have a value.
[[nodiscard]] std::vector<Expr> parts_of(const language::Instance& instance);

/// Goals that make the first `count` clauses true at a witness. Throws Rejected if one of them is a
/// variable with no value.
[[nodiscard]] std::vector<Goal> witness_goals(const language::Instance& instance,
                                              const language::VariableAssignment& pins,
                                              std::size_t count);

}  // namespace lemmacert::kernel

#pragma once

#include <optional>
#include <string>

#include "kernel/goal.h"
#include "tests/lemmas/grammar.h"

namespace lemmacert::step_fuzzer {

/// A value for each of some variables.
using Witness = language::ExprMap<double>;

/// A claim with one case, whose `show` is false or undefined at a point of its domain.
struct FalseClaim {
  std::string text;
  Witness witness;
};

/// That each variable is in its range, and each assumption holds.
[[nodiscard]] language::Expr get_domain_condition(const kernel::Goal& goal);

[[nodiscard]] testing::Grammar make_claim_grammar(std::uint64_t seed);

/// Returns nothing if no sample is in the drawn domain with a value of the drawn function.
[[nodiscard]] std::optional<FalseClaim> draw_false_claim(testing::Grammar& grammar);

}  // namespace lemmacert::step_fuzzer

#pragma once

#include <span>

#include "properties/case_fuzzer.h"

namespace lemmacert::properties {

/// Replaces a counterexample by one with fewer atoms, or in an earlier one of the claim's cases,
/// and with short values again. If time runs out, it is left as it was.
void shrink(const language::Claim& claim, std::span<const language::VariableAssignment> cases,
            Counterexample& counterexample);

}  // namespace lemmacert::properties

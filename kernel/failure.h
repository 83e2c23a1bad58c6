#pragma once

#include "kernel/cover/cover.h"
#include "kernel/result.h"
#include "kernel/rules/rules.h"

namespace lemmacert::kernel {

/// Fills in which link of a false constant `show` fails, and its sides. This is for the reader, and
/// no verdict rests on it.
void describe_failure(std::span<const language::SourceComparison> links, Arithmetic arithmetic,
                      ClaimResult& finding);

/// The pinned variables in the claim's order, with the atoms of each measure as one value.
[[nodiscard]] std::vector<NamedValue> describe_point(const language::Instance& instance,
                                                     const language::VariableAssignment& pins);

/// In words, the part of a witness that is in a step's arguments; empty if there is none.
[[nodiscard]] std::string format_witness(const Step& step);

}  // namespace lemmacert::kernel

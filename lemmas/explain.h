#pragma once

#include "kernel/result.h"
#include "lemmas/claim_search.h"

namespace lemmacert::lemmas {

/// An undecided finding that says where the search stopped, why, and what to try.
[[nodiscard]] kernel::ClaimResult explain(const std::optional<ClaimSearch::Remainder>& remainder,
                                          bool is_out_of_time);

}  // namespace lemmacert::lemmas

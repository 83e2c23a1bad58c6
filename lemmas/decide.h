#pragma once

#include <chrono>

#include "kernel/result.h"
#include "language/claim.h"

namespace lemmacert::lemmas {

/// Searches for a proof or a counterexample and has the kernel check it, on the threads of the
/// current oneTBB arena. Throws language::InputError for a claim that turns out to be malformed or
/// to have an empty domain.
[[nodiscard]] kernel::ClaimResult decide(const language::Claim& claim,
                                         std::chrono::duration<double> timeout);

}  // namespace lemmacert::lemmas

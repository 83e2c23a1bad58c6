#pragma once

#include <stdexcept>
#include <string_view>

#include "kernel/result.h"
#include "language/claim.h"

namespace lemmacert::kernel {

/// A certificate or a proof step that does not check. what() says why.
struct Rejected : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Checks a certificate against the claim in Arb alone, with no search. Throws Rejected, and
/// arith::Timeout if the calling thread's deadline passes.
[[nodiscard]] ClaimResult replay(const language::Claim& claim, std::string_view certificate);

}  // namespace lemmacert::kernel

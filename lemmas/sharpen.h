#pragma once

#include <chrono>
#include <string>

#include "kernel/result.h"
#include "language/claim.h"

namespace lemmacert::lemmas {

/// Two values of a constant, each with the claim's checked verdict there.
struct Bracket {
  struct End {
    arith::Rational value;
    kernel::ClaimResult finding;
  };

  End low, high;
  /// Why the bracket is wider than was asked, or empty.
  std::string shortfall;

  /// Whether the claim is proved at one end, and refuted or undefined at the other.
  [[nodiscard]] bool has_turn() const;
};

/// Narrows [lo, hi] to where the claim turns as the `let` constant `name` varies, until the ends
/// agree to this many digits. Nothing is shown of other values: the claim may turn more than once.
/// The timeout is for each value. Throws language::InputError if the claim has no such constant.
[[nodiscard]] Bracket sharpen(const language::Claim& claim, const std::string& name,
                              const arith::Rational& lo, const arith::Rational& hi, int digits,
                              std::chrono::duration<double> timeout);

}  // namespace lemmacert::lemmas

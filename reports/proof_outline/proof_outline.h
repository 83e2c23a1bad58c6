#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernel/cover/cover.h"
#include "language/claim.h"

namespace lemmacert::reports {

/// A certificate in words: a tree of steps, each before those under it. All of it is plain text.
struct ProofOutline {
  struct Line {
    int depth = 0;
    std::string goal;  ///< What is shown, with the ranges that have changed; or empty.
    std::string words;
    bool is_at_contact = false;  ///< Whether it deals with an end of a range, or a tight point.
  };
  /// A subdivision in the first case of the claim, of a goal that keeps all its variables.
  struct Piece {
    kernel::Goal goal;
    kernel::Cover cover;
  };

  std::vector<Line> lines;
  /// Whether `lines` stops short of the certificate.
  bool is_cut = false;
  /// The highest order and precision of the whole certificate.
  std::string arithmetic;
  std::vector<Piece> pieces;
};

enum class Detail : std::uint8_t {
  brief,  ///< A few dozen lines, without the proofs of lemmas and of definedness.
  full,
};

/// Takes the certificate on trust, and computes no bound. Throws kernel::Rejected if it does not
/// fit the claim, and arith::Timeout.
[[nodiscard]] ProofOutline build_proof_outline(const language::Claim& claim,
                                               std::string_view certificate, Detail detail);

}  // namespace lemmacert::reports

#pragma once

#include <array>
#include <span>
#include <vector>

#include "reports/proof_outline/proof_outline.h"

namespace lemmacert::reports {

/// A segment from (x0, y0) to (x1, y1), in that order. Its ends may be infinite.
using Cut = std::array<double, 4>;

/// The borders of the boxes of a proof in two variables, carried back to the claim's own. Where the
/// proof changed them, a border is a curve, and comes as several segments.
[[nodiscard]] std::vector<Cut> cuts_of(std::span<const ProofOutline::Piece> pieces);

}  // namespace lemmacert::reports

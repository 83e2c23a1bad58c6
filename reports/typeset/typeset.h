#pragma once

#include <string>
#include <vector>

#include "language/claim.h"
#include "reports/typeset/notation.h"

namespace lemmacert::reports {

struct TypesetLine {
  std::string keyword;  ///< let, for, assume or show
  std::string formula;
};

/// The claim's clauses, after the definitions that it uses. A line that is too long or too deeply
/// nested to be read says so instead.
[[nodiscard]] std::vector<TypesetLine> typeset(const language::Claim& claim,
                                               const Notation& notation);

/// The formula of each curve of a plot.
[[nodiscard]] std::vector<std::string> typeset_curves(const language::Claim& plot,
                                                      const Notation& notation);

}  // namespace lemmacert::reports

#pragma once

#include <string>
#include <vector>

#include "reports/report.h"

namespace lemmacert::reports {

struct Figure {
  std::string svg;
  std::string caption;  ///< Plain text.
  /// Markup that names each curve, or the surface.
  std::vector<std::string> keys;
  bool has_curves = false;
};

/// The sides and margin of a claim with one or two variables, or of a slice through its witness;
/// and the margins that fuzzing found. It leaves out what is too costly to draw.
[[nodiscard]] std::vector<Figure> figures_of(const Entry& entry, std::ptrdiff_t memory);

/// A declared plot. If it cannot be drawn, a figure with no picture says why.
[[nodiscard]] std::vector<Figure> figures_of_plot(const language::Claim& plot,
                                                  std::ptrdiff_t memory);

}  // namespace lemmacert::reports

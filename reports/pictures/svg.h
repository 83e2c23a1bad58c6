#pragma once

#include <span>
#include <string>
#include <vector>

#include "kernel/result.h"
#include "reports/pictures/samples.h"
#include "reports/pictures/subdivision.h"

// Inline SVG, coloured by the classes of page.css. Each gives "" if there is nothing to draw.
namespace lemmacert::reports {

/// Curve i has the class c(i mod this).
constexpr std::size_t curve_styles = 5;

/// What is marked on a picture: a coordinate for each axis, or none.
struct Marks {
  std::vector<double> witness;
  std::vector<double> open_lo, open_hi;
  std::vector<Cut> cuts;  ///< Only on a map.
};

/// With `from_zero`, the vertical range reaches 0.
[[nodiscard]] std::string draw_curves(const Axis& axis, std::span<const std::vector<double>> curves,
                                      const Marks& marks, bool from_zero);

/// With `by_sign`, negative values are red; otherwise the shades run from least to greatest.
[[nodiscard]] std::string draw_map(const Axis& x, const Axis& y, std::span<const double> values,
                                   const Marks& marks, bool by_sign);

[[nodiscard]] std::string draw_histogram(const kernel::Sampling& sampling);

}  // namespace lemmacert::reports

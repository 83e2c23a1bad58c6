#include "reports/pictures/svg.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "arith/format.h"
#include "reports/typeset/notation.h"

namespace lemmacert::reports {
namespace {

constexpr double left = 56, top = 18, width = 290, height = 190;
constexpr int shades = 12;

double x_at(double fraction) { return left + width * std::clamp(fraction, 0.0, 1.0); }
double y_at(double fraction) { return top + height * (1 - std::clamp(fraction, 0.0, 1.0)); }

std::string number(double value) { return format_text("{:.4g}", value + 0.0); }

std::string text_at(double x, double y, const char* anchor, std::string_view text) {
  return format_text(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     html_text(text));
}

std::string rectangle(double x0, double y0, double x1, double y1, std::string_view attributes) {
  return format_text(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)", x0, y0,
                     x1 - x0, y1 - y0, attributes);
}

/// A few round values in the axis's range.
std::vector<double> ticks(const Axis& axis) {
  const double lo = axis.logarithmic ? std::log10(axis.lo) : axis.lo;
  const double hi = axis.logarithmic ? std::log10(axis.hi) : axis.hi;
  const double rough = std::max((hi - lo) / 5, axis.logarithmic || axis.integer ? 1.0 : 0.0);
  const double unit = std::pow(10, std::floor(std::log10(rough)));
  const double step = unit * (rough <= unit       ? 1
                              : rough <= 2 * unit ? 2
                              : rough <= 5 * unit ? 5
                                                  : 10);
  std::vector<double> values;
  for (int i = 0; i <= 6; ++i) {
    const double value = (std::ceil(lo / step - 1e-9) + i) * step;
    if (value <= hi + 1e-9 * step) values.push_back(axis.logarithmic ? std::pow(10, value) : value);
  }
  return values;
}

std::string framed(const Axis& x, const Axis& y, const std::string& inside) {
  std::string svg = R"(<svg viewBox="0 0 420 246" role="img">)" + inside;
  svg += rectangle(left, top, left + width, top + height, R"(class="frame")");
  std::string path;
  for (const double tick : ticks(x)) {
    const double at = x_at(x.fraction(tick));
    path += format_text("M{:.0f} {}v4", at, top + height);
    svg += text_at(at, top + height + 16, "middle", number(tick));
  }
  for (const double tick : ticks(y)) {
    const double at = y_at(y.fraction(tick));
    path += format_text("M{} {:.0f}h-4", left, at);
    svg += text_at(left - 6, at + 4, "end", number(tick));
  }
  svg += text_at(left + width / 2, top + height + 33, "middle", letter_called(x.name));
  svg += text_at(left, top - 6, "start", letter_called(y.name));
  return format_text(R"({}<path class="frame" d="{}"/></svg>)", svg, path);
}

/// The least and greatest number, which are NaN if there is none.
std::pair<double, double> extent(std::span<const double> values, std::pair<double, double> so_far) {
  for (const double value : values) {
    so_far = {std::fmin(so_far.first, value), std::fmax(so_far.second, value)};
  }
  return so_far;
}

/// `y` is null for curves.
std::string marked(const Marks& marks, const Axis& x, const Axis* y) {
  std::string svg;
  if (!marks.open_lo.empty()) {
    svg += rectangle(x_at(x.fraction(marks.open_lo[0])) - 2,
                     y_at(y == nullptr ? 1 : y->fraction(marks.open_hi[1])) - 2,
                     x_at(x.fraction(marks.open_hi[0])) + 2,
                     y_at(y == nullptr ? 0 : y->fraction(marks.open_lo[1])) + 2, R"(class="open")");
  }
  if (marks.witness.empty()) return svg;
  const double at = x_at(x.fraction(marks.witness[0]));
  if (y == nullptr) {
    return svg + format_text(R"(<path class="witness" d="M{:.1f} {}v{}"/>)", at, top, height);
  }
  return svg + format_text(R"(<circle class="witness" cx="{:.1f}" cy="{:.1f}" r="5"/>)", at,
                           y_at(y->fraction(marks.witness[1])));
}

std::string subdivision(const Marks& marks, const Axis& x, const Axis& y) {
  const auto on = [](const Axis& axis, double value) {
    return axis.fraction(std::clamp(value, axis.lo, axis.hi));
  };
  std::string path;
  for (const auto& [x0, y0, x1, y1] : marks.cuts) {
    path += format_text("M{:.1f} {:.1f}L{:.1f} {:.1f}", x_at(on(x, x0)), y_at(on(y, y0)),
                        x_at(on(x, x1)), y_at(on(y, y1)));
  }
  return path.empty() ? "" : R"(<path class="cuts" d=")" + path + "\"/>";
}

/// Shades of blue from 0 up, and of red below that.
class Palette {
 public:
  Palette(double lo, double hi, bool by_sign)
      : floor_(by_sign ? 0 : lo), above_(hi - floor_), below_(floor_ - lo), by_sign_(by_sign) {}

  [[nodiscard]] int level(double value) const {
    const double rise = value - floor_;
    if (rise == 0) return 0;
    const double part = rise > 0 ? rise / above_ : -rise / below_;
    // Small margins matter most, so they get more of the shades.
    const int shade =
        std::min(static_cast<int>((by_sign_ ? std::sqrt(part) : part) * shades), shades - 1);
    return rise > 0 ? shade : -1 - shade;
  }

  static std::string fill(int level) {
    return level < 0 ? format_text(R"svg(fill="hsl(6,75%,{}%)")svg", 80 + 3 * level)
                     : format_text(R"svg(fill="hsl(208,60%,{}%)")svg", 92 - 5 * level);
  }

 private:
  double floor_, above_, below_;
  bool by_sign_;
};

std::string colour_bar(const Palette& palette, double lo, double hi) {
  constexpr int steps = 24;
  constexpr double x = left + width + 8;
  std::string svg;
  for (int i = 0; i < steps; ++i) {
    const int level = palette.level(std::lerp(lo, hi, i / (steps - 1.0)));
    svg += rectangle(x, top, x + 9, y_at(1.0 * i / steps), Palette::fill(level));
  }
  return svg + text_at(x + 12, top + 8, "start", format_text("{:.3g}", hi)) +
         text_at(x + 12, top + height, "start", format_text("{:.3g}", lo));
}

}  // namespace

std::string draw_curves(const Axis& axis, std::span<const std::vector<double>> curves,
                        const Marks& marks, bool from_zero) {
  std::pair<double, double> range{NAN, NAN};
  for (const std::vector<double>& curve : curves) range = extent(curve, range);
  auto [lo, hi] = range;
  if (std::isnan(lo)) return "";
  if (from_zero) std::tie(lo, hi) = std::pair(std::min(lo, 0.0), std::max(hi, 0.0));
  const double pad =
      hi - lo > 1e-6 * std::abs(lo) + 1e-100 ? (hi - lo) / 25 : 1 + std::abs(lo) / 10;
  const Axis y{"", lo - pad, hi + pad};

  std::string svg;
  if (y.lo < 0 && y.hi > 0) {
    svg +=
        format_text(R"(<path class="zero" d="M{} {:.1f}h{}"/>)", left, y_at(y.fraction(0)), width);
  }
  for (std::size_t k = 0; k < curves.size(); ++k) {
    std::string path;
    for (std::size_t i = 0; i < axis.count; ++i) {
      if (std::isnan(curves[k][i])) continue;
      const bool starts = axis.integer || i == 0 || std::isnan(curves[k][i - 1]);
      // The empty stroke shows a lone sample as a dot.
      path +=
          format_text("{}{:.1f} {:.1f}{}", starts ? 'M' : 'L', x_at(axis.fraction(axis.sample(i))),
                      y_at(y.fraction(curves[k][i])), starts ? "h0" : "");
    }
    svg += format_text(R"(<path class="curve c{}{}" d="{}"/>)", k % curve_styles,
                       axis.integer ? " dots" : "", path);
  }
  return framed(axis, y, svg + marked(marks, axis, nullptr));
}

std::string draw_map(const Axis& x, const Axis& y, std::span<const double> values,
                     const Marks& marks, bool by_sign) {
  const auto [lo, hi] = extent(values, {NAN, NAN});
  if (std::isnan(lo)) return "";
  const Palette palette(lo, hi, by_sign);
  // A sample is at the centre of its cell, and a run of cells of one shade is one rectangle.
  std::map<int, std::string> paths;
  for (std::size_t j = 0; j < y.count; ++j) {
    const std::span<const double> row = values.subspan(j * x.count, x.count);
    for (std::size_t i = 0, end = 1; i < x.count; i = end++) {
      if (std::isnan(row[i])) continue;
      const int level = palette.level(row[i]);
      while (end < x.count && !std::isnan(row[end]) && palette.level(row[end]) == level) ++end;
      paths[level] += format_text("M{0} {1}h{2}v1h-{2}z", i, y.count - 1 - j, end - i);
    }
  }
  std::string svg = format_text(
      R"(<svg x="{}" y="{}" width="{}" height="{}" viewBox=".5 .5 {} {}" preserveAspectRatio="none" shape-rendering="crispEdges">)",
      left, top, width, height, x.count - 1, y.count - 1);
  for (const auto& [level, path] : paths) {
    svg += format_text(R"(<path {} d="{}"/>)", Palette::fill(level), path);
  }
  return framed(x, y,
                svg + "</svg>" + colour_bar(palette, lo, hi) + subdivision(marks, x, y) +
                    marked(marks, x, &y));
}

std::string draw_histogram(const kernel::Sampling& sampling) {
  const std::map<int, long>& bins = sampling.margins_by_decade;
  long tallest = 0;
  for (const auto& [decade, count] : bins) tallest = std::max(tallest, count);
  if (tallest == 0) return "";
  const Axis x{"margin", std::pow(10, bins.begin()->first), std::pow(10, bins.rbegin()->first + 1),
               true};
  const Axis y{"samples", 0, 1.05 * static_cast<double>(tallest), false, true};
  std::string svg;
  for (const auto& [decade, count] : bins) {
    svg += rectangle(x_at(x.fraction(std::pow(10, decade))) + 1,
                     y_at(y.fraction(static_cast<double>(count))),
                     x_at(x.fraction(std::pow(10, decade + 1))) - 1, y_at(0), R"(class="bar")");
  }
  return framed(x, y, svg);
}

}  // namespace lemmacert::reports

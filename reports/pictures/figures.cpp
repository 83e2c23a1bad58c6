#include "reports/pictures/figures.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "arith/deadline.h"
#include "arith/format.h"
#include "arith/memory_budget.h"
#include "language/expr/print.h"
#include "language/syntax/ast.h"
#include "reports/pictures/svg.h"
#include "reports/typeset/typeset.h"
#include "reports/wording.h"

namespace lemmacert::reports {
namespace {

using language::Claim;
using language::Expr;
using language::Instance;
using language::Kind;
using language::VariableAssignment;

// An estimate of cost sets the grid, so pictures repeat. The clock only stops one that it
// misjudged.
constexpr double claim_budget = 2e6;
constexpr double plot_budget = 2e9;
constexpr std::chrono::milliseconds claim_time{200};
constexpr std::chrono::seconds plot_time{5};
constexpr std::size_t max_curves = 10;

std::vector<std::string> free_names(const Instance& instance) {
  std::vector<std::string> names;
  for (const language::Clause& clause : instance.clauses) {
    if (clause.variable) names.push_back(clause.variable.name());
  }
  return names;
}

/// The case of a claim that is drawn.
struct Slice {
  VariableAssignment pins;
  Instance instance;
  Marks marks;
};

/// An open region has "{value}" for each pinned variable, and "[lo, hi]" for each other.
void mark_open_region(const kernel::ClaimResult& finding, Slice& slice) {
  const std::vector<std::string> names = free_names(slice.instance);
  Marks marks;
  for (const std::string& name : names) {
    const auto range = std::ranges::find(finding.open_region, name, &kernel::NamedValue::name);
    if (range == finding.open_region.end() || range->value.find(',') == std::string::npos) return;
    marks.open_lo.push_back(std::strtod(range->value.c_str() + 1, nullptr));
    marks.open_hi.push_back(
        std::strtod(range->value.c_str() + range->value.find(',') + 1, nullptr));
  }
  slice.marks = marks;
}

/// The case of the witness or open region, or else the first. Past two variables, the others are
/// held at the witness.
Slice slice_of(const Claim& claim, const kernel::ClaimResult& finding) {
  VariableAssignment point;
  for (const auto& [name, value] : finding.witness) point[name] = language::parse_expression(value);
  for (const auto& [name, value] : finding.open_region) {
    if (value.starts_with('{'))
      point[name] = language::parse_expression(value.substr(1, value.size() - 2));
  }
  Slice slice{language::enumerate_cases(claim).front(), {}, {}};
  for (auto& [name, value] : slice.pins) {
    if (point.contains(name)) value = point.at(name);
  }
  slice.instance = instantiate(claim, slice.pins);
  const std::vector<std::string> names = free_names(slice.instance);
  if (finding.witness.empty()) {
    mark_open_region(finding, slice);
    return slice;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i < 2) {
      slice.marks.witness.push_back(approximate(point.at(names[i])));
    } else {
      slice.pins[names[i]] = point.at(names[i]);
    }
  }
  if (names.size() > 2) slice.instance = instantiate(claim, slice.pins);
  if (!std::ranges::all_of(slice.marks.witness, [](double x) { return std::isfinite(x); })) {
    slice.marks.witness.clear();
  }
  return slice;
}

/// Adds what must not be negative for the condition to hold, and says whether that is all of it.
/// An equation has no room to spare, so its margin is drawn only where it fails.
bool add_margins(const Expr& condition, bool fails, std::vector<Expr>& margins) {
  if (condition.is(Kind::conjunction)) {
    return std::ranges::all_of(condition.operands(),
                               [&](const Expr& part) { return add_margins(part, fails, margins); });
  }
  if (condition.is(Kind::less) || condition.is(Kind::less_equal)) {
    margins.push_back(condition[1] - condition[0]);
  } else if (condition.is(Kind::equal) && fails) {
    margins.push_back(-call(language::Op::abs, condition[1] - condition[0]));
  } else {
    return false;
  }
  return true;
}

/// The least margin of all the shows, or no expression.
Expr margin_of(const Instance& instance, bool fails) {
  std::vector<Expr> margins;
  if (!add_margins(conjunction(instance.shows), fails, margins) || margins.size() > max_curves)
    return {};
  Expr least = margins.front();
  for (const Expr& margin : std::span(margins).subspan(1)) least = min(least, margin);
  return least;
}

/// The sides of a claim that is one chain of comparisons, in one variable.
std::vector<Expr> sides_of(const Claim& claim, const Slice& slice) {
  if (slice.instance.shows.size() != 1 || free_names(slice.instance).size() != 1 ||
      claim.syntax->shows.front()->form != language::syntax::Form::comparison) {
    return {};
  }
  std::vector<Expr> sides;
  for (const language::SourceComparison& link : links_of(claim, slice.pins, 0)) {
    if (sides.empty()) sides.push_back(link.left);
    sides.push_back(link.right);
  }
  const bool is_whole = sides.size() == claim.syntax->shows.front()->operands.size();
  return is_whole && sides.size() <= curve_styles ? sides : std::vector<Expr>();
}

std::string least_sample(const Samples& samples) {
  const std::vector<double>& margins = samples.values.back();
  const auto least =
      std::ranges::min_element(margins, {}, [](double x) { return std::isnan(x) ? HUGE_VAL : x; });
  auto index = static_cast<std::size_t>(least - margins.begin());
  std::vector<kernel::NamedValue> place;
  for (const Axis& axis : samples.axes) {
    place.push_back({axis.name, format_text("{:.4g}", axis.sample(index % axis.count))});
    index /= axis.count;
  }
  return format_text("Least sampled margin: {:.3g}, near {}.", *least, list(place, "="));
}

/// What a reader must know of the slice and the marks.
std::string remarks(const Slice& slice, const Samples& samples) {
  std::vector<kernel::NamedValue> held;
  for (const auto& [name, value] : slice.pins) held.push_back({name, to_short_text(value)});
  std::string text = held.empty() ? "" : " With " + list(held, "=") + ".";
  if (samples.is_cut) text += " An infinite range is cut off.";
  if (!slice.marks.cuts.empty()) text += " The lines are the borders of the certificate's boxes.";
  if (!slice.marks.witness.empty()) {
    text +=
        samples.axes.size() == 1 ? " The red line is the witness." : " The ring is the witness.";
  }
  return slice.marks.open_lo.empty() ? text : text + " The amber box is still open.";
}

std::vector<Figure> draw_claim(const Entry& entry) {
  const Claim& claim = entry.claim();
  Slice slice = slice_of(claim, entry.record.finding);
  if (free_names(slice.instance).empty() || free_names(slice.instance).size() > 2) return {};
  std::vector<Expr> outputs = sides_of(claim, slice);
  const std::size_t side_count = outputs.size();
  const Expr margin = margin_of(slice.instance, entry.fails());
  if (margin) outputs.push_back(margin);
  if (outputs.empty()) return {};
  const std::optional<Samples> samples =
      sample(slice.instance, outputs, slice.marks.witness, claim_budget);
  if (!samples) return {};

  const std::vector<Axis>& axes = samples->axes;
  const std::span<const std::vector<double>> values = samples->values;
  std::vector<Figure> figures;
  if (axes.size() == 2 && entry.record.finding.verdict == kernel::Verdict::proved) {
    slice.marks.cuts = cuts_of(entry.account.pieces);
  }
  if (side_count > 0) {
    std::vector<std::string> keys = {"left"};
    for (std::size_t i = 2; i < side_count; ++i) keys.emplace_back("next");
    keys.emplace_back("right");
    figures.push_back({draw_curves(axes[0], values.first(side_count), slice.marks, false),
                       "The sides, sampled." + remarks(slice, *samples), keys, true});
  }
  const auto is_nonzero = [](double x) { return std::abs(x) > 0; };
  if (margin && std::ranges::any_of(values.back(), is_nonzero)) {
    figures.push_back(
        {axes.size() == 1 ? draw_curves(axes[0], values.last(1), slice.marks, true)
                          : draw_map(axes[0], axes[1], values.back(), slice.marks, true),
         (entry.margin ? "The margin, sampled."
                       : "The margin, sampled; it is negative where the claim fails. " +
                             least_sample(*samples)) +
             remarks(slice, *samples),
         {}});
  }
  return figures;
}

std::vector<Figure> draw_plot(const Claim& plot) {
  if (plot.syntax->shows.size() > max_curves) {
    throw arith::Unsupported(format_text("it has more than {} shows", max_curves));
  }
  std::vector<Expr> curves;
  for (std::size_t i = 0; i < plot.syntax->shows.size(); ++i) {
    const std::vector<language::SourceComparison> links = links_of(plot, {}, i);
    if (links.empty()) throw arith::Unsupported("a show is not a number");
    curves.push_back(links.front().left);
  }
  const std::optional<Samples> samples = sample(instantiate(plot, {}), curves, {}, plot_budget);
  if (!samples) throw arith::Unsupported("it is too costly, or a range is empty or too wide");
  const std::vector<Axis>& axes = samples->axes;
  const std::vector<std::string> keys = [&] {
    std::vector<std::string> formulas = typeset_curves(plot, mathml_notation());
    for (std::string& formula : formulas) formula.insert(0, "<math>").append("</math>");
    return formulas;
  }();
  const std::string caption = plot.id + (samples->is_cut ? " (sampled; cut off)" : " (sampled)");
  std::vector<Figure> figures;
  if (axes.size() == 1) {
    figures.push_back({draw_curves(axes[0], samples->values, {}, false), caption, keys, true});
  }
  for (std::size_t i = 0; axes.size() == 2 && i < curves.size(); ++i) {
    figures.push_back(
        {draw_map(axes[0], axes[1], samples->values[i], {}, false), caption, {keys[i]}});
  }
  for (Figure& figure : figures) {
    if (figure.svg.empty()) figure.caption = plot.id + " is not drawn: no sample has a value";
  }
  return figures;
}

/// What `draw` gives within `time` and `memory` bytes, or one figure whose caption says why there
/// is none.
template <class Draw>
std::vector<Figure> attempt(const Claim& claim, std::chrono::duration<double> time,
                            std::ptrdiff_t memory, Draw draw) {
  try {
    const arith::MemoryBudgetScope memory_budget(memory);
    const arith::DeadlineScope deadline(arith::deadline_after(time));
    arith::check_deadline();
    return draw();
  } catch (const std::exception& error) {  // A picture is never worth a failed run.
    const std::string_view why = error.what();
    return {{"", format_text("{} is not drawn: {}", claim.id, why.substr(0, why.find('\n'))), {}}};
  }
}

}  // namespace

std::vector<Figure> figures_of(const Entry& entry, std::ptrdiff_t memory) {
  const Claim& claim = entry.claim();
  if (entry.unchecked || !claim.syntax || claim.syntax->shows.empty() ||
      !entry.record.error.empty())
    return {};
  std::vector<Figure> figures;
  if (!ranges_over_measures(claim))
    figures = attempt(claim, claim_time, memory, [&] { return draw_claim(entry); });
  if (const std::optional<kernel::Sampling>& sampling = entry.record.finding.sampling) {
    figures.push_back(
        {draw_histogram(*sampling), "The margins of the random samples, by decade.", {}});
  }
  std::erase_if(figures, [](const Figure& figure) { return figure.svg.empty(); });
  return figures;
}

std::vector<Figure> figures_of_plot(const Claim& plot, std::ptrdiff_t memory) {
  return attempt(plot, plot_time, memory, [&] { return draw_plot(plot); });
}

}  // namespace lemmacert::reports

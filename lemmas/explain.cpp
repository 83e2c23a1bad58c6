#include "lemmas/explain.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "arith/decimal.h"
#include "arith/format.h"
#include "language/expr/print.h"
#include "lemmas/numeric/recognise.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;
using language::Kind;
using State = Subdivision::State;

/// Looking at the sides of an equation must not overrun the claim's time by much.
constexpr std::chrono::milliseconds time_for_agreement{400};

std::string agreement(const Goal& goal) {
  const arith::DeadlineScope deadline(std::chrono::steady_clock::now() + time_for_agreement);
  std::string text = "no rule proves the sides equal";
  try {
    const Probe probe(goal);
    for (const int bits : {53, 128}) {
      const std::vector<DoubleInterval> gaps =
          probe.values(goal.statement[1] - goal.statement[0], bits, 4);
      if (gaps.empty() || !std::ranges::all_of(gaps, &DoubleInterval::is_finite)) break;
      const double widest =
          std::ranges::max(gaps, {}, &DoubleInterval::log2_magnitude).symmetric().hi();
      text = format_text(
          "no rule proves the sides equal; they agree within {:.0e} at {} sample point{}",
          1.5 * widest, gaps.size(), gaps.size() == 1 ? "" : "s");
    }
  } catch (const arith::Timeout&) {
    return text;
  }
  return text;
}

/// The hint that names the place, with each value as the exact number that it seems to be.
std::string tight_hint(const Goal& goal, const UnresolvedRegion& unresolved_region) {
  std::vector<std::string> values;
  for (std::size_t i = 0; i < unresolved_region.centre.size(); ++i) {
    const std::vector<Expr> guesses =
        exact_values_near(unresolved_region.centre[i], constants_in(goal.statement));
    values.push_back(goal.variables[i].symbol.name() + " = " +
                     (guesses.empty() ? "..." : to_short_text(guesses[0])));
  }
  return format_text("`hint tight {}`", join_texts(values));
}

void explain_unresolved_region(const Goal& goal, const UnresolvedRegion& unresolved_region,
                               kernel::ClaimResult& finding) {
  if (!std::ranges::all_of(unresolved_region.box, [](const DoubleInterval& range) {
        return range.log2_magnitude() < 64;
      })) {
    finding.reason = "no rule bounds the claim out to infinity";
    finding.advice =
        "a bounded range would probably go through; for the rest, try `hint substitute`, or "
        "`using` a simpler bound";
  } else if (unresolved_region.state == State::open) {
    finding.reason = "the subdivision needs more boxes than there was time for";
    finding.advice = "raise --timeout, or narrow the ranges";
  } else {
    finding.reason = "the sides are equal there, or too close to separate, or one has no value";
    finding.advice = "give the exact place or curve, as in " + tight_hint(goal, unresolved_region) +
                     "; or leave that region out, or allow a small margin";
  }
}

}  // namespace

kernel::ClaimResult explain(const std::optional<ClaimSearch::Remainder>& remainder,
                            bool is_out_of_time) {
  kernel::ClaimResult finding;
  finding.reason = is_out_of_time ? "out of time" : "no rule settles it";
  if (is_out_of_time) finding.advice = "raise --timeout";
  if (!remainder) return finding;

  const auto& [pins, goal, unresolved_region, unsupported] = *remainder;
  for (const auto& [name, value] : pins)
    finding.open_region.push_back({name, "{" + to_text(value) + "}"});
  if (!unsupported.empty()) {
    finding.reason = unsupported;
  } else if (goal.statement.is(Kind::equal)) {
    finding.reason = agreement(goal);
    finding.advice =
        "a bound on the difference of the sides, on bounded ranges, would probably go through";
  } else if (unresolved_region) {
    explain_unresolved_region(goal, *unresolved_region, finding);
    for (std::size_t i = 0; i < unresolved_region->box.size(); ++i) {
      finding.open_region.push_back(
          {goal.variables[i].symbol.name(), to_decimal(unresolved_region->box[i], 6)});
    }
  }
  return finding;
}

}  // namespace lemmacert::lemmas

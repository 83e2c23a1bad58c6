#include "properties/sample_statistics.h"

#include <algorithm>
#include <cmath>

#include "arith/format.h"

namespace lemmacert::properties {
namespace {

using kernel::Sampling;

constexpr long most_discarded_per_passed = 10;
constexpr long least_ordinary_passed_per_unsettled = 4;

}  // namespace

void SampleStatistics::count(Outcome outcome, bool is_ordinary) {
  switch (outcome) {
    case Outcome::held: ++sampling_.held; break;
    case Outcome::agreed: ++sampling_.agreed; break;
    case Outcome::unsettled: ++sampling_.unsettled; break;
    case Outcome::discarded: ++sampling_.discarded; return;
  }
  if (is_ordinary) ++(outcome == Outcome::unsettled ? ordinary_unsettled_ : ordinary_passed_);
}

bool SampleStatistics::count_margin(double margin) {
  if (!std::isfinite(margin)) return false;
  margin = std::max(0.0, margin);
  const double decade = std::clamp<double>(std::floor(std::log10(margin)), Sampling::first_decade,
                                           Sampling::last_decade);
  ++sampling_.margins_by_decade[static_cast<int>(decade)];
  if (sampling_.smallest_margin && *sampling_.smallest_margin <= margin) return false;
  sampling_.smallest_margin = margin;
  return true;
}

// Samples at ties and extreme scales are meant to be hard to judge, so more of them may be lost.
std::optional<kernel::ClaimResult> SampleStatistics::validate_coverage() const {
  kernel::ClaimResult finding;
  const long in_domain = sampling_.passed() + sampling_.unsettled;
  if (sampling_.unsettled > sampling_.passed() ||
      ordinary_unsettled_ * least_ordinary_passed_per_unsettled > ordinary_passed_) {
    finding.reason = format_text("too many samples could not be judged: {} of {}",
                                 sampling_.unsettled, in_domain);
    finding.advice = "narrow the ranges, or allow a small margin";
  } else if (in_domain == 0 || sampling_.discarded > most_discarded_per_passed * in_domain) {
    finding.reason = format_text("too few samples meet the ranges and assumptions: {} of {}",
                                 in_domain, in_domain + sampling_.discarded);
    finding.advice = "write an assumption as a range or a `let`, as in `for y in [0, 1 - x]`";
  } else {
    return std::nullopt;
  }
  return finding;
}

}  // namespace lemmacert::properties

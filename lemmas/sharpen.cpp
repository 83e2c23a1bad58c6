#include "lemmas/sharpen.h"

#include <algorithm>

#include "lemmas/decide.h"

namespace lemmacert::lemmas {
namespace {

using arith::Rational;
using kernel::Verdict;

/// The greatest power of ten that is at most x, which is positive.
Rational decade_of(const Rational& x) {
  Rational power = 1;
  while (power > x) power /= 10;
  while (power * 10 <= x) power *= 10;
  return power;
}

/// A multiple of the unit about this far from lo to hi, and strictly between; the shorter the
/// better.
std::optional<Rational> decimal_between(const Rational& lo, const Rational& hi,
                                        const Rational& share, const Rational& unit) {
  const Rational step = std::max(unit, decade_of((hi - lo) / 4));
  const Rational value = ((lo + share * (hi - lo)) / step + Rational(1, 2)).floor() * step;
  return lo < value && value < hi ? std::optional(value) : std::nullopt;
}

}  // namespace

bool Bracket::has_turn() const {
  return low.finding.verdict != Verdict::undecided && high.finding.verdict != Verdict::undecided &&
         (low.finding.verdict == Verdict::proved) != (high.finding.verdict == Verdict::proved);
}

Bracket sharpen(const language::Claim& claim, const std::string& name, const Rational& lo,
                const Rational& hi, int digits, std::chrono::duration<double> timeout) {
  const auto decide_at = [&](const Rational& value) {
    return Bracket::End{value, decide(with_constant(claim, name, value), timeout)};
  };
  Bracket bracket{decide_at(lo), decide_at(hi), {}};
  // A turn at 0 has no significant digits, so there they count from the size of the first range.
  const Rational least_size = (hi - lo) / Rational(10).pow(digits);
  while (bracket.has_turn()) {
    const Rational& a = bracket.low.value;
    const Rational& b = bracket.high.value;
    const Rational unit =
        decade_of(std::max({a.abs(), b.abs(), least_size})) / Rational(10).pow(digits - 1);
    std::optional<Bracket::End> middle;
    // The claim is hardest right at its turn, so other places may be decided where the middle is
    // not.
    for (const Rational& share : {Rational(1, 2), Rational(1, 4), Rational(3, 4)}) {
      const std::optional<Rational> value = decimal_between(a, b, share, unit);
      if (!value || (middle && middle->value == *value)) continue;
      middle = decide_at(*value);
      if (middle->finding.verdict != Verdict::undecided) break;
    }
    if (!middle) break;
    if (middle->finding.verdict == Verdict::undecided) {
      bracket.shortfall = "undecided at " + name + " = " + middle->value.to_string() + ": " +
                          middle->finding.reason;
      break;
    }
    const bool is_like_low = (middle->finding.verdict == Verdict::proved) ==
                             (bracket.low.finding.verdict == Verdict::proved);
    (is_like_low ? bracket.low : bracket.high) = std::move(*middle);
  }
  return bracket;
}

}  // namespace lemmacert::lemmas

#include "properties/shrink.h"

#include <rapidcheck.h>

#include <algorithm>

#include "arith/deadline.h"

namespace lemmacert::properties {
namespace {

using language::Claim;
using language::VariableAssignment;
using lemmas::Judgement;

constexpr std::size_t most_earlier_cases = 64;
constexpr int most_bits = 128;

/// The first case that the pins extend.
std::span<const VariableAssignment>::iterator case_of(std::span<const VariableAssignment> cases,
                                                      const VariableAssignment& pins) {
  return std::ranges::find_if(cases, [&](const VariableAssignment& candidate) {
    return std::ranges::all_of(candidate, [&](const auto& pin) {
      const auto found = pins.find(pin.first);
      return found != pins.end() && (!pin.second.is_constant() || found->second == pin.second);
    });
  });
}

/// Each atom left out, with its weight given to another one or, where that may be, to none.
void add_fewer_atoms(const Claim& claim, const VariableAssignment& pins,
                     std::vector<VariableAssignment>& smaller) {
  for (const language::MeasureVariable& measure : instantiate(claim, pins).measures) {
    const std::ptrdiff_t count = std::ssize(measure.value.points);
    for (std::ptrdiff_t gone = 0; gone < count && count > 1; ++gone) {
      for (std::ptrdiff_t heir = 0; heir < count; ++heir) {
        if (heir == gone && measure.is_probability) continue;
        language::MeasureVariable fewer = measure;
        auto& [points, weights, valid, is_positive] = fewer.value;
        weights[heir] = weights[heir] + weights[gone];
        points.erase(points.begin() + gone);
        weights.erase(weights.begin() + gone);
        fewer.pin(smaller.emplace_back(pins));
      }
    }
  }
}

/// Each measure scaled so that its first weight is 1 or -1, which no change of one weight reaches.
void add_rescaled(const Claim& claim, const VariableAssignment& pins,
                  std::vector<VariableAssignment>& smaller) {
  for (language::MeasureVariable measure : instantiate(claim, pins).measures) {
    const language::Rational* first = measure.value.weights[0].number();
    if (measure.is_probability || first == nullptr || first->is_zero() || first->abs().is_one())
      continue;
    measure.value = language::Expr(1 / first->abs()) * measure.value;
    measure.pin(smaller.emplace_back(pins));
  }
}

class Shrinker {
 public:
  Shrinker(const Claim& claim, std::span<const VariableAssignment> cases)
      : claim_(claim), cases_(cases) {}

  /// Each lies in an earlier case, or has one more measure in scale, so shrinking ends.
  [[nodiscard]] rc::Seq<VariableAssignment> smaller(const VariableAssignment& pins) const {
    std::vector<VariableAssignment> found;
    add_fewer_atoms(claim_, pins, found);
    const auto position = static_cast<std::size_t>(case_of(cases_, pins) - cases_.begin());
    for (const VariableAssignment& earlier : cases_.first(std::min(position, most_earlier_cases))) {
      const Setting setting = in_case(earlier, pins);
      if (setting.point.size() < setting.goal.variables.size()) continue;
      VariableAssignment moved = lemmas::pins_at(earlier, setting.goal.symbols(), setting.point);
      if (moved != pins) found.push_back(std::move(moved));
    }
    add_rescaled(claim_, pins, found);
    return rc::seq::fromContainer(std::move(found));
  }

  [[nodiscard]] bool fails(const VariableAssignment& pins) const {
    const auto part = case_of(cases_, pins);
    if (part == cases_.end()) return false;
    const auto [goal, point] = in_case(*part, pins);
    return lemmas::PointEvaluator(goal).judge(point, most_bits) == Judgement::fails;
  }

  [[nodiscard]] VariableAssignment with_short_values(const VariableAssignment& pins) const {
    const VariableAssignment& part = *case_of(cases_, pins);
    const auto [goal, point] = in_case(part, pins);
    return lemmas::pins_at(part, goal.symbols(),
                           lemmas::PointEvaluator(goal).simplest(point, most_bits));
  }

 private:
  struct Setting {
    kernel::Goal goal;
    lemmas::ExactPoint point;
  };

  /// The case's goal, and those of its variables' values that the pins have.
  [[nodiscard]] Setting in_case(const VariableAssignment& part,
                                const VariableAssignment& pins) const {
    Setting setting{lemmas::whole_of(instantiate(claim_, part)), {}};
    for (const language::Expr& symbol : setting.goal.symbols()) {
      if (pins.contains(symbol.name())) setting.point.push_back(pins.at(symbol.name()));
    }
    return setting;
  }

  const Claim& claim_;
  std::span<const VariableAssignment> cases_;
};

}  // namespace

void shrink(const Claim& claim, std::span<const VariableAssignment> cases,
            Counterexample& counterexample) {
  if (cases.size() == 1) return;
  const Shrinker shrinker(claim, cases);
  // RapidCheck drops what a shrinker throws, so only the test of a candidate ends at the deadline.
  const auto tree = rc::shrinkable::shrinkRecur(
      counterexample.pins, [&](const VariableAssignment& pins) { return shrinker.smaller(pins); });
  try {
    const auto [smallest, steps] = rc::shrinkable::findLocalMin(
        tree, [&](const VariableAssignment& pins) { return shrinker.fails(pins); });
    if (steps == 0) return;
    if (auto found = counterexample_at(claim, shrinker.with_short_values(smallest)))
      counterexample = std::move(*found);
  } catch (const arith::Timeout&) {
    return;
  }
}

}  // namespace lemmacert::properties

#include "lemmas/tactics/task.h"

#include <algorithm>

namespace lemmacert::lemmas {
namespace {

/// What integrals aim for on the fast path: enough for most margins, and cheaper than all the bits.
constexpr int fast_accuracy = 34;

}  // namespace

Proof Task::reduce(const Step& step) {
  const std::optional<std::vector<Goal>> goals = prover.apply(goal, step);
  if (!goals) return std::nullopt;
  is_settled = true;
  return finish(step, *goals, all());
}

Proof Task::guess(const Step& step) {
  if (!may_guess()) return std::nullopt;
  const std::optional<std::vector<Goal>> goals = plausible(step);
  return goals ? finish(step, *goals, share()) : std::nullopt;
}

Proof Task::attempt(const Step& step) {
  const std::optional<std::vector<Goal>> goals = plausible(step);
  return goals ? finish(step, *goals, {work_left() * trial_share, depth}) : std::nullopt;
}

std::optional<std::vector<Goal>> Task::plausible(const Step& step) {
  std::optional<std::vector<Goal>> goals = prover.apply(goal, step);
  if (goals &&
      std::ranges::any_of(*goals, [&](const Goal& part) { return prover.is_seen_false(part); }))
    goals.reset();
  return goals;
}

Proof Task::finish(const Step& step, const std::vector<Goal>& goals, SearchBudget search_budget) {
  const Proof parts = prover.prove_all(goals, search_budget);
  return parts ? Proof(step.to_text() + '\n' + *parts) : std::nullopt;
}

bool Task::may_guess() const {
  if (depth <= 0) return false;
  if (work_left() <= 0) prover.record_budget_exhausted();
  return work_left() > 0;
}

const Subdivision* Task::subdivide(int bits, double work) {
  using State = Subdivision::State;
  Prover::GoalState& known = prover.get_goal_state(goal);
  std::unique_ptr<Subdivision>& subdivision = known.subdivisions[bits];
  if (!subdivision) {
    std::optional<kernel::Box> bounds = bounding_box(goal);
    if (!bounds) return nullptr;
    // One bit more than doubles have stands for doubles at their full accuracy.
    constexpr int fast = kernel::Precision::double_bits;
    const kernel::Precision precision = bits == fast ? kernel::Precision{fast, {fast_accuracy}}
                                        : bits == fast + 1 ? kernel::Precision{fast, {50}}
                                                           : kernel::Precision{bits, {bits - 24}};
    subdivision = std::make_unique<Subdivision>(goal, std::move(*bounds), precision);
  }
  if (subdivision->state() != State::open || work <= 0) return subdivision.get();

  prover.spend(subdivision->advance(work));
  const State state = subdivision->state();
  if (state != State::covered)
    prover.record_unresolved_region(goal, subdivision->get_unresolved_box(), state);
  if (state == State::fails && !subdivision->is_unresolved_on_face()) {
    // Bounds are rounded outward, so a box of a few doubles may lie outside the domain.
    const auto is_wide = [](const arith::DoubleInterval& range) {
      return range.log2_width() > range.log2_magnitude() - 48;
    };
    known.is_false = std::ranges::all_of(subdivision->get_unresolved_box(), is_wide);
  }
  return subdivision.get();
}

std::optional<Comparison> Task::inequality() const {
  return goal.statement.is(Kind::equal) ? std::nullopt : Comparison::of(goal.statement);
}

Proof proof_by(const Subdivision* subdivision) {
  if (subdivision == nullptr) return "evident\n";
  if (subdivision->state() != Subdivision::State::covered) return std::nullopt;
  return "cover " + subdivision->cover().to_text() + '\n';
}

}  // namespace lemmacert::lemmas

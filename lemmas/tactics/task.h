#pragma once

#include <optional>
#include <vector>

#include "kernel/rules/rules.h"
#include "lemmas/prover.h"

namespace lemmacert::lemmas {

using kernel::Comparison;
using kernel::Step;
using language::Kind;
using language::Op;
using language::Range;
using language::Rational;

/// One try at one goal: what the tactics share.
class Task {
 public:
  /// Of the work left, what a step that may fail can use. Proofs nest many such steps.
  static constexpr double trial_share = 0.75;

  Task(Prover& prover, const Goal& goal, SearchBudget search_budget)
      : prover(prover),
        goal(goal),
        depth(search_budget.depth),
        work_limit_(prover.work_done() + search_budget.work) {}

  /// A step that loses nothing, so that its goals get all that is left.
  [[nodiscard]] Proof reduce(const Step& step);
  /// A step that may be a mistake. It uses up one level of depth and a share of the work, and is
  /// dropped at once if samples contradict one of its goals.
  [[nodiscard]] Proof guess(const Step& step);
  /// The same for a step that is one of few choices, and so uses up no depth.
  [[nodiscard]] Proof attempt(const Step& step);
  /// The goals of a step, unless it does not apply or samples contradict one of them.
  [[nodiscard]] std::optional<std::vector<Goal>> plausible(const Step& step);
  /// The step's line, then proofs of its goals.
  [[nodiscard]] Proof finish(const Step& step, const std::vector<Goal>& goals,
                             SearchBudget search_budget);

  [[nodiscard]] double work_left() const { return work_limit_ - prover.work_done(); }
  [[nodiscard]] SearchBudget all() const { return {work_left(), depth}; }
  [[nodiscard]] SearchBudget share() const { return {work_left() * trial_share, depth - 1}; }
  /// Whether there is depth and work left for a guess.
  [[nodiscard]] bool may_guess() const;

  /// Lets the goal's subdivision in this precision do some more work. Null if the domain is empty.
  const Subdivision* subdivide(int bits, double work);
  [[nodiscard]] const Probe& probe() const { return prover.probe(goal); }
  /// The statement, if it is `<` or `<=`.
  [[nodiscard]] std::optional<Comparison> inequality() const;

  Prover& prover;
  const Goal& goal;
  int depth;
  /// Set by a tactic that has shown all others to be pointless.
  bool is_settled = false;

 private:
  double work_limit_;
};

/// The certificate line of a finished subdivision.
[[nodiscard]] Proof proof_by(const Subdivision* subdivision);

}  // namespace lemmacert::lemmas

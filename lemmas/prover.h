#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kernel/rules/rules.h"
#include "language/instance.h"
#include "lemmas/numeric/sampler.h"
#include "lemmas/numeric/subdivision.h"

namespace lemmacert::lemmas {

/// Lines of a certificate, if a proof was found.
using Proof = std::optional<std::string>;

/// What a search may spend. Work is counted in fast interval operations and never by the clock, so
/// that a proof does not depend on the machine.
struct SearchBudget {
  double work = 0;
  /// How many more steps that are guesses may be nested. At 0 only routine steps are taken.
  int depth = 0;
};

/// A place where a subdivision stopped, in the claim's own variables.
struct UnresolvedRegion {
  kernel::Box box;
  Point centre;
  Subdivision::State state = Subdivision::State::open;
};

/// Searches for proofs of goals, and remembers what it has found out about each. Nothing here is
/// trusted.
class Prover {
 public:
  /// What is known of one goal.
  struct GoalState {
    Proof proof;
    bool is_false = false;
    bool is_in_progress = false;
    /// The greatest effort that failed. Its work is infinite if more would not have helped.
    SearchBudget failed{-1, -1};
    std::optional<Probe> probe;
    /// Of steps with no arguments, by rule. Exact algebra is costly, and each round asks again.
    std::map<std::string, std::optional<std::vector<Goal>>> outcomes;
    /// By bits of precision.
    std::map<int, std::unique_ptr<Subdivision>> subdivisions;
  };

  Prover() = default;
  /// `lemmas` are for the rule `use`.
  Prover(std::vector<Goal> lemmas, std::vector<language::Hint> hints)
      : lemmas_(std::move(lemmas)), hints_(std::move(hints)) {}

  [[nodiscard]] Proof prove(const Goal& goal, SearchBudget search_budget);
  /// Proofs of all of them in order, or nothing.
  [[nodiscard]] Proof prove_all(const std::vector<Goal>& goals, SearchBudget search_budget);

  /// The goals that the step leaves, or nothing if it does not apply.
  [[nodiscard]] std::optional<std::vector<Goal>> apply(const Goal& goal, const kernel::Step& step);
  [[nodiscard]] GoalState& get_goal_state(const Goal& goal);
  [[nodiscard]] const Probe& probe(const Goal& goal);
  [[nodiscard]] bool is_seen_false(const Goal& goal);
  [[nodiscard]] const std::vector<Goal>& lemmas() const { return lemmas_; }

  [[nodiscard]] const std::vector<language::Hint>& hints() const { return hints_; }

  void spend(double work) { work_done_ += work; }
  [[nodiscard]] double work_done() const { return work_done_; }
  /// Notes that a search stopped for lack of work, so that more may help.
  void record_budget_exhausted() { ++shortages_; }
  [[nodiscard]] std::size_t shortages() const { return shortages_; }

  void record_unresolved_region(const Goal& goal, const kernel::Box& box, Subdivision::State state);
  /// Those noted since the last call.
  [[nodiscard]] std::vector<UnresolvedRegion> take_unresolved_regions() {
    return std::exchange(unresolved_regions_, {});
  }
  void note_unsupported(const std::string& reason) { unsupported_ = reason; }
  /// Why the last construct without a rule has none.
  [[nodiscard]] const std::string& unsupported() const { return unsupported_; }

 private:
  std::optional<std::vector<Goal>> try_step(const Goal& goal, const kernel::Step& step);

  struct KeyOrder {
    bool operator()(const std::vector<Expr>& a, const std::vector<Expr>& b) const;
  };

  std::vector<Goal> lemmas_;
  std::vector<language::Hint> hints_;
  std::map<std::vector<Expr>, GoalState, KeyOrder> knowledge_;
  std::vector<UnresolvedRegion> unresolved_regions_;
  std::string unsupported_;
  double work_done_ = 0;
  std::size_t shortages_ = 0;
};

}  // namespace lemmacert::lemmas

#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "lemmas/prover.h"
#include "tests/lemmas/step_fuzzer/false_claims.h"

namespace lemmacert::step_fuzzer {

struct StepCount {
  long applied = 0, rejected = 0;
};

struct Statistics {
  /// By rule, and "cover". A repetition of a step on the same goal is not run or counted.
  std::map<std::string, StepCount> steps;
  long step_count = 0;
  /// Applied steps that left no subgoal with a known counterexample, so that proofs were tried.
  long unrefuted_count = 0;
};

/// Applies random steps to the goals of one false claim.
///
/// A sound step leaves some subgoal false. If a sample shows which, later steps go on from that
/// one. Otherwise the subgoals are closed if possible, and then their siblings up to the root.
class ProofAttempt {
 public:
  /// The last of `goals` is the false one. The references must outlive this.
  ProofAttempt(std::vector<kernel::Goal> goals, const Witness& witness,
               std::span<const kernel::Goal> lemmas, testing::Grammar& grammar,
               Statistics& statistics);

  /// Returns a proof of all the goals, if this step completes one.
  [[nodiscard]] lemmas::Proof try_random_step();

 private:
  /// The subgoals of a step, of which the one at `false_index` is taken to be false.
  struct Node {
    const Node* parent;
    std::string line;
    std::vector<kernel::Goal> goals;
    std::size_t false_index;
    Witness witness;
    std::set<std::string> tried_lines{};

    [[nodiscard]] const kernel::Goal& get_goal() const { return goals[false_index]; }
  };

  lemmas::Proof try_step(Node& node);
  lemmas::Proof try_cover(Node& node);
  void add_node(Node node);
  std::optional<Witness> find_counterexample(const kernel::Goal& goal, const Witness& inherited);
  lemmas::Proof close_goal(const kernel::Goal& goal);
  lemmas::Proof complete_proof(const Node& node, const std::string& proof);

  std::span<const kernel::Goal> lemmas_;
  testing::Grammar& grammar_;
  Statistics& statistics_;
  std::deque<Node> nodes_;
  /// Results of close_goal, by kernel::job_key.
  std::map<std::string, lemmas::Proof> closed_;
  lemmas::Prover prover_;
};

}  // namespace lemmacert::step_fuzzer

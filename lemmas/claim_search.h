#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lemmas/witness/certify_point.h"
#include "lemmas/witness/counterexample_search.h"

namespace lemmacert::lemmas {

/// Takes turns at proving and refuting one claim, with more effort in each round.
class ClaimSearch {
 public:
  /// What is left open.
  struct Remainder {
    language::VariableAssignment pins;
    Goal goal;
    std::optional<UnresolvedRegion> unresolved_region;
    /// Why a construct in it has no rule, if that is so.
    std::string unsupported;
  };

  /// The claim must outlive this.
  explicit ClaimSearch(const language::Claim& claim) : claim_(claim) {}

  /// Runs until it has a proposal or nothing more to try. Throws arith::Timeout at the deadline.
  [[nodiscard]] std::optional<Proposal> run();
  [[nodiscard]] const std::optional<Remainder>& remainder() const { return remainder_; }
  /// Whether the domain is shown to have no point. For a claim that has been proved.
  [[nodiscard]] bool is_vacuous() const;

 private:
  struct Case {
    language::VariableAssignment pins;
    language::Instance instance;
    std::vector<Goal> goals;
    std::vector<Proof> proofs;
    std::unique_ptr<Prover> prover;
    std::unique_ptr<CounterexampleSearch> counterexample_search;
  };

  void begin();
  [[nodiscard]] bool is_over() const;
  std::optional<Proposal> run_round();
  void advance_lemmas();
  /// Whether all goals of the case are proved.
  bool advance_proof(Case& part, SearchBudget search_budget,
                     std::vector<UnresolvedRegion>& unresolved_regions);
  std::optional<Proposal> find_counterexample(
      Case& part, const std::vector<UnresolvedRegion>& unresolved_regions,
      SearchBudget search_budget) const;

  const language::Claim& claim_;
  std::vector<Case> cases_;
  std::optional<Remainder> remainder_;
  /// For each claim named by `using`, until it is decided.
  std::vector<std::unique_ptr<ClaimSearch>> lemma_searches_;
  std::vector<Goal> lemmas_;
  std::string lemma_proofs_;
  int round_ = 0;
  bool could_use_more_work_ = false;
};

}  // namespace lemmacert::lemmas

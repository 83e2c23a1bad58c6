#include "lemmas/claim_search.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "kernel/check.h"

namespace lemmacert::lemmas {
namespace {

constexpr int max_depth = 10;
/// From this round on the depth is the greatest, and counterexamples have been tried.
constexpr int last_needed_round = 5;

/// The first round takes routine steps only, so that a false claim is caught before any guessing.
SearchBudget get_round_budget(int round) {
  return {1e8 * std::pow(4, round), std::min(round == 0 ? 0 : 2 + 2 * round, max_depth)};
}

}  // namespace

std::optional<Proposal> ClaimSearch::run() {
  while (!is_over()) {
    if (std::optional<Proposal> proposal = run_round()) return proposal;
  }
  return std::nullopt;
}

bool ClaimSearch::is_over() const { return round_ > last_needed_round && !could_use_more_work_; }

void ClaimSearch::begin() {
  for (language::VariableAssignment& pins : enumerate_cases(claim_)) {
    arith::check_deadline();
    Case& part = cases_.emplace_back();
    part.pins = std::move(pins);
    part.instance = instantiate(claim_, part.pins);
    part.goals = kernel::goals_of(part.instance);
    part.proofs.resize(part.goals.size());
  }
  for (const auto& lemma : claim_.lemmas)
    lemma_searches_.push_back(std::make_unique<ClaimSearch>(*lemma));
}

std::optional<Proposal> ClaimSearch::run_round() {
  if (round_ == 0) begin();
  const SearchBudget search_budget = get_round_budget(round_++);
  could_use_more_work_ = false;
  advance_lemmas();

  bool is_proved = true;
  for (Case& part : cases_) {
    std::vector<UnresolvedRegion> unresolved_regions;
    if (advance_proof(part, search_budget, unresolved_regions)) continue;
    is_proved = false;
    if (std::optional<Proposal> witness =
            find_counterexample(part, unresolved_regions, search_budget))
      return witness;
  }
  if (!is_proved) return std::nullopt;
  Proposal proposal{kernel::Verdict::proved, lemma_proofs_};
  for (const Case& part : cases_) {
    for (const Proof& proof : part.proofs) proposal.body += proof.value_or("");
  }
  return proposal;
}

// Lemmas keep pace with the claim, so that one that cannot be proved does not hold it up.
void ClaimSearch::advance_lemmas() {
  for (std::size_t i = 0; i < lemma_searches_.size() && round_ > 1; ++i) {
    std::unique_ptr<ClaimSearch>& search = lemma_searches_[i];
    std::optional<Proposal> proposal;
    try {
      while (search && !proposal && search->round_ < round_ && !search->is_over())
        proposal = search->run_round();
    } catch (const arith::Unsupported&) {
      search.reset();
    }
    could_use_more_work_ = could_use_more_work_ || (search && (proposal || !search->is_over()));
    if (!proposal) continue;
    search.reset();
    if (proposal->verdict != kernel::Verdict::proved) continue;
    lemma_proofs_ += "lemma " + std::to_string(i) + '\n' + proposal->body + "qed\n";
    std::ranges::move(kernel::lemmas_of(*claim_.lemmas[i]), std::back_inserter(lemmas_));
    for (Case& part : cases_) part.prover.reset();
  }
}

bool ClaimSearch::advance_proof(Case& part, SearchBudget search_budget,
                                std::vector<UnresolvedRegion>& unresolved_regions) {
  bool is_proved = true;
  for (std::size_t i = 0; i < part.goals.size(); ++i) {
    if (part.proofs[i]) continue;
    if (!part.prover) part.prover = std::make_unique<Prover>(lemmas_, part.instance.hints);
    Prover& prover = *part.prover;
    const Goal& goal = part.goals[i];
    if (!remainder_) remainder_ = Remainder{part.pins, goal, {}, {}};

    const std::size_t shortages = prover.shortages();
    part.proofs[i] = prover.prove(goal, search_budget);
    std::vector<UnresolvedRegion> met = prover.take_unresolved_regions();
    const bool is_reported =
        remainder_->goal.statement == goal.statement && remainder_->pins == part.pins;
    if (part.proofs[i]) {
      if (is_reported) remainder_.reset();
      continue;
    }
    is_proved = false;
    could_use_more_work_ = could_use_more_work_ || prover.shortages() > shortages;
    if (is_reported) {
      remainder_->unsupported = prover.unsupported();
      const auto last = std::find_if(met.rbegin(), met.rend(), [](const UnresolvedRegion& o) {
        return o.state != Subdivision::State::fails;
      });
      if (last != met.rend()) remainder_->unresolved_region = *last;
    }
    std::ranges::move(met, std::back_inserter(unresolved_regions));
  }
  if (is_proved) part.prover.reset();
  return is_proved;
}

std::optional<Proposal> ClaimSearch::find_counterexample(
    Case& part, const std::vector<UnresolvedRegion>& unresolved_regions,
    SearchBudget search_budget) const {
  if (!part.counterexample_search)
    part.counterexample_search = std::make_unique<CounterexampleSearch>(whole_of(part.instance));
  const std::vector<Expr> symbols = part.goals.back().symbols();
  // A goal about an early clause knows only the variables before it.
  std::vector<UnresolvedRegion> leads = unresolved_regions;
  for (UnresolvedRegion& lead : leads) lead.centre.resize(symbols.size(), 0);

  std::optional<Proposal> found;
  part.counterexample_search->find_counterexample(
      leads, search_budget.work / 100, [&](const ExactPoint& point) {
        found = certify_point(claim_, pins_at(part.pins, symbols, point),
                              {search_budget.work / 4, search_budget.depth});
        return found.has_value();
      });
  return found;
}

bool ClaimSearch::is_vacuous() const {
  return std::ranges::all_of(cases_, [](const Case& part) {
    const Goal domain = kernel::domain_of(part.instance);
    const auto has_room = [](const kernel::Variable& variable) {
      return variable.range.expr().is_constant() && !variable.range.integer &&
             approximate(variable.range.lo) < approximate(variable.range.hi);
    };
    if (domain.assumptions.empty() && std::ranges::all_of(domain.variables, has_room)) return false;
    Prover prover;
    return !prover.is_seen_false(domain) && prover.prove(domain, get_round_budget(2));
  });
}

}  // namespace lemmacert::lemmas

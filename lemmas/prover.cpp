#include "lemmas/prover.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "kernel/compile/compile.h"
#include "kernel/replay.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

/// The work of a symbolic step, and of a look at sample points.
constexpr double step_work = 100'000;
constexpr double probe_work = 50'000;
constexpr double binder_factor = 10;

double weight_of(const Goal& goal) {
  return (goal.statement.has_binder() ? binder_factor : 1) *
         (1 + std::sqrt(goal.statement.tree_size()) / 16);
}

}  // namespace

bool Prover::KeyOrder::operator()(const std::vector<Expr>& a, const std::vector<Expr>& b) const {
  return std::ranges::lexicographical_compare(a, b, language::ExprOrder());
}

Prover::GoalState& Prover::get_goal_state(const Goal& goal) {
  std::vector<Expr> key{goal.statement, language::truth(goal.is_defined)};
  for (const auto& [symbol, range] : goal.variables) key.insert(key.end(), {symbol, range.expr()});
  key.insert(key.end(), goal.assumptions.begin(), goal.assumptions.end());
  return knowledge_[key];
}

const Probe& Prover::probe(const Goal& goal) {
  std::optional<Probe>& probe = get_goal_state(goal).probe;
  if (!probe) probe.emplace(goal);
  spend(probe_work * weight_of(goal));
  return *probe;
}

bool Prover::is_seen_false(const Goal& goal) {
  if (goal.statement.is_true()) return false;
  GoalState& known = get_goal_state(goal);
  if (known.probe || known.proof) return known.is_false;
  const Probe& samples = probe(goal);
  const std::optional<Point> point = samples.counterexample(goal.statement);
  if (point) {
    kernel::Box box;
    for (std::size_t i = 0; i < goal.variables.size(); ++i)
      box.push_back(arith::DoubleInterval::point((*point)[i]));
    record_unresolved_region(goal, box, Subdivision::State::fails);
  }
  return known.is_false = known.is_false || point;
}

std::optional<std::vector<Goal>> Prover::apply(const Goal& goal, const kernel::Step& step) {
  spend(step_work * weight_of(goal));
  if (!step.arguments.empty()) return try_step(goal, step);
  auto& outcomes = get_goal_state(goal).outcomes;
  const auto known = outcomes.find(step.rule);
  if (known != outcomes.end()) return known->second;
  return outcomes.emplace(step.rule, try_step(goal, step)).first->second;
}

std::optional<std::vector<Goal>> Prover::try_step(const Goal& goal, const kernel::Step& step) {
  try {
    return kernel::apply_step(goal, step, lemmas_);
  } catch (const kernel::Rejected&) {
    return std::nullopt;
  } catch (const arith::Unsupported& error) {
    note_unsupported(error.what());
    return std::nullopt;
  }
}

Proof Prover::prove(const Goal& goal, SearchBudget search_budget) {
  if (goal.statement.is_true()) return "";
  arith::check_deadline();
  GoalState& known = get_goal_state(goal);
  if (known.proof || known.is_false || known.is_in_progress) return known.proof;
  if (search_budget.work <= 0 ||
      (search_budget.depth <= known.failed.depth && search_budget.work <= 2 * known.failed.work)) {
    if (search_budget.work <= 0 || std::isfinite(known.failed.work)) record_budget_exhausted();
    return std::nullopt;
  }

  const std::size_t shortages_before = shortages_;
  known.is_in_progress = true;
  known.proof = run_tactics(*this, goal, search_budget);
  known.is_in_progress = false;
  known.failed = {shortages_ == shortages_before ? HUGE_VAL : search_budget.work,
                  search_budget.depth};
  if (known.proof) known.subdivisions.clear();
  return known.proof;
}

Proof Prover::prove_all(const std::vector<Goal>& goals, SearchBudget search_budget) {
  std::string text;
  for (const Goal& goal : goals) {
    // Each gets the whole effort: what succeeds is kept, and a failure ends the attempt.
    const Proof proof = prove(goal, search_budget);
    if (!proof) return std::nullopt;
    text += *proof;
  }
  return text;
}

void Prover::record_unresolved_region(const Goal& goal, const kernel::Box& box,
                                      Subdivision::State state) {
  const std::vector<Expr> symbols = goal.symbols();
  const arith::Tape origin = kernel::compile(goal.origin, std::span(symbols).first(box.size()));
  std::vector<arith::DoubleInterval> centre;
  for (const arith::DoubleInterval& range : box) centre.push_back(range.midpoint());
  UnresolvedRegion& unresolved_region =
      unresolved_regions_.emplace_back(UnresolvedRegion{origin.run_once(box), {}, state});
  for (const arith::DoubleInterval& value : origin.run_once(centre))
    unresolved_region.centre.push_back(value.midpoint().lo());
}

}  // namespace lemmacert::lemmas

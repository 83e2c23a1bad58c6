#include "tests/lemmas/step_fuzzer/proof_attempt.h"

#include <cmath>

#include "arith/deadline.h"
#include "kernel/compile/compile.h"
#include "kernel/replay.h"
#include "tests/lemmas/step_fuzzer/random_steps.h"

namespace lemmacert::step_fuzzer {
namespace {

using kernel::Goal;
using language::Expr;
using lemmas::Proof;

constexpr std::uint32_t max_statement_size = 120;
constexpr double subdivision_work = 5'000;
constexpr lemmas::SearchBudget sibling_effort{2e6, 1};
constexpr int accuracy_bits = 20;

/// Returns nothing if the kernel refuses the action.
template <class Action>
auto run_if_accepted(const Action& action) -> std::optional<decltype(action())> {
  try {
    return action();
  } catch (const kernel::Rejected&) {
    return std::nullopt;
  } catch (const arith::Unsupported&) {
    return std::nullopt;
  }
}

std::string to_line(const kernel::Cover& cover) { return "cover " + cover.to_text() + '\n'; }

Proof search_cover(const Goal& goal) {
  const std::optional<kernel::Box> bounds = bounding_box(goal);
  if (!bounds) return std::nullopt;
  lemmas::Subdivision subdivision(goal, *bounds, {.accuracy = {accuracy_bits}});
  subdivision.advance(subdivision_work);
  if (subdivision.state() != lemmas::Subdivision::State::covered) return std::nullopt;
  return to_line(subdivision.cover());
}

}  // namespace

ProofAttempt::ProofAttempt(std::vector<Goal> goals, const Witness& witness,
                           std::span<const Goal> lemmas, testing::Grammar& grammar,
                           Statistics& statistics)
    : lemmas_(lemmas), grammar_(grammar), statistics_(statistics) {
  const std::size_t last_index = goals.size() - 1;
  nodes_.push_back({nullptr, "", std::move(goals), last_index, witness});
}

Proof ProofAttempt::try_random_step() {
  // Most rules need a defined statement, and the first such goal has the fewest siblings to close.
  const auto first_defined = std::ranges::find_if(nodes_, [](const Node& node) {
    return node.get_goal().is_defined || node.get_goal().statement.is_total();
  });
  Node& node = first_defined != nodes_.end() && grammar_.draw_one_in(3)
                   ? *first_defined
                   : nodes_[grammar_.draw_index(nodes_.size())];
  return grammar_.draw_one_in(40) ? try_cover(node) : try_step(node);
}

Proof ProofAttempt::try_cover(Node& node) {
  const kernel::Cover cover = draw_cover(grammar_, node.get_goal());
  if (!node.tried_lines.insert(to_line(cover)).second) return std::nullopt;
  const std::optional<std::string> line = run_if_accepted([&] {
    check_cover(node.get_goal(), cover, kernel::Arithmetic::as_recorded);
    return to_line(cover);
  });
  ++statistics_.step_count;
  ++(line ? statistics_.steps["cover"].applied : statistics_.steps["cover"].rejected);
  return line ? complete_proof(node, *line) : std::nullopt;
}

Proof ProofAttempt::try_step(Node& node) {
  const kernel::Step step = draw_step(grammar_, node.get_goal(), node.witness, lemmas_);
  const std::string line = step.to_text() + '\n';
  if (!node.tried_lines.insert(line).second) return std::nullopt;
  const auto goals = run_if_accepted([&] { return apply_step(node.get_goal(), step, lemmas_); });
  ++statistics_.step_count;
  ++(goals ? statistics_.steps[step.rule].applied : statistics_.steps[step.rule].rejected);
  if (!goals) return std::nullopt;

  for (std::size_t i = 0; i < goals->size(); ++i) {
    if (std::optional<Witness> witness = find_counterexample((*goals)[i], node.witness)) {
      add_node({&node, line, *goals, i, *std::move(witness)});
      return std::nullopt;
    }
  }
  ++statistics_.unrefuted_count;
  std::string proof = line;
  for (std::size_t i = 0; i < goals->size(); ++i) {
    const Proof part = close_goal((*goals)[i]);
    if (!part) {
      add_node({&node, line, *goals, i, node.witness});
      return std::nullopt;
    }
    proof += *part;
  }
  return complete_proof(node, proof);
}

void ProofAttempt::add_node(Node node) {
  const Expr& statement = node.get_goal().statement;
  if (!statement.is_false() && statement.tree_size() <= max_statement_size)
    nodes_.push_back(std::move(node));
}

// This only guides the search, so it may take an enclosure without a value for a counterexample.
std::optional<Witness> ProofAttempt::find_counterexample(const Goal& goal,
                                                         const Witness& inherited) {
  if (goal.statement.is_true()) return std::nullopt;
  const std::vector<Expr> symbols = goal.symbols();
  const bool has_binder = goal.statement.has_binder();
  std::vector<lemmas::Point> points(has_binder ? 1 : 8);
  for (std::size_t k = 0; k < points.size(); ++k) {
    for (std::size_t i = 0; i < symbols.size(); ++i) {
      const auto known = inherited.find(symbols[i]);
      const language::Range range =
          i < goal.variables.size() ? goal.variables[i].range : language::Range{0, 1};
      const Expr& end = grammar_.draw_one_in(2) ? range.lo : range.hi;
      const bool is_inherited = known != inherited.end() && (k == 0 || grammar_.draw_one_in(2));
      points[k].push_back(is_inherited              ? known->second
                          : end.number() != nullptr ? end.number()->approximate()
                                                    : 0.5);
    }
  }
  const std::vector<Expr> outputs{get_domain_condition(goal), goal.statement};
  const auto values = run_if_accepted([&] {
    return lemmas::evaluate_at(kernel::compile(outputs, symbols), points,
                               has_binder ? accuracy_bits : 53);
  });
  for (std::size_t k = 0; values && k < points.size(); ++k) {
    const arith::DoubleInterval &is_inside = (*values)[0][k], &truth = (*values)[1][k];
    const bool fails = truth.is_defined() ? truth.is_zero() : !goal.is_defined && !has_binder;
    if (!is_inside.is_defined() || !is_inside.is_positive() || !fails) continue;
    Witness witness;
    for (std::size_t i = 0; i < symbols.size(); ++i) witness[symbols[i]] = points[k][i];
    return witness;
  }
  return std::nullopt;
}

Proof ProofAttempt::close_goal(const Goal& goal) {
  if (goal.statement.is_true()) return "";
  const auto [entry, is_new] = closed_.try_emplace(job_key(goal, {}));
  Proof& proof = entry->second;
  if (!is_new) return proof;
  const auto is_closed_by = [&](const std::string& rule) {
    return run_if_accepted([&] { return apply_step(goal, {rule}); }).has_value();
  };
  if (is_closed_by("evident")) return proof = "evident\n";
  if (goal.statement.is(language::Kind::equal) && is_closed_by("identity"))
    return proof = "identity\n";
  return proof = run_if_accepted([&] { return search_cover(goal); }).value_or(std::nullopt);
}

/// Extends a proof of the node's goal to the root. It fails if a sibling is false too.
Proof ProofAttempt::complete_proof(const Node& node, const std::string& proof) {
  std::string text = node.line;
  for (std::size_t i = 0; i < node.goals.size(); ++i) {
    Proof part = i == node.false_index ? proof : close_goal(node.goals[i]);
    if (!part) {
      part = run_if_accepted([&] {
               return prover_.prove(node.goals[i], sibling_effort);
             }).value_or(std::nullopt);
    }
    if (!part) return std::nullopt;
    text += *part;
  }
  return node.parent == nullptr ? text : complete_proof(*node.parent, text);
}

}  // namespace lemmacert::step_fuzzer

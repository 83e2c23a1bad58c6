// A sum of parts in different variables is bounded part by part.

#include <algorithm>
#include <cmath>
#include <map>

#include "arith/deadline.h"
#include "kernel/compile/compile.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

constexpr std::size_t min_parts = 3;
constexpr std::size_t max_part_dimension = 3;
constexpr std::size_t leader_count = 8;
constexpr std::size_t batch_size = 32;

struct Part {
  std::vector<long> terms;
  Goal domain;
  double least = HUGE_VAL;
};

/// Groups the terms that are linked by variables.
std::vector<Part> parts_of(const Goal& goal, const std::vector<Expr>& terms) {
  std::vector<std::size_t> group(goal.variables.size());
  for (std::size_t i = 0; i < group.size(); ++i) group[i] = i;
  const auto group_of = [&](const Expr& symbol) { return group[goal.position(symbol)]; };
  for (const Expr& term : terms) {
    const std::vector<Expr> symbols = term.free_symbols();
    for (const Expr& symbol : symbols)
      std::ranges::replace(group, group_of(symbol), group_of(symbols[0]));
  }
  std::map<std::size_t, Part> parts;
  for (std::size_t i = 0; i < group.size(); ++i)
    parts[group[i]].domain.variables.push_back(goal.variables[i]);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (!terms[i].is_constant())
      parts[group_of(terms[i].free_symbols()[0])].terms.push_back(static_cast<long>(i));
  }
  std::vector<Part> list;
  list.reserve(parts.size());
  for (auto& [key, part] : parts) list.push_back(std::move(part));
  return list;
}

/// Moves each leader to the best of some points around it, and returns the least value seen.
double improve(std::vector<Point>& leaders, double radius, const arith::Tape& tape,
               Sampler& sampler) {
  const std::size_t each = batch_size / leaders.size();
  std::vector<Point> trials;
  for (const Point& leader : leaders) {
    for (std::size_t k = 0; k < each; ++k) {
      // The long steps lead towards the ends of a range.
      for (double& z : trials.emplace_back(leader))
        z += k == 0 ? 0 : (2 * sampler.uniform() - 1) * (k % 8 == 0 ? std::abs(z) : radius);
    }
  }
  const std::vector<arith::DoubleInterval> values = evaluate_at(tape, sampler.place(trials))[0];
  const auto best_of = [&](std::size_t first, std::size_t count) {
    const auto some = std::span(values).subspan(first, count);
    return first + (std::ranges::min_element(some, {}, &arith::DoubleInterval::hi) - some.begin());
  };
  for (std::size_t i = 0; i < leaders.size(); ++i) leaders[i] = trials[best_of(i * each, each)];
  const std::size_t best = best_of(0, trials.size());
  std::swap(leaders[0], leaders[best / each]);
  return values[best].hi();
}

/// The least value seen at random points, and then ever closer around the best few, which may lie
/// in different valleys.
double least_value(const Expr& e, const Goal& domain, std::size_t count) {
  const arith::Tape tape = kernel::compile({&e, 1}, domain.symbols());
  Sampler sampler(domain);
  const std::vector<Point> coordinates = sampler.draw_coordinates(count, 8);
  const std::vector<arith::DoubleInterval> values =
      evaluate_at(tape, sampler.place(coordinates))[0];
  std::vector<std::pair<double, std::size_t>> ranks;
  ranks.reserve(count);
  for (std::size_t i = 0; i < count; ++i) ranks.emplace_back(values[i].hi(), i);
  std::ranges::partial_sort(ranks, ranks.begin() + leader_count);
  std::vector<Point> leaders;
  for (std::size_t i = 0; i < leader_count; ++i) leaders.push_back(coordinates[ranks[i].second]);

  const auto dimension = static_cast<double>(domain.variables.size());
  double least = HUGE_VAL;
  for (int level = 0; level < 6 * dimension; ++level) {
    if (level == 2 * dimension) leaders.resize(1);
    least = improve(leaders, 0.05 * std::pow(0.3, level / dimension), tape, sampler);
  }
  return least;
}

/// Bounds for the parts from this many samples for each variable, if they add up to enough.
std::optional<Step> propose(std::vector<Expr> terms, std::vector<Part> parts, std::size_t samples) {
  double margin = 0;
  for (Part& part : parts) {
    arith::check_deadline();
    std::vector<Expr> own;
    for (const long i : part.terms) own.push_back(std::exchange(terms[i], 0));
    margin += part.least =
        least_value(add(own), part.domain, samples * part.domain.variables.size());
  }
  margin += approximate(add(terms));
  if (!(margin > 0 && std::isfinite(margin))) return std::nullopt;

  // Each part may fall short of its least value by an equal share of the margin.
  const Rational share = Rational::from_double(margin) / static_cast<long>(parts.size());
  Step step{"separate"};
  for (const Part& part : parts) {
    const Rational least = Rational::from_double(part.least);
    step.arguments.emplace_back(Rational::simplest_between(least - share * Rational(9, 10),
                                                           least - share * Rational(8, 10)));
    step.arguments.insert(step.arguments.end(), part.terms.begin(), part.terms.end());
    step.arguments.emplace_back(-1);
  }
  return step;
}

}  // namespace

Proof separate_variables(Task& task) {
  const Goal& goal = task.goal;
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || goal.variables.size() < min_parts || !goal.assumptions.empty() ||
      !goal.slack.empty())
    return std::nullopt;
  const std::vector<Expr> terms = terms_of(inequality->gap);
  const std::vector<Part> parts = parts_of(goal, terms);
  const auto is_unfit = [](const Part& part) {
    return part.terms.empty() || part.domain.variables.size() > max_part_dimension;
  };
  if (parts.size() < min_parts || std::ranges::any_of(parts, is_unfit)) return std::nullopt;

  // A part that turns out false has a valley that the samples missed.
  const auto is_false = [&](const Goal& part) { return task.prover.get_goal_state(part).is_false; };
  for (const std::size_t samples : {256, 2048, 16384}) {
    const std::optional<Step> step = propose(terms, parts, samples);
    const auto goals = step ? task.prover.apply(goal, *step) : std::nullopt;
    if (!goals) break;
    Proof proof = task.finish(*step, *goals, {task.work_left() / 2, 0});
    if (proof || std::ranges::none_of(*goals, is_false)) return proof;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas

// Tactics that look for the least gap, where its derivatives vanish.

#include <algorithm>
#include <cmath>

#include "identities/coefficients.h"
#include "identities/derivative.h"
#include "kernel/compile/compile.h"
#include "kernel/sign_prover.h"
#include "lemmas/numeric/recognise.h"
#include "lemmas/numeric/solutions.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

constexpr std::size_t max_variables = 8;
constexpr std::uint32_t max_size = 200;
constexpr int max_degree = 12;

bool is_small(const Task& task) {
  const Goal& goal = task.goal;
  return task.inequality() && goal.slack.empty() && goal.variables.size() > 1 &&
         goal.variables.size() <= max_variables && !goal.statement.has_binder() &&
         goal.statement.tree_size() <= max_size && task.may_guess();
}

/// A plain number that agrees with x to rounding, or null.
Expr exact_value(double x, const Expr& gap) {
  for (const Expr& value : exact_values_near(x, constants_in(gap))) {
    const bool is_plain = !value.number() || value.number()->bits() <= 16;
    if (is_plain && std::abs(approximate(value) - x) <= 1e-10 * (1 + std::abs(x))) return value;
  }
  return {};
}

/// For a polynomial gap and h = c (1 - r) with r linear, the m that makes the gap less m h
/// homogeneous: each part of degree k gains the factor r^(d - k). Otherwise null.
Expr homogenising_multiplier(const Goal& goal, const Expr& gap, const Expr& h) {
  const Expr u = language::fresh_symbol("u");
  language::ExprMap<Expr> scaled;
  for (const kernel::Variable& variable : goal.variables)
    scaled[variable.symbol] = u * variable.symbol;
  const auto line = identities::Affine::moving(substitute(h, scaled), u);
  const auto parts = identities::polynomial_in(substitute(gap, scaled), u, max_degree);
  if (!line || !parts || line->rest.is_zero()) return {};
  const Expr r = -line->slope / line->rest;
  std::vector<Expr> terms;
  for (long k = 0; k < std::ssize(*parts); ++k) {
    for (long j = 0; k + j + 1 < std::ssize(*parts); ++j) terms.push_back((*parts)[k] * pow(r, j));
  }
  return add(std::move(terms)) / line->rest;
}

/// The m for which the gap less m h seems stationary where h is 0 and the gap is least, or null.
Expr stationary_multiplier(const Goal& goal, const Expr& gap, const Expr& h) {
  Goal space = goal.with(language::truth(true));
  space.assumptions.clear();
  const Expr m = space.add_variable("m", {language::infinity(-1), language::infinity(1)});
  std::vector<Expr> equations{h};
  for (const auto& [x, range] : goal.variables) {
    if (range.integer || !range.expr().is_constant()) return {};
    equations.push_back(identities::derivative(gap - m * h, x));
  }
  const std::vector<Point> points = approximate_solutions(space, equations);
  if (points.empty()) return {};
  const std::vector<arith::DoubleInterval> gaps =
      evaluate_at(kernel::compile({&gap, 1}, space.symbols()), points)[0];
  const Point& least =
      points[std::ranges::min_element(gaps, {}, &arith::DoubleInterval::hi) - gaps.begin()];
  if (Expr value = exact_value(least.back(), gap)) return value;

  // The point may be plainer than its multiplier.
  language::ExprMap<Expr> place;
  for (std::size_t i = 0; i < goal.variables.size(); ++i) {
    if (!(place[goal.variables[i].symbol] = exact_value(least[i], gap)))
      return Rational::from_double(least.back());
  }
  const Expr& x = std::ranges::find_if(goal.variables, [&](const kernel::Variable& v) {
                    return h.depends_on(v.symbol);
                  })->symbol;
  return substitute(identities::derivative(gap, x) / identities::derivative(h, x), place);
}

/// The gap falls as the last variable goes up to the value, and rises from there on.
Proof follow_from_least(Task& task, const Expr& x, const Expr& value) {
  const Step cut{"split", {x, value}};
  const std::optional<std::vector<Goal>> sides = task.prover.apply(task.goal, cut);
  if (!sides) return std::nullopt;
  std::string text = cut.to_text() + '\n';
  for (const int direction : {-1, 1}) {
    Step step{"monotone", {x, direction}};
    if (task.inequality()->is_strict()) step.arguments.emplace_back(0);
    Task side(task.prover, (*sides)[direction < 0 ? 0 : 1], task.all());
    const Proof proof = side.guess(step);
    if (!proof) return std::nullopt;
    text += *proof;
  }
  return text;
}

/// The value of x at which samples show the gap to be least, or null.
Expr minimiser(Task& task, const Expr& gap, const Expr& x) {
  const Expr slope = slope_of(gap, x);
  kernel::SignProver facts(task.goal);
  std::vector<Expr> values = solve(slope, 0, x);
  if (values.empty()) values = solve(identities::factor(slope, facts.for_algebra()), 0, x);
  for (const Expr& value : values) {
    const Range& range = task.goal.range(x);
    if (value.is_constant() || task.probe().sign(slope * (x - value)) <= 0 ||
        task.probe().counterexample(range.contains(value)))
      continue;
    return value;
  }
  return {};
}

Proof minimise(Task& task, bool is_tight) {
  if (!is_small(task)) return std::nullopt;
  const Expr gap = task.inequality()->gap;
  const std::vector<kernel::Variable>& variables = task.goal.variables;
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    const Expr& x = variable->symbol;
    if (variable->range.integer || task.goal.constrains(x)) continue;
    const Expr value = minimiser(task, gap, x);
    if (!value || task.probe().vanishes(substitute(gap, x, value)) != is_tight) continue;
    const Step step{"postpone", {x}};
    const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
    if (!goals) continue;
    Task last(task.prover, goals->front(), task.all());
    if (const Proof proof = follow_from_least(last, x, value))
      return step.to_text() + '\n' + *proof;
  }
  return std::nullopt;
}

}  // namespace

Proof use_multiplier(Task& task) {
  if (task.goal.assumptions.empty() || !is_small(task)) return std::nullopt;
  for (std::size_t i = 0; i < task.goal.assumptions.size(); ++i) {
    const std::optional<Comparison> known = Comparison::of(task.goal.assumptions[i]);
    if (!known || known->gap.has_binder() || known->gap.free_symbols().size() < 2) continue;
    for (const auto find : {stationary_multiplier, homogenising_multiplier}) {
      const Expr m = find(task.goal, task.inequality()->gap, known->gap);
      if (Proof proof = m ? task.guess({"multiplier", {static_cast<long>(i), m}}) : std::nullopt)
        return proof;
    }
  }
  return std::nullopt;
}

// Where f(x) = 0, f' is x (f/x)'. That has one sign at a fixed point of a star-shaped map.
Proof compare_with_chord(Task& task) {
  const Goal& goal = task.goal;
  if (!task.inequality() || goal.variables.empty() || goal.assumptions.empty() || !task.may_guess())
    return std::nullopt;
  const auto& [x, range] = goal.variables.back();
  const std::optional<Comparison> known = Comparison::of(goal.assumptions.back());
  if (!known || known->kind != Kind::equal || !range.lo.is_zero() || range.integer ||
      identities::Affine::of(known->gap, x))
    return std::nullopt;
  Goal beside = goal;
  beside.variables.back().range.lo_open = true;
  for (const int sign : {1, -1}) {
    const Step step{"multiplier", {static_cast<long>(goal.assumptions.size()) - 1, sign / x}};
    if (!Task(task.prover, beside, task.all()).plausible(step)) continue;
    return range.lo_open ? task.guess(step) : task.attempt({"isolate", {x, 0}});
  }
  return std::nullopt;
}

// The terms in one variable alone give way to their least value, which may be irrational.
Proof take_least_of_part(Task& task) {
  if (!is_small(task) || !task.goal.assumptions.empty()) return std::nullopt;
  for (const auto& [x, range] : task.goal.variables) {
    std::vector<Expr> terms = terms_of(task.inequality()->gap);
    std::erase_if(terms, [&x = x](const Expr& term) { return !term.depends_on(x); });
    const Expr part = add(std::move(terms));
    if (part.free_symbols().size() != 1) continue;
    for (const Expr& value : solve(slope_of(part, x), 0, x)) {
      if (Proof proof = task.attempt({"subtract", {part - substitute(part, x, value)}}))
        return proof;
    }
  }
  return std::nullopt;
}

Proof prove_monotone_from_curve(Task& task) { return minimise(task, true); }

Proof eliminate_by_minimum(Task& task) { return minimise(task, false); }

}  // namespace lemmacert::lemmas

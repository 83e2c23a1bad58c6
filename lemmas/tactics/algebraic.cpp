// Tactics that rewrite the statement.

#include <algorithm>

#include "identities/syntactic_properties.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

bool is_product(const Expr& e) {
  const Expr rest = split_coefficient(e).second;
  return rest.is(Kind::mul) || (rest.is(Kind::pow) && rest[1].integer());
}

/// A power of a positive function that no algebra takes apart.
bool is_special_power(const Expr& e) {
  const Expr& base = e.is(Kind::pow) ? e[0] : e;
  return !base.is_constant() &&
         (base.is(Op::gamma) || base.is(Op::normal_cdf) || base.is(Op::erfc));
}

/// Whether the numerator comes apart, or a denominator has come out of a sum.
bool is_split(const Expr& gap) {
  int parts = 0;
  for (const Expr& part : factors_of(gap)) {
    if (part.is_constant() || (part.is_evidently_positive() && !part.is(Kind::pow))) continue;
    parts += part.is(Kind::pow) && part[1].integer() ? 2 : 1;
  }
  return parts > 1;
}

/// Rewrites the gap, and goes on only if `is_progress` likes the result.
template <class Accept>
Proof try_rewrite(Task& task, const Step& step, SearchBudget search_budget, Accept is_progress) {
  const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
  if (!goals || goals->front().statement == task.goal.statement) return std::nullopt;
  const Expr& statement = goals->front().statement;
  const std::optional<Comparison> result =
      Comparison::of(statement.is(Kind::negation) ? statement[0] : statement);
  return !result || is_progress(result->gap) ? task.finish(step, *goals, search_budget)
                                             : std::nullopt;
}

}  // namespace

Proof prove_identity(Task& task) {
  const std::optional<Comparison> comparison = Comparison::of(task.goal.statement);
  if (!comparison) return std::nullopt;
  if (comparison->is_strict()) {
    // Samples cannot refute 0 < 0, which would use up every other tactic.
    task.is_settled =
        task.probe().has_points() && task.probe().vanishes(comparison->gap) &&
        task.prover.apply(task.goal.rewritten(equal(0, comparison->gap)), {"identity"});
    return std::nullopt;
  }
  const bool is_equation = comparison->kind == Kind::equal;
  if (is_equation ? task.prover.is_seen_false(task.goal) : !task.probe().vanishes(comparison->gap))
    return std::nullopt;
  return task.reduce({"identity"});
}

Proof take_signs(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || !is_product(inequality->gap)) return std::nullopt;
  Step step{"signs"};
  std::vector<Expr> changing;
  for (const Expr& part : factors_of(inequality->gap)) {
    const std::optional<long> exponent = part.is(Kind::pow) ? part[1].integer() : std::nullopt;
    if (exponent.value_or(1) % 2 == 0) continue;
    const Expr& base = exponent ? part[0] : part;
    const int sign = base.is_evidently_nonnegative() ? 1 : task.probe().sign(base);
    if (sign == 0) changing.push_back(base);
    step.arguments.emplace_back(sign);
  }
  if (changing.empty()) return task.reduce(step);
  for (const Expr& base : changing) {
    if (Proof proof = cut_at_zero(task, base); task.is_settled) return proof;
  }
  return std::nullopt;
}

// In one variable an expansion is the surer way. In several, factors are what makes the way short.
Proof factor_early(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || !task.goal.slack.empty() || inequality->gap.has_binder()) return std::nullopt;
  const bool is_rational = is_rational_function(inequality->gap);
  if (!is_rational && (task.goal.variables.size() < 2 || task.depth == 0)) return std::nullopt;
  return try_rewrite(
      task, {"factor"}, {task.work_left() * Task::trial_share, task.depth}, [&](const Expr& gap) {
        return is_rational ? is_product(gap)
                           : is_split(gap) && gap.tree_size() < 4 * inequality->gap.tree_size();
      });
}

// A quotient of means is hardest to enclose where both are small, which is where contact tends to
// be.
Proof clear_denominator(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || !inequality->gap.is(Kind::add) || !inequality->gap.has_binder() ||
      !task.goal.slack.empty())
    return std::nullopt;
  const std::vector<Expr> terms = terms_of(inequality->gap);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const std::vector<Expr> factors = factors_of(terms[i]);
    for (std::size_t j = 0; j < factors.size(); ++j) {
      const Expr& part = factors[j];
      const long exponent = part.is(Kind::pow) ? part[1].integer().value_or(0) : 0;
      if (exponent >= 0 || part.is_constant()) continue;
      if (!part.has_binder() && !part[0].is(Kind::symbol)) continue;
      const bool is_highest = std::ranges::none_of(terms, [&](const Expr& term) {
        return std::ranges::any_of(factors_of(term), [&](const Expr& other) {
          return other.is(Kind::pow) && other[0] == part[0] &&
                 other[1].integer().value_or(0) < exponent;
        });
      });
      Step step{"clear", {static_cast<long>(i), static_cast<long>(j)}};
      if (exponent % 2 != 0) step.arguments.emplace_back(task.probe().sign(part[0]));
      if (Proof proof = is_highest ? task.reduce(step) : std::nullopt; task.is_settled)
        return proof;
    }
  }
  return std::nullopt;
}

// A variable in an exponent then becomes a factor, and a product of special functions a sum.
Proof take_logarithms(Task& task) {
  const Expr& statement = task.goal.statement;
  if (!task.inequality() || task.goal.variables.size() < 2 || !task.may_guess())
    return std::nullopt;
  std::vector<Expr> powers = factors_of(statement[0]);
  std::ranges::copy(factors_of(statement[1]), std::back_inserter(powers));
  const bool is_log_concavity = std::ranges::count_if(powers, is_special_power) > 2;
  std::erase_if(powers,
                [](const Expr& part) { return !part.is(Kind::pow) || part[1].is_constant(); });
  if ((powers.empty() && !is_log_concavity) || statement[0].is(Kind::add) ||
      statement[1].is(Kind::add))
    return std::nullopt;
  for (const Face& face : faces_of(task.goal)) {
    const auto vanishes = [&](const Expr& power) { return vanishes_on(task, power[0], face); };
    if (!face.is_open && std::ranges::any_of(powers, vanishes))
      return task.attempt({"isolate", {face.variable, face.point}});
  }
  return task.guess({"logarithms"});
}

// Bernoulli's inequality: where the gap is tight, a power of a curved base gives way to its tangent
// at the base 1, whose derivatives are far plainer.
Proof linearise_power(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.size() < 2 || !task.goal.slack.empty() ||
      !task.may_guess())
    return std::nullopt;
  for (const Expr& term : terms_of(inequality->gap)) {
    const Expr power = split_coefficient(term).second;
    if (!power.is(Kind::pow) || power[1].integer() || power[0].free_symbols().size() < 2) continue;
    const auto is_tight = [&](const Face& face) {
      return vanishes_on(task, power[0] - 1, face) && vanishes_on(task, inequality->gap, face);
    };
    if (std::ranges::none_of(faces_of(task.goal), is_tight)) continue;
    const Expr excess = term - split_coefficient(term).first * (1 + power[1] * (power[0] - 1));
    if (task.probe().vanishes(inequality->gap - excess)) continue;
    if (Proof proof = task.guess({"subtract", {excess}})) return proof;
  }
  return std::nullopt;
}

Proof rewrite_gap(Task& task) {
  if (!task.may_guess() || task.goal.statement.is(Kind::equal) || !task.goal.slack.empty())
    return std::nullopt;
  // Normal forms can be far longer than what they came from.
  const auto is_modest = [&](const Expr& gap) {
    return gap.tree_size() < 8 * task.goal.statement.tree_size() + 200;
  };
  if (Proof proof = try_rewrite(task, {"factor"}, task.share(), is_modest)) return proof;
  const auto is_shorter = [&](const Expr& gap) {
    return gap.tree_size() < task.goal.statement.tree_size();
  };
  return try_rewrite(task, {"simplify"}, task.share(), is_shorter);
}

}  // namespace lemmacert::lemmas

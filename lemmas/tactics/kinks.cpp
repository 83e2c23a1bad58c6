// Tactics that get rid of abs, min, max, floor and branches.

#include <algorithm>
#include <cmath>

#include "identities/syntactic_properties.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

/// Each `max` that is unfolded doubles the goals.
constexpr std::size_t max_unfolded = 4;
constexpr double max_jumps = 200;

bool is_extreme(const Expr& e) { return e.is(Op::abs) || e.is(Op::max) || e.is(Op::min); }

/// Steps that unfold each abs, min and max at the top of the gap.
std::vector<Step> unfoldings(const Expr& gap) {
  std::vector<Step> steps;
  const std::vector<Expr> terms = terms_of(gap);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const std::vector<Expr> factors = factors_of(terms[i]);
    for (std::size_t j = 0; j < factors.size(); ++j) {
      if (is_extreme(factors[j]))
        steps.push_back({"unfold", {static_cast<long>(i), static_cast<long>(j)}});
    }
  }
  return steps;
}

/// Expressions that vanish where a floor or ceiling jumps, among the few values that samples show.
std::vector<Expr> jumps_of(Task& task) {
  std::vector<Expr> jumps;
  for (const Expr& part : identities::subexpressions(
           task.goal.statement, [](const Expr& e) { return !e.is_binder(); })) {
    if (!part.is(Op::floor) && !part.is(Op::ceil)) continue;
    arith::DoubleInterval seen = arith::DoubleInterval::unknown();
    for (const arith::DoubleInterval& value : task.probe().values(part[0]))
      seen = seen.is_defined() ? hull(seen, value) : value;
    if (!(seen.hi() - seen.lo() < max_jumps)) continue;
    const double middle = seen.midpoint().lo();
    for (const double place : {std::floor(middle), std::ceil(middle)})
      jumps.push_back(part[0] - Rational::from_double(place));
  }
  return jumps;
}

}  // namespace

// abs(u) <= v is two smooth inequalities, and so is any bound on a maximum.
Proof unfold_extremes(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.empty()) return std::nullopt;
  const std::vector<Step> steps = unfoldings(inequality->gap);
  if (steps.size() > max_unfolded) return std::nullopt;
  for (const Step& step : steps) {
    const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
    if (!goals || goals->front().statement.is(Kind::disjunction)) continue;
    task.is_settled = true;
    return task.finish(step, *goals, task.all());
  }
  return std::nullopt;
}

Proof remove_kinks(Task& task) {
  const std::vector<Expr> kinks = kinks_of(task.goal.statement);
  const std::vector<Expr> jumps = jumps_of(task);
  if (kinks.empty() && jumps.empty()) return std::nullopt;
  const auto resolve = [&](const Step& step) -> Proof {
    const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
    if (!goals || goals->back().statement == task.goal.statement) return std::nullopt;
    task.is_settled = step.arguments.empty();
    return task.finish(step, *goals, task.all());
  };
  if (Proof proof = resolve({"resolve"}); proof || task.is_settled) return proof;
  for (const Expr& jump : jumps) {
    if (Proof proof = cut_at_zero(task, jump); task.is_settled) return proof;
  }
  for (const Expr& kink : kinks) {
    if (task.probe().sign(kink) != 0 && !task.goal.statement.contains(Kind::branch)) continue;
    if (Proof proof = cut_at_zero(task, kink); task.is_settled) return proof;
  }
  for (const Expr& kink : kinks) {
    const int sign = task.probe().sign(kink);
    if (sign == 0 || !task.goal.is_in_scope(kink)) continue;
    for (const bool strictly : {false, true}) {
      if (Proof proof = resolve({"resolve", {kernel::above_zero(sign * kink, strictly)}}))
        return proof;
    }
  }
  const auto changes_sign =
      std::ranges::find_if(kinks, [&](const Expr& kink) { return task.probe().sign(kink) == 0; });
  return changes_sign == kinks.end() ? std::nullopt
                                     : task.guess({"cases", {less_equal(0, *changes_sign)}});
}

Proof remove_guards(Task& task) {
  return !task.goal.statement.contains(Kind::provided) ? std::nullopt : task.reduce({"resolve"});
}

}  // namespace lemmacert::lemmas

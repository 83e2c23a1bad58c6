// Tactics that go under the sign of an integral, a series or an expectation.

#include "kernel/rules/means.h"

#include <algorithm>

#include "identities/calculus/antiderivative.h"
#include "identities/coefficients.h"
#include "identities/series/leading.h"
#include "kernel/sign_prover.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

using kernel::rules::Mean;

std::optional<Mean> mean_of(Task& task) {
  if (!task.inequality() || !task.goal.statement.has_binder() || !task.goal.slack.empty() ||
      !task.may_guess())
    return std::nullopt;
  try {
    return Mean(task.goal);
  } catch (const kernel::Rejected&) {
    return std::nullopt;
  }
}

/// Takes a step that needs a positive variance, after setting apart a face where that is 0.
Proof with_spread(Task& task, const Mean& gap, const Step& step) {
  if (!task.plausible(step)) return std::nullopt;
  for (const Face& face : faces_of(task.goal)) {
    if (!face.is_open && vanishes_on(task, gap.variance, face))
      return task.attempt({"isolate", {face.variable, face.point}});
  }
  return task.guess(step);
}

/// The innermost argument of a function in the body that is affine in t.
std::optional<identities::Affine> inner_line(const Mean& gap) {
  const auto varies = [&](const Expr& e) { return e.depends_on(gap.t) && !e.is_binder(); };
  for (const Expr& part : identities::subexpressions(gap.body, varies)) {
    if (!part.is(Kind::function)) continue;
    if (auto line = identities::Affine::moving(part[0], gap.t)) return line;
  }
  return std::nullopt;
}

/// c v E[g'(t)] as c E[(t - m) g(t)] with g(0) = 0, if the term has the variance v of a normal law
/// as a factor, as a derivative in v leaves it. Otherwise null.
Expr by_parts(const Expr& term, const identities::AssumptionQuery& facts) {
  std::vector<Expr> factors = factors_of(term);
  const auto found = std::ranges::find(factors, Kind::expectation, &Expr::kind);
  if (found == factors.end()) return {};
  const language::Binder mean = language::open(std::exchange(*found, 1));
  const Expr &t = mean.variables[0], &law = mean.domains[0];
  if (law.law() != language::DistributionKind::normal || law[1].is_constant()) return {};
  const Expr c = identities::simplify(mul(std::move(factors)) / law[1], facts);
  const Expr g = c.is_total() ? identities::guess_antiderivative(
                                    mean.bodies[0], t, identities::AssumptionContext(facts))
                              : Expr();
  if (!g) return {};
  return c * bind(Kind::expectation, t, law,
                  (t - law[0]) * identities::factor(g - substitute(g, t, 0), facts));
}

}  // namespace

Proof go_pointwise(Task& task) {
  if (!task.inequality() || !task.goal.statement.has_binder()) return std::nullopt;
  if (Proof proof = task.guess({"pointwise"})) return proof;
  return task.guess({"pointwise", {0}});
}

// Jensen's inequality: the body is compared with its tangent at the mean.
Proof use_tangent(Task& task) {
  const std::optional<Mean> gap = mean_of(task);
  if (!gap || gap->body.has_binder()) return std::nullopt;
  const Expr slope = slope_of(gap->body, gap->t);
  kernel::SignProver facts(task.goal);
  const Expr height = identities::simplify(gap->at(gap->mean), facts.for_algebra());
  const Expr tangent = substitute(slope, gap->t, gap->mean);
  if (task.inequality()->is_strict() && height.is_zero())
    return with_spread(task, *gap, {"moments", {tangent, 0, gap->mean}});
  for (const Face& face : faces_of(task.goal)) {
    // The tangent may be vertical where the law is a point mass.
    if (!face.is_open && !face.is_infinite() &&
        task.probe().is_singular(substitute(tangent, face.variable, face.point)))
      return with_spread(task, *gap, {"moments", {tangent, 0}});
  }
  if (Proof proof = task.guess({"moments", {tangent, 0}})) return proof;
  // Far out, the tangent becomes an asymptote.
  const Expr u = language::fresh_symbol("u");
  for (const int side : {1, -1}) {
    const std::optional<Expr> far =
        identities::limit(substitute(slope, gap->t, side / u), u, facts.for_algebra());
    if (!far || far->is_zero()) continue;
    if (Proof proof = task.guess({"moments", {*far, 0}})) return proof;
  }
  return std::nullopt;
}

// The body is compared with the parabola that touches it at the mean, and has the mean 0.
Proof use_variance(Task& task) {
  const std::optional<Mean> gap = mean_of(task);
  if (!gap || gap->body.has_binder()) return std::nullopt;
  kernel::SignProver facts(task.goal);
  const Expr bend = identities::simplify(-gap->at(gap->mean) / gap->variance, facts.for_algebra());
  if (bend.is_zero()) return std::nullopt;
  Step step{"moments", {substitute(slope_of(gap->body, gap->t), gap->t, gap->mean), bend}};
  if (task.inequality()->is_strict()) step.arguments.push_back(gap->mean);
  // With several variables in its bend, the parabola is harder than the claim.
  return bend.free_symbols().size() > 1 ? std::nullopt : with_spread(task, *gap, step);
}

// The odd part of a body has a mean of known sign, if the law leans one way.
Proof use_reflection(Task& task) {
  const std::optional<Mean> gap = mean_of(task);
  if (!gap || gap->law.law() != language::DistributionKind::normal || gap->body.has_binder())
    return std::nullopt;
  const std::optional<identities::Affine> line = inner_line(*gap);
  if (!line) return std::nullopt;
  const Expr centre = -line->rest / line->slope;
  const Expr lean = language::add({line->slope * gap->mean, line->rest});
  const int side = lean.is_zero() ? 1 : task.probe().sign(lean);
  const auto step = [&](int sign, int way) {
    return Step{"mirror", {centre, sign / line->slope, way}};
  };
  if (side == 0) {
    // Each side is worth a goal of its own only if the step would do there.
    for (const auto& [x, value] : zeros_of(lean, task.goal)) {
      const Step cut{"split", {x, value}};
      const std::optional<std::vector<Goal>> halves = task.prover.apply(task.goal, cut);
      if (!halves) continue;
      Task half(task.prover, halves->back(), task.all());
      if (half.plausible(step(1, 1)) || half.plausible(step(-1, 1))) return task.attempt(cut);
    }
    return std::nullopt;
  }
  for (const int way : {1, 2, 0}) {
    if (way == 2 && !task.inequality()->is_strict()) continue;
    if (Proof proof = with_spread(task, *gap, step(side, way))) return proof;
  }
  return std::nullopt;
}

Proof integrate_by_parts(Task& task) {
  const std::optional<Mean> gap = mean_of(task);
  if (!gap || gap->law.law() != language::DistributionKind::normal || gap->body.has_binder())
    return std::nullopt;
  kernel::SignProver facts(task.goal);
  std::vector<Expr> changes;
  for (const Expr& term : terms_of(task.inequality()->gap)) {
    if (const Expr other = by_parts(term, facts.for_algebra())) changes.push_back(term - other);
  }
  if (changes.empty()) return std::nullopt;
  const Step step{"subtract", {add(std::move(changes))}};
  const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
  if (!goals) return std::nullopt;
  // Only reflection gains from this form.
  Task next(task.prover, goals->front(), task.share());
  const Proof first = use_reflection(next);
  const Proof second = first ? task.prover.prove(goals->back(), task.all()) : std::nullopt;
  return first && second ? Proof(step.to_text() + '\n' + *first + *second) : std::nullopt;
}

// A closed form is cheaper to enclose, and has simpler derivatives.
Proof take_closed_forms(Task& task) {
  if (!task.inequality() || !task.goal.statement.has_binder() || !task.goal.slack.empty() ||
      task.goal.variables.empty() || task.depth == 0)
    return std::nullopt;
  kernel::SignProver facts(task.goal);
  const auto is_closed = [&](const Expr& e) {
    return !e.is_binder() || (!e.is_condition() && !e.is(Kind::root) && task.goal.is_in_scope(e) &&
                              !identities::simplify(e, facts.for_algebra()).has_binder());
  };
  return std::ranges::all_of(identities::subexpressions(task.goal.statement, &Expr::has_binder),
                             is_closed)
             ? task.attempt({"simplify"})
             : std::nullopt;
}

}  // namespace lemmacert::lemmas

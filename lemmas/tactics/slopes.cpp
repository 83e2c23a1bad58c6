// Tactics that follow the gap from a face by the sign of a derivative.

#include "lemmas/tactics/slopes.h"

#include <algorithm>

#include "identities/coefficients.h"
#include "identities/kinks.h"
#include "kernel/sign_prover.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

constexpr int max_order = 5;
constexpr std::uint32_t max_size = 400;

/// The order of the first derivative from the face that is evidently not negative, if all before it
/// vanish there.
std::optional<int> order_of_contact(Task& task, Expr gap, const Face& face) {
  kernel::SignProver facts(task.goal);
  for (int order = 1;
       order <= max_order && gap.tree_size() <= max_size && vanishes_on(task, gap, face); ++order) {
    gap = language::add({face.direction * slope_of(gap, face.variable)});
    if (task.probe().sign(gap) <= 0) break;
    if (facts.is_above_zero(gap, false)) return order;
  }
  return std::nullopt;
}

/// Takes that many derivatives, with no other guess in between.
Proof differentiate(Task& task, const Face& face, int order) {
  if (order == 0) return task.prover.prove(task.goal, task.share());
  const bool is_defined = task.goal.is_defined || task.goal.statement.is_total();
  const Step step = is_defined ? steps_from(task, "monotone", face).front() : Step{"obligations"};
  const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
  if (!goals) return std::nullopt;
  const std::size_t main = is_defined ? 1 : goals->size() - 1;
  std::string text = step.to_text() + '\n';
  for (std::size_t i = 0; i < goals->size(); ++i) {
    Task next(task.prover, (*goals)[i], task.all());
    // The face itself is no longer in the range.
    const Face inner{face.variable, face.direction, face.point, face.is_open || is_defined};
    const Proof proof = i == main && !next.goal.statement.is_true()
                            ? differentiate(next, inner, is_defined ? order - 1 : order)
                            : task.prover.prove(next.goal, task.share());
    if (!proof) return std::nullopt;
    text += *proof;
  }
  return text;
}

}  // namespace

std::vector<Step> steps_from(Task& task, const std::string& rule, const Face& face) {
  const std::optional<Comparison> comparison = Comparison::of(task.goal.statement);
  if (!comparison || !comparison->is_strict()) return {{rule, {face.variable, face.direction}}};
  const Step strict_start{rule, {face.variable, face.direction, 0}};
  const Step strict_rate{rule, {face.variable, face.direction, 1}};
  if (!face.is_open) return {strict_start};
  if (rule != "monotone") return {strict_rate, strict_start};
  return vanishes_on(task, comparison->gap, face) ? std::vector{strict_rate}
                                                  : std::vector{strict_rate, strict_start};
}

Proof follow_from(Task& task, const std::string& rule, const Face& face) {
  for (const Step& step : steps_from(task, rule, face)) {
    if (Proof proof = task.guess(step)) return proof;
  }
  return std::nullopt;
}

// A derivative from a diagonal is far plainer before the range is straightened.
Proof prove_monotone_from_diagonal(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  const std::vector<Face> faces = faces_of(task.goal);
  const auto is_slanted = [](const Face& face) { return !face.point.is_constant(); };
  if (!inequality || task.depth == 0 || std::ranges::none_of(faces, is_slanted))
    return std::nullopt;
  if (Proof proof = task.reduce({"evident"})) return proof;
  for (const Face& face : faces) {
    if (!is_slanted(face) || !vanishes_on(task, inequality->gap, face)) continue;
    if (!task.goal.is_defined && !task.goal.statement.is_total())
      return task.attempt({"obligations"});
    kernel::SignProver facts(task.goal);
    if (identities::resolve_kinks(task.goal.statement, facts.for_algebra().holds) !=
        task.goal.statement)
      return task.reduce({"resolve"});
    if (Proof proof = follow_from(task, "monotone", face)) return proof;
  }
  return std::nullopt;
}

// A gap that is 0 at both ends of a range is often concave between them.
Proof prove_by_chord(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.size() < 2 || !task.may_guess()) return std::nullopt;
  const std::vector<Face> faces = faces_of(task.goal);
  for (std::size_t i = 0; i < faces.size(); i += 2) {
    if (!vanishes_on(task, inequality->gap, faces[i]) ||
        !vanishes_on(task, inequality->gap, faces[i + 1]))
      continue;
    Step step{"concave", {faces[i].variable}};
    if (inequality->is_strict()) step.arguments.emplace_back(1);
    if (Proof proof = task.guess(step)) return proof;
  }
  return std::nullopt;
}

// A gap that is affine in a variable, with a slope of evident sign, is least at one end.
Proof prove_monotone_along_line(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.size() < 2 || !task.goal.slack.empty() ||
      !task.may_guess())
    return std::nullopt;
  kernel::SignProver facts(task.goal);
  for (const Face& face : faces_of(task.goal)) {
    const auto line = identities::Affine::moving(inequality->gap, face.variable);
    if (!line || face.is_infinite() || !facts.is_above_zero(face.direction * line->slope, false))
      continue;
    if (Proof proof = follow_from(task, "monotone", face)) return proof;
  }
  return std::nullopt;
}

// Taylor's formula, for a remainder whose form shows its sign.
Proof prove_by_derivatives(Task& task) {
  const std::optional<Comparison> inequality = task.inequality();
  if (!inequality || task.goal.variables.size() < 2 || !task.goal.slack.empty() ||
      inequality->gap.has_binder() || !task.may_guess())
    return std::nullopt;
  for (const Face& face : faces_of(task.goal)) {
    const std::optional<int> order = order_of_contact(task, inequality->gap, face);
    if (Proof proof = order ? differentiate(task, face, *order) : std::nullopt) return proof;
  }
  return std::nullopt;
}

// With no contact to start from, a variable in which the gap is monotone still drops out.
Proof prove_monotone(Task& task) {
  if (!Comparison::of(task.goal.statement)) return std::nullopt;
  for (const Face& face : faces_of(task.goal)) {
    if (face.is_infinite() ||
        (task.goal.variables.size() == 1 && !task.goal.statement.is(Kind::equal)))
      continue;
    if (Proof proof = follow_from(task, "monotone", face)) return proof;
  }
  if (!task.goal.statement.is(Kind::equal)) return std::nullopt;
  for (const auto& [x, range] : task.goal.variables) {
    if (range.integer || range.lo.is_zero() || range.hi.is_zero()) continue;
    if (Proof proof = task.guess({"isolate", {x, 0}})) return proof;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas

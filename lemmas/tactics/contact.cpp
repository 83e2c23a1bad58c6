// Tactics for places where the gap is 0, has no value, or runs out to infinity.

#include <algorithm>
#include <array>
#include <cmath>

#include "lemmas/tactics/locate.h"
#include "lemmas/tactics/slopes.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

/// A power of two that leaves most of the range outside the strip.
Rational widest_strip(const Goal& goal, const Face& face) {
  const Range& range = goal.range(face.variable);
  const double opposite = approximate(face.direction > 0 ? range.hi : range.lo);
  const double room = face.is_infinite() ? 1 / std::max(2.0, -face.direction * opposite)
                                         : std::abs(opposite - approximate(face.point));
  return Rational(2).pow(std::ilogb(std::clamp(std::isnan(room) ? 1 : room, 1e-300, 1.0)) - 1);
}

/// The bracket with no remainder. If its sign cannot be shown, no narrower strip will do.
Goal without_slack(const Goal& bracket, const Goal& parent) {
  language::ExprMap<Expr> zeros;
  for (const Expr& slack : std::span(bracket.slack).subspan(parent.slack.size())) zeros[slack] = 0;
  Goal leading = bracket.substituted(zeros);
  leading.slack = parent.slack;
  const std::optional<Comparison> comparison = Comparison::of(leading.statement);
  return comparison ? leading.with(less(0, comparison->gap)) : leading;
}

/// Narrower strips and longer expansions, until the bracket has its sign.
Proof expand_at(Task& task, const Face& face, bool may_nest) {
  struct Choice {
    int narrowing, order;
  };
  static const std::vector<Choice> routine{{1, 3}, {1, 7},  {3, 5},  {5, 3},
                                           {8, 2}, {12, 2}, {20, 1}, {40, 1}};
  // Each term of a mean's expansion is another integral.
  static const std::vector<Choice> costly{{1, 2}, {2, 3}, {3, 3}, {5, 2}, {8, 1}, {12, 1}};
  static const std::vector<Choice> nested{{2, 0}, {7, 0}};
  const Rational widest = widest_strip(task.goal, face);
  bool is_first = task.goal.variables.size() > 1;
  for (const auto& [narrowing, order] : may_nest                           ? nested
                                        : task.goal.statement.has_binder() ? costly
                                                                           : routine) {
    if (!task.may_guess()) break;
    const Step step{"end",
                    {face.variable, face.direction, widest / Rational(2).pow(narrowing), order}};
    const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
    if (!goals) break;
    if (!may_nest && std::exchange(is_first, false) &&
        !task.prover.prove(without_slack(goals->front(), task.goal), {task.work_left() / 4, 0}))
      break;
    if (task.prover.is_seen_false(goals->front())) continue;
    if (!task.prover.prove(goals->front(), {task.work_left() / 4, may_nest ? task.depth - 1 : 0}))
      continue;
    // The rest is a part of this goal, so it is no harder.
    task.is_settled =
        task.goal.variables.size() == 1 || (face.is_infinite() && task.goal.statement.has_binder());
    return task.finish(step, *goals,
                       {task.work_left() * (task.is_settled ? 1 : Task::trial_share), task.depth});
  }
  return std::nullopt;
}

/// `monotone` on a strip at a face that is well within the widest on which samples allow it.
Proof follow_near(Task& task, const Face& face) {
  const std::size_t near = face.direction > 0 ? 0 : 1;
  const Step rise = steps_from(task, "monotone", face).front();
  const Rational widest = widest_strip(task.goal, face);
  bool has_margin = false;
  for (int narrowing = 0; narrowing <= 12 && task.may_guess(); narrowing += 1 + narrowing / 3) {
    const Step cut{
        "split",
        {face.variable, face.point + face.direction * widest / Rational(2).pow(narrowing)}};
    const std::optional<std::vector<Goal>> parts = task.prover.apply(task.goal, cut);
    if (!parts) break;
    Task strip(task.prover, (*parts)[near], {task.work_left(), task.depth});
    if (!strip.plausible(rise) || !std::exchange(has_margin, true)) continue;
    std::array<Proof, 2> proofs;
    if (!(proofs[near] = strip.guess(rise)) ||
        !(proofs[1 - near] = task.prover.prove((*parts)[1 - near], task.all())))
      break;
    return cut.to_text() + '\n' + proofs[0].value_or("") + proofs[1].value_or("");
  }
  return std::nullopt;
}

/// For a contact at one corner of a box.
Proof blow_up(Task& task, const std::vector<Face>& corner) {
  for (const Face& face : corner) {
    const Range& range = task.goal.range(face.variable);
    if (!(face.direction > 0 ? range.hi_open : range.lo_open)) continue;
    const Expr middle =
        range.is_bounded() ? (range.lo + range.hi) / 2 : face.point + face.direction;
    const Step step{"split", {face.variable, middle}};
    const std::optional<std::vector<Goal>> goals = task.prover.apply(task.goal, step);
    return goals ? task.finish(step, *goals, {task.work_left() * Task::trial_share, task.depth})
                 : std::nullopt;
  }
  // Equal weights, then each variable in turn as the square of a distance.
  for (std::size_t squared = corner.size() + 1; squared-- > 0;) {
    Step step{"corner"};
    for (std::size_t i = 0; i < corner.size(); ++i) {
      step.arguments.insert(step.arguments.end(),
                            {corner[i].variable, corner[i].direction, i == squared ? 2 : 1});
    }
    if (Proof proof = task.guess(step)) return proof;
  }
  return std::nullopt;
}

Proof attack_point(Task& task, const std::vector<Expr>& point) {
  std::vector<Face> corner;
  const std::vector<Face> faces = faces_of(task.goal);
  for (std::size_t i = 0; i < point.size(); ++i) {
    const Expr& x = task.goal.variables[i].symbol;
    const auto face = std::ranges::find_if(
        faces, [&](const Face& f) { return f.variable == x && f.point == point[i]; });
    if (face == faces.end()) return task.reduce({"isolate", {x, point[i]}});
    corner.push_back(*face);
  }
  if (corner.size() < 2) return std::nullopt;
  // A contact at the next corner is first put into a goal of its own.
  for (const Face& face : corner) {
    const Range& range = task.goal.range(face.variable);
    if (!range.is_bounded()) continue;
    const auto is_tight_at = [&](const Expr& value) {
      language::ExprMap<Expr> place{{face.variable, value}};
      for (const Face& other : corner) place.emplace(other.variable, other.point);
      return task.probe().vanishes(
          substitute(task.goal.statement[1] - task.goal.statement[0], place));
    };
    const Expr middle = (range.lo + range.hi) / 2;
    if (is_tight_at(face.direction > 0 ? range.hi : range.lo) && !is_tight_at(middle))
      return task.reduce({"split", {face.variable, middle}});
  }
  for (const Face& face : corner) {
    if (Proof proof = follow_from(task, "monotone", face)) return proof;
  }
  return blow_up(task, corner);
}

}  // namespace

Proof prove_near_equality_case(Task& task) {
  if (!task.inequality() || !task.may_guess()) return std::nullopt;
  const auto& subdivisions = task.prover.get_goal_state(task.goal).subdivisions;
  if (subdivisions.empty() || !subdivisions.rbegin()->second) return std::nullopt;
  const std::optional<Contact> contact = locate_contact(task, *subdivisions.rbegin()->second);
  if (!contact) return std::nullopt;

  std::vector<Face> faces = contact->singular_faces;
  faces.insert(faces.begin(), contact->tight_faces.begin(), contact->tight_faces.end());
  Proof proof;
  const auto succeeds = [&](Proof attempt) {
    return (proof = std::move(attempt)) || task.is_settled;
  };
  const bool is_alone = task.goal.variables.size() == 1;
  // Means are costly far out, so every later step gains if that part goes first.
  if (task.goal.statement.has_binder()) {
    std::erase_if(faces, [](const Face& face) { return face.is_infinite(); });
    for (const Face& face : faces_of(task.goal)) {
      if (face.is_infinite()) faces.insert(faces.begin(), face);
    }
  }
  const auto expand_each = [&](bool may_nest) {
    return std::ranges::any_of(
        faces, [&](const Face& face) { return succeeds(expand_at(task, face, may_nest)); });
  };
  // A strip cut off an unbounded domain leaves its far end, which a derivative may settle at once.
  const bool expands_first = is_alone || task.goal.statement.has_binder();
  if (expands_first && expand_each(false)) return proof;
  for (const Cut& cut : contact->cuts) {
    if (succeeds(cut_along(task, cut))) return proof;
  }
  for (const Face& face : contact->tight_faces) {
    if (succeeds(follow_from(task, "monotone", face))) return proof;
  }
  if (!expands_first && expand_each(false)) return proof;
  for (const Face& face : contact->tight_faces) {
    if (succeeds(follow_near(task, face))) return proof;
  }
  if (!contact->point.empty() && succeeds(attack_point(task, contact->point))) return proof;
  if (!is_alone && expand_each(true)) return proof;
  for (const Face& face : contact->singular_faces) {
    if (succeeds(follow_from(task, "from_limit", face))) return proof;
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas

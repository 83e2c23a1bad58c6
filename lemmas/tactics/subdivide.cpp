// Tactics that run a subdivision.

#include <algorithm>
#include <cmath>

#include "lemmas/tactics/locate.h"
#include "lemmas/tactics/shape.h"
#include "lemmas/tactics/tactics.h"

namespace lemmacert::lemmas {
namespace {

using State = Subdivision::State;

constexpr int double_bits = kernel::Precision::double_bits;
/// Enough for an easy claim, and little beside the symbolic steps that a hard one needs.
constexpr double brief_work = 500'000;
constexpr double glance_work = 300'000;
constexpr double precise_glance_work = 4e7;
constexpr int large_box_depth = 3;
constexpr int first_precise_bits = 128;
constexpr double slice_work = 2e6;
constexpr int slices_before_looking = 3;
constexpr std::size_t many_boxes = 30'000;
constexpr int most_bits = 4096;

/// Whether plain intervals show the gap positive at the middle of a face.
bool is_clear_of(const Task& task, const Subdivision& subdivision, const Face& face) {
  if (!face.point.is_constant()) return false;
  kernel::Box box = subdivision.bounds();
  const std::size_t axis = task.goal.position(face.variable);
  const double end = face.direction > 0 ? box[axis].lo() : box[axis].hi();
  for (arith::DoubleInterval& range : box) range = range.midpoint();
  box[axis] = nearby(arith::DoubleInterval::point(end));
  return std::isfinite(end) && subdivision.plain_gap(box).is_positive();
}

/// Whether the goal has a contact that no subdivision can close, as far as its faces show.
bool has_tight_face(Task& task, const Subdivision& subdivision) {
  const std::optional<Comparison> inequality = task.inequality();
  return inequality && std::ranges::any_of(faces_of(task.goal), [&](const Face& face) {
           return !is_clear_of(task, subdivision, face) && vanishes_on(task, inequality->gap, face);
         });
}

bool has_tight_point(Task& task, const Subdivision& subdivision) {
  const std::optional<Contact> contact = locate_contact(task, subdivision);
  return contact && (!contact->point.empty() || !contact->cuts.empty());
}

/// Many boxes with no sign of a contact mean a margin, and then other tactics seldom help.
double reserve_for_algebra(const Task& task, const Subdivision& subdivision) {
  const double work = std::max(task.work_left(), 0.0);
  return std::min(work / 2, subdivision.boxes_done() > many_boxes ? 2500 * std::sqrt(work) : work);
}

Proof run(Task& task, int bits, double work) {
  const Subdivision* subdivision = task.subdivide(bits, work);
  if (subdivision != nullptr && subdivision->state() == State::open)
    task.prover.record_budget_exhausted();
  return proof_by(subdivision);
}

/// Goes on until the subdivision has done this much in all.
Proof run_up_to(Task& task, int bits, double work) {
  // Enclosures show two sides equal only where both are exact.
  if (task.goal.statement.is(Kind::equal) && !task.goal.statement.contains(Kind::function))
    return std::nullopt;
  const auto& known = task.prover.get_goal_state(task.goal).subdivisions;
  const auto found = known.find(bits);
  const bool is_new = found == known.end() || !found->second;
  return proof_by(task.subdivide(bits, is_new ? work : work - found->second->work_done()));
}

}  // namespace

// Rounding that hides the statement on a large box is more often cancellation than a contact.
Proof subdivide_with_small_budget(Task& task) {
  if (Proof proof = run_up_to(
          task, double_bits,
          glance_work / static_cast<double>(std::max<std::size_t>(task.goal.variables.size(), 1))))
    return proof;
  const Goal& goal = task.goal;
  if (!task.inequality() || goal.variables.size() != 1 || goal.statement.has_binder() ||
      !goal.slack.empty())
    return std::nullopt;
  const Subdivision* rough = task.subdivide(double_bits, 0);
  if (rough->state() != State::unclear || rough->get_unresolved_depth() > large_box_depth ||
      !rough->bounds()[0].is_finite())
    return std::nullopt;
  return run_up_to(task, first_precise_bits, precise_glance_work);
}

Proof subdivide_with_medium_budget(Task& task) { return run_up_to(task, double_bits, brief_work); }

Proof subdivide_with_full_budget(Task& task) {
  if (task.goal.statement.is(Kind::equal)) return std::nullopt;
  const Subdivision* subdivision = task.subdivide(double_bits, 0);
  if (subdivision->state() != State::open || task.prover.is_seen_false(task.goal) ||
      has_tight_face(task, *subdivision))
    return std::nullopt;
  const double reserve = task.depth == 0 ? 0 : reserve_for_algebra(task, *subdivision);
  for (int slice = 0; subdivision->is_promising() && task.work_left() > reserve; ++slice) {
    if (slice == slices_before_looking && has_tight_point(task, *subdivision)) return std::nullopt;
    task.subdivide(double_bits, std::min(task.work_left() - reserve, slice_work));
  }
  // It may only seem stuck, so it is never given up while it is open.
  if (!subdivision->is_promising()) return run(task, double_bits, task.work_left() / 16);
  task.prover.record_budget_exhausted();
  task.is_settled = task.depth == 0;
  return std::nullopt;
}

// A bracket that enclosures do not settle is better replaced by one on a narrower strip.
Proof stop_on_remainder_goal(Task& task) {
  task.is_settled = !task.goal.slack.empty() && (task.depth == 0 || task.goal.variables.empty());
  return std::nullopt;
}

// Integrals are first taken to fewer bits than doubles have.
Proof subdivide_accurately(Task& task) {
  const bool may_help = task.goal.statement.has_binder() && !task.goal.statement.is(Kind::equal) &&
                        task.goal.variables.empty();
  if (!may_help || task.subdivide(double_bits, 0)->state() != State::unclear) return std::nullopt;
  return run(task, double_bits + 1, brief_work);
}

// Where rounding stopped the search at a place that is no contact, more bits will do.
Proof subdivide_precisely(Task& task) {
  if (task.goal.statement.is(Kind::equal) || !task.goal.slack.empty()) return std::nullopt;
  const Subdivision* last = task.subdivide(double_bits, 0);
  // No precision reaches infinity, or the edge of where a binder converges.
  const bool is_about_domain =
      task.goal.statement.is(Kind::defined) && task.goal.statement.has_binder();
  if (last->state() == State::unclear && !task.goal.variables.empty() &&
      (is_about_domain ||
       !std::ranges::all_of(last->get_unresolved_box(), &arith::DoubleInterval::is_finite)))
    return std::nullopt;
  const bool has_calls = task.goal.statement.has_binder();
  const int limit = task.goal.variables.empty() ? (has_calls ? 256 : most_bits) : 512;
  for (int bits = has_calls ? double_bits + 1 : first_precise_bits; bits <= limit;
       bits = std::max(first_precise_bits, 2 * bits)) {
    if (last->state() != State::unclear ||
        (!task.goal.variables.empty() && locate_contact(task, *last)))
      break;
    if (task.work_left() <= 0) {
      task.prover.record_budget_exhausted();
      break;
    }
    if (Proof proof = run(task, bits, task.work_left() / 2)) return proof;
    last = task.subdivide(bits, 0);
  }
  return std::nullopt;
}

}  // namespace lemmacert::lemmas

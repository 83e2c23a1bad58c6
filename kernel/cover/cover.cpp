#include "kernel/cover/cover.h"

#include <algorithm>
#include <cmath>

#include "arith/format.h"
#include "identities/syntactic_properties.h"
#include "kernel/cover/box_evaluator_cache.h"
#include "kernel/cover/step_check.h"
#include "kernel/parallel.h"
#include "kernel/replay.h"

namespace lemmacert::kernel {
namespace {

using arith::DoubleInterval;
using Type = CoverNode::Type;

constexpr std::string_view accepted = "accepted";
/// More than it takes to get from the whole line to one double.
constexpr std::size_t max_halvings = 2200;

/// A box that the node at this position has to cover.
struct Region {
  Box box;
  bool is_face = false;
};

/// Goes through a cover's nodes, and keeps the boxes that are still to be covered.
class Walk {
 public:
  Walk(const Goal& goal, const Box& bounds) : goal_(&goal), bounds_(&bounds), open_{{bounds}} {}

  [[nodiscard]] bool is_complete() const { return count_ == 0; }

  /// The box of the next node.
  [[nodiscard]] const Box& box() const {
    if (is_complete()) throw Rejected("a subdivision has steps past its end");
    return open_[count_ - 1].box;
  }

  /// Replaces that box by the node's parts.
  void pass(const CoverNode& node) {
    const std::size_t dimension = box().size();
    if (node.uses_assumptions() && open_[count_ - 1].is_face)
      throw Rejected("a subdivision uses an assumption on a face");
    if (node.has_axis() && node.axis >= dimension)
      throw Rejected("a subdivision names an axis that does not exist");
    if (node.type == Type::split) return split(node.axis);
    if (node.has_axis()) take_face(node);
    if (node.part_count() == 0) --count_;
  }

 private:
  void split(std::size_t axis) {
    if (count_ > max_halvings * bounds_->size())
      throw Rejected("a subdivision splits more often than doubles allow");
    if (count_ == open_.size()) open_.emplace_back();
    Region& second = open_[count_ - 1];
    Region& first = open_[count_++] = second;
    std::tie(first.box[axis], second.box[axis]) =
        halves(second.box[axis], goal_->variables[axis].range.integer);
  }

  void take_face(const CoverNode& node) {
    Region& region = open_[count_ - 1];
    const double face = node.end_of(region.box);
    if (!std::isfinite(face) || (node.is_descent() && face == node.end_of(*bounds_)))
      throw Rejected("a subdivision goes past the end of a range");
    region.box[node.axis] = DoubleInterval::point(face);
    region.is_face = true;
  }

  const Goal* goal_;
  const Box* bounds_;
  /// A stack of count_ regions. Those past it are kept for their memory.
  std::vector<Region> open_;
  std::size_t count_ = 1;
};

class CoverCheck {
 public:
  CoverCheck(const Goal& goal, const Box& bounds, std::span<const CoverNode> nodes,
             Precision precision)
      : goal_(goal),
        bounds_(bounds),
        nodes_(nodes),
        evaluator_(BoxEvaluatorCache::get_evaluator(goal)),
        precision_(precision) {}

  void run() {
    if (std::ranges::any_of(nodes_, &CoverNode::is_descent) && !allows_descent(goal_, bounds_))
      throw Rejected("a subdivision drops a box where that is not allowed");
    const double work = total_work();
    const std::size_t count = std::min(job_count(work), nodes_.size());
    const auto start_of = [&](std::size_t job) { return job * nodes_.size() / count; };

    // This pass shows that the boxes cover the domain, and notes where each job starts.
    std::vector<Walk> starts;
    Walk walk(goal_, bounds_);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (i == start_of(starts.size())) starts.push_back(walk);
      walk.pass(nodes_[i]);
    }
    if (!walk.is_complete()) throw Rejected("a subdivision does not cover the domain");

    const auto check_job = [&](std::size_t job) {
      return check_steps(starts[job], start_of(job), start_of(job + 1));
    };
    const std::vector<std::string> results =
        count == 1 ? std::vector{check_job(0)}
                   : execute_jobs({format_text("check {} {:x} {}", job_key(goal_, precision_),
                                               fingerprint(), count),
                                   count, check_job, false, work});
    for (std::size_t job = 0; job < count; ++job) {
      if (results.at(job) != accepted) throw Rejected("a bound of a subdivision does not hold");
    }
  }

 private:
  /// So that no worker answers for another cover of the same goal.
  [[nodiscard]] std::size_t fingerprint() const {
    static_assert(std::has_unique_object_representations_v<CoverNode>);
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(nodes_.data()), nodes_.size_bytes()});
  }

  [[nodiscard]] double total_work() const {
    std::vector<double> counts(Cover::max_order + 1);
    for (const CoverNode& node : nodes_) counts.at(node.order) += node.type == Type::split ? 0 : 1;
    double work = 0;
    for (int order = 0; order <= Cover::max_order; ++order) {
      if (counts[order] > 0) work += counts[order] * evaluator_->work(order, precision_);
    }
    return work;
  }

  [[nodiscard]] std::string check_steps(Walk walk, std::size_t first, std::size_t last) const {
    StepCheck steps(*evaluator_, precision_);
    for (std::size_t i = first; i < last && steps.all_hold(); ++i) {
      if (nodes_[i].type != Type::split) steps.add(walk.box(), nodes_[i]);
      walk.pass(nodes_[i]);
    }
    steps.finish();
    return std::string(steps.all_hold() ? accepted : "rejected");
  }

  const Goal& goal_;
  const Box& bounds_;
  std::span<const CoverNode> nodes_;
  std::shared_ptr<const BoxEvaluator> evaluator_;
  Precision precision_;
};

/// In each variable of `goal`. A sum is taken term by term, which is linear in its length.
bool is_continuous(const Expr& e, const Goal& goal) {
  if (e.is(Kind::add) || e.is(Kind::less) || e.is(Kind::less_equal)) {
    return std::ranges::all_of(e.operands(),
                               [&](const Expr& operand) { return is_continuous(operand, goal); });
  }
  return std::ranges::all_of(e.free_symbols(), [&](const Expr& symbol) {
    return std::ranges::contains(goal.slack, symbol) || identities::is_continuous_in(e, symbol);
  });
}

}  // namespace

std::size_t job_count(double work) {
  // Jobs of at least a millisecond or two. Their size and their number both grow as a square root.
  const double each = std::max(2e6, std::sqrt(work * 2e5));
  return static_cast<std::size_t>(std::clamp(work / each, 1.0, 4096.0));
}

std::string job_key(const Goal& goal, Precision precision) {
  std::string key = format_text("{} {} {} {:x}", precision.bits, precision.accuracy.bits,
                                goal.is_defined, goal.statement.hash());
  for (const auto& [symbol, range] : goal.variables)
    key += format_text(" {:x}:{:x}", symbol.hash(), range.expr().hash());
  for (const Expr& assumption : goal.assumptions) key += format_text(" {:x}", assumption.hash());
  return key;
}

bool allows_descent(const Goal& goal, const Box& bounds) {
  const auto is_free = [&](const Variable& variable) {
    const Range& range = variable.range;
    return !range.integer && range.lo.is_constant() && range.hi.is_constant();
  };
  return !goal.is_defined && goal.assumptions.empty() &&
         std::ranges::all_of(bounds, &DoubleInterval::is_finite) &&
         std::ranges::all_of(goal.variables, is_free) && is_continuous(goal.statement, goal);
}

void check_cover(const Goal& goal, const Cover& cover, Arithmetic arithmetic) {
  const std::optional<Box> bounds = bounding_box(goal);
  if (!bounds) return;
  Precision precision = cover.precision;
  if (arithmetic == Arithmetic::arb_only) precision.bits = std::max(precision.bits, 64);
  CoverCheck(goal, *bounds, cover.nodes, precision).run();
}

}  // namespace lemmacert::kernel

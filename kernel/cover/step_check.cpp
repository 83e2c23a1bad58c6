#include "kernel/cover/step_check.h"

#include <algorithm>

#include "arith/deadline.h"

namespace lemmacert::kernel {
namespace {

using Type = CoverNode::Type;

/// A step that fails is tried on halves of its box this many times over. Two arithmetics, or two
/// versions, may enclose an integral with different widths.
constexpr int max_refinements = 6;
constexpr std::size_t batch_size = 128;

bool confirms(const BoxEvaluation& found, const CoverNode& node) {
  if (node.type == Type::holds) return found.holds_at != BoxEvaluation::never;
  if (node.type == Type::outside) return found.outside_at != BoxEvaluation::never;
  if (node.type == Type::holds_inside) return found.is_closed();
  return found.slopes[node.axis] == (node.is_low() ? 1 : -1) &&
         (found.is_smooth || !node.is_descent());
}

}  // namespace

void StepCheck::add(const Box& box, const CoverNode& node) {
  Batch& batch = batches_[{node.order, node.uses_slopes()}];
  if (batch.boxes.size() == batch.nodes.size()) batch.boxes.emplace_back();
  batch.boxes[batch.nodes.size()] = box;
  batch.nodes.push_back(node);
  if (batch.nodes.size() == batch_size) flush(batch);
}

void StepCheck::finish() {
  for (auto& [kind, batch] : batches_) flush(batch);
}

void StepCheck::flush(Batch& batch) {
  if (batch.nodes.empty() || !all_hold_) return;
  arith::check_deadline();
  const std::size_t count = batch.nodes.size();
  found_.resize(std::max(found_.size(), count));
  evaluator_.evaluate(std::span(batch.boxes).first(count), batch.nodes[0].order,
                      batch.nodes[0].uses_slopes(), precision_, found_);
  for (std::size_t i = 0; i < count && all_hold_; ++i) {
    all_hold_ = confirms(found_[i], batch.nodes[i]) ||
                holds_when_refined(batch.boxes[i], batch.nodes[i], max_refinements);
  }
  batch.nodes.clear();
}

bool StepCheck::holds_when_refined(const Box& box, const CoverNode& node, int depth) const {
  const Precision higher{2 * precision_.bits, {precision_.accuracy.bits + 16}};
  BoxEvaluation found;
  evaluator_.evaluate({&box, 1}, std::max<int>(node.order, 1), true, higher, {&found, 1});
  if (confirms(found, node)) return true;
  if (depth == 0 || box.empty() || found.fails_at_centre) return false;
  const auto axis = static_cast<std::size_t>(std::ranges::max_element(found.split_scores) -
                                             found.split_scores.begin());
  // A slope must hold between the integers too.
  const bool by_integers = evaluator_.goal().variables[axis].range.integer && !node.has_axis();
  Box first = box;
  Box second = box;
  std::tie(first[axis], second[axis]) = halves(box[axis], by_integers);
  return holds_when_refined(first, node, depth - 1) && holds_when_refined(second, node, depth - 1);
}

}  // namespace lemmacert::kernel

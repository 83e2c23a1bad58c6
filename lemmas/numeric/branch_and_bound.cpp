#include "lemmas/numeric/branch_and_bound.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "arith/deadline.h"
#include "arith/format.h"
#include "kernel/cover/box_evaluator_cache.h"
#include "kernel/replay.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;
using kernel::Box;
using kernel::BoxEvaluation;
using kernel::CoverNode;
using Type = CoverNode::Type;

constexpr int max_splits_per_axis = 64;
/// An infinite range is not followed further than this. Integrals get costly far sooner.
constexpr double farthest = 1e60;
constexpr double farthest_with_binders = 500;
/// Keeps memory and certificates under a few hundred megabytes.
constexpr std::size_t max_nodes = 20'000'000;

/// In a tree, a region that is still open, and the one at which the search stopped. No step that is
/// taken has this order.
constexpr CoverNode hole{Type::holds, kernel::Cover::max_order};
constexpr CoverNode blocked{Type::outside, kernel::Cover::max_order};

std::size_t read_count(std::string_view& text) {
  std::size_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  text.remove_prefix(end - text.data());
  if (error != std::errc() || !text.starts_with(' '))
    throw kernel::Rejected("a part of a subdivision is malformed");
  text.remove_prefix(1);
  return count;
}

}  // namespace

BranchAndBound::Problem::Problem(const kernel::Goal& goal, Box whole, kernel::Precision arithmetic)
    : evaluator(kernel::BoxEvaluatorCache::get_evaluator(goal)),
      bounds(std::move(whole)),
      precision(arithmetic),
      has_binder(goal.statement.has_binder()),
      may_descend(kernel::allows_descent(goal, bounds)) {}

BranchAndBound::BranchAndBound(const Problem& setting)
    : BranchAndBound(setting,
                     {{setting.bounds, std::vector<std::uint8_t>(setting.bounds.size())}}) {}

BranchAndBound::BranchAndBound(const Problem& setting, std::vector<Region> regions)
    : setting_(setting),
      tree_(regions.size(), {hole}),
      root_count_(static_cast<std::uint32_t>(regions.size())),
      open_(std::move(regions)),
      unresolved_(open_.back()) {
  for (std::uint32_t i = 0; i < root_count_; ++i) open_[i].node = i;
}

void BranchAndBound::step(int order) {
  arith::check_deadline();
  take_batch(order);
  left_ = batch_.size();
  // Plain intervals are cheaper, and replay fastest, unless they too must sum or integrate.
  if (order > 0 && !setting_.evaluator->has_calls()) {
    evaluate(batch_.size(), 0);
    left_ = 0;
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      if (close(batch_[i], found_[i], 0)) continue;
      std::swap(batch_[i], batch_[left_]);
      std::swap(boxes_[i], boxes_[left_++]);
    }
  }
  if (left_ > 0) evaluate(left_, order);
  for (std::size_t i = 0; i < left_ && state_ != State::fails; ++i)
    settle(batch_[i], found_[i], order);
  update_state();
}

// Small batches reach a trouble spot soon; large ones spread the cost of starting a tape.
void BranchAndBound::take_batch(int order) {
  const double work = setting_.evaluator->work(order, setting_.precision);
  const bool is_fast = setting_.precision.bits == kernel::Precision::double_bits;
  const std::size_t required = !is_fast || work > 1e6             ? 8
                               : work > 2e4 || boxes_done_ < 2048 ? 32
                                                                  : 96;
  batch_.resize(std::min(required, open_.size()));
  const auto first = open_.end() - static_cast<std::ptrdiff_t>(batch_.size());
  std::move(first, open_.end(), batch_.begin());
  open_.erase(first, open_.end());
  boxes_.resize(std::max(boxes_.size(), batch_.size()));
  found_.resize(boxes_.size());
  for (std::size_t i = 0; i < batch_.size(); ++i) boxes_[i] = batch_[i].box;
  boxes_done_ += batch_.size();
}

void BranchAndBound::evaluate(std::size_t count, int order) {
  const kernel::BoxEvaluator& evaluator = *setting_.evaluator;
  evaluator.evaluate(std::span(boxes_).first(count), order, true, setting_.precision, found_);
  work_done_ += evaluator.work(order, setting_.precision) * static_cast<double>(count);
}

bool BranchAndBound::close(Region& region, const BoxEvaluation& found, int order) {
  const auto own = static_cast<std::uint8_t>(order);
  const bool holds = found.holds_at != BoxEvaluation::never;
  // A face may lie outside the domain, so the assumptions are of no use there.
  if (!holds && (!found.is_closed() || region.is_face)) return false;
  take(region, {holds                ? Type::holds
                : found.holds_inside ? Type::holds_inside
                                     : Type::outside,
                own});
  return true;
}

void BranchAndBound::settle(Region& region, const BoxEvaluation& found, int order) {
  if (close(region, found, region.box.empty() ? 0 : order)) return;
  if (found.fails_at_centre) {
    stop(State::fails, region);
  } else if (found.is_centre_unclear || region.box.empty()) {
    stop(State::unclear, region);
  } else if (!follow_slopes(region, found, order)) {
    split(region, found);
  }
}

bool BranchAndBound::follow_slopes(Region& region, const BoxEvaluation& found, int order) {
  if (!found.is_inside) return false;
  const auto step_along = [&](std::size_t axis, Type low, Type high) {
    return CoverNode{found.slopes[axis] > 0 ? low : high, static_cast<std::uint8_t>(order),
                     static_cast<std::uint16_t>(axis)};
  };
  const auto has_face = [&](const Box& box, const CoverNode& step) {
    return found.slopes[step.axis] != 0 && std::isfinite(step.end_of(box));
  };
  const bool may_descend = setting_.may_descend && found.is_smooth;
  for (std::size_t axis = 0; may_descend && axis < found.slopes.size(); ++axis) {
    const CoverNode step = step_along(axis, Type::descends_low, Type::descends_high);
    if (has_face(region.box, step) && step.end_of(region.box) != step.end_of(setting_.bounds)) {
      take(region, step);
      return true;
    }
  }
  bool is_reopened = false;
  for (std::size_t axis = 0; axis < found.slopes.size(); ++axis) {
    const CoverNode step = step_along(axis, Type::low_face, Type::high_face);
    const Box& box = is_reopened ? open_.back().box : region.box;
    if (!has_face(box, step) || box[axis].is_point()) continue;
    if (is_reopened) {
      region = std::move(open_.back());
      open_.pop_back();
    }
    take(region, step);
    is_reopened = true;
  }
  return is_reopened;
}

std::size_t BranchAndBound::choose_axis(const Region& region, const BoxEvaluation& found) const {
  // Blame decides, but an axis that lags far behind is split too: it may be what makes the others
  // look bad.
  const auto score = [&](std::size_t axis) {
    if (region.box[axis].is_point()) return -HUGE_VAL;
    if (setting_.has_binder && !region.box[axis].is_finite()) return 100.0 - region.splits[axis];
    const double split_scores = found.split_scores.empty() ? 1 : found.split_scores[axis];
    return (split_scores > 0 ? -1 / split_scores : -1000) - 0.25 * region.splits[axis];
  };
  std::size_t best = 0;
  double best_score = score(0);
  for (std::size_t axis = 1; axis < region.box.size(); ++axis) {
    const double own = score(axis);
    if (own > best_score) std::tie(best, best_score) = std::pair(axis, own);
  }
  return best;
}

void BranchAndBound::split(Region& region, const BoxEvaluation& found) {
  const std::size_t axis = choose_axis(region, found);
  const DoubleInterval range = region.box[axis];
  const auto [left, right] =
      kernel::halves(range, setting_.evaluator->goal().variables[axis].range.integer);
  const double limit = setting_.has_binder ? farthest_with_binders : farthest;
  if (left.contains(range) || right.contains(range) || region.splits[axis] >= max_splits_per_axis ||
      (!range.is_finite() && std::max(range.lo(), -range.hi()) > limit)) {
    return stop(State::stuck, region);
  }
  take(region, {Type::split, 0, static_cast<std::uint16_t>(axis)});
}

// The first part goes on top, so that regions come off the stack in the order of a cover's nodes.
void BranchAndBound::take(Region& region, CoverNode step) {
  const auto first = static_cast<std::uint32_t>(tree_.size());
  tree_[region.node] = {step, first};
  if (step.part_count() == 0) return spare_.push_back(std::move(region));
  tree_.push_back({hole});
  region.node = first;
  if (step.type == Type::split) {
    tree_.push_back({hole});
    ++region.splits[step.axis];
    if (++region.depth > unresolved_.depth && state_ == State::open) unresolved_ = region;
    if (spare_.empty()) spare_.emplace_back();
    Region& second = open_.emplace_back(std::move(spare_.back())) = region;
    spare_.pop_back();
    ++second.node;
    std::tie(region.box[step.axis], second.box[step.axis]) = kernel::halves(
        second.box[step.axis], setting_.evaluator->goal().variables[step.axis].range.integer);
  } else {
    region.box[step.axis] = DoubleInterval::point(step.end_of(region.box));
    region.is_face = true;
  }
  open_.push_back(std::move(region));
}

void BranchAndBound::stop(State state, Region& region) {
  if (state_ == State::fails || (state_ != State::open && state != State::fails)) return;
  if (state_ != State::open) tree_[unresolved_.node].step = hole;
  tree_[region.node].step = blocked;
  state_ = state;
  unresolved_ = region;
}

void BranchAndBound::update_state() {
  if (state_ == State::open && open_.empty()) state_ = State::covered;
  if (state_ == State::open && tree_.size() > max_nodes) state_ = State::stuck;
  if (state_ != State::open) open_ = spare_ = {};
}

std::vector<std::vector<BranchAndBound::Region>> BranchAndBound::partition_regions(
    std::size_t count) {
  std::ranges::stable_sort(open_, {}, &Region::depth);
  std::vector<std::vector<Region>> partitions(std::min(count, open_.size()));
  for (std::size_t i = 0; i < open_.size(); ++i)
    partitions[i % partitions.size()].push_back(std::move(open_[i]));
  open_.clear();
  return partitions;
}

std::string BranchAndBound::outcome() const {
  return format_text("{} {} {:.0f} {}", static_cast<int>(state_), boxes_done_, work_done_,
                     cover().to_text());
}

void BranchAndBound::merge_subtrees(std::vector<std::vector<Region>> partitions,
                                    std::span<const std::string> outcomes) {
  for (std::size_t i = 0; i < partitions.size(); ++i)
    graft_hand(std::move(partitions[i]), outcomes[i]);
  update_state();
}

void BranchAndBound::graft_hand(std::vector<Region> hand, std::string_view outcome) {
  const auto state =
      static_cast<State>(std::min(read_count(outcome), static_cast<std::size_t>(State::stuck)));
  boxes_done_ += read_count(outcome);
  work_done_ += static_cast<double>(read_count(outcome));

  // The regions that wait for a node lie on top of those that are open for good.
  std::vector<Region> holes;
  const std::size_t floor = open_.size();
  std::move(hand.rbegin(), hand.rend(), std::back_inserter(open_));
  for (const CoverNode& step : kernel::Cover::parse(outcome).nodes) {
    if (open_.size() == floor || (step.has_axis() && step.axis >= setting_.bounds.size()))
      throw kernel::Rejected("a part of a subdivision is malformed");
    Region region = std::move(open_.back());
    open_.pop_back();
    if (step == blocked) stop(state, region);
    if (step == blocked || step == hole) {
      holes.push_back(std::move(region));
    } else {
      take(region, step);
    }
  }
  std::move(holes.rbegin(), holes.rend(), std::back_inserter(open_));
}

kernel::Cover BranchAndBound::cover() const {
  kernel::Cover cover{setting_.precision, {}};
  cover.nodes.reserve(tree_.size());
  std::vector<std::uint32_t> stack;
  for (std::uint32_t root = root_count_; root-- > 0;) stack.push_back(root);
  while (!stack.empty()) {
    const auto& [step, first_part] = tree_[stack.back()];
    stack.pop_back();
    cover.nodes.push_back(step);
    for (std::uint32_t part = step.part_count(); part-- > 0;) stack.push_back(first_part + part);
  }
  return cover;
}

}  // namespace lemmacert::lemmas

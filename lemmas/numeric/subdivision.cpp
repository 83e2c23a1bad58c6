#include "lemmas/numeric/subdivision.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "arith/format.h"
#include "kernel/parallel.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;
using kernel::Box;
using kernel::BoxEvaluation;
using Hand = std::vector<BranchAndBound::Region>;

/// A round of jobs does this part of the work done before it, which bounds the work that is lost
/// when one of them meets trouble.
constexpr double round_share = 0.25;
constexpr std::size_t min_jobs = 4;
/// In doubles, tracing a tape takes about as long as running it on this many boxes.
constexpr std::size_t boxes_per_tape = 48;

/// The next order to try, or 0 if its jets would have too many terms to pay.
int order_after(int order, const BranchAndBound::Problem& setting) {
  const std::size_t dimension = setting.bounds.size();
  int next = order < 2 || dimension > 2 ? order + 1 : order + (order + 1) / 2;
  // In one variable high orders are cheap, and each tape that is tried costs more than its boxes.
  if (dimension == 1 && !setting.evaluator->has_calls()) {
    const bool is_fast = setting.precision.bits == kernel::Precision::double_bits;
    next = order == 0 ? (is_fast ? 2 : 5) : order + 3 + order / 4;
  }
  double terms = 1;
  for (int k = 1; k <= next; ++k) terms = terms * static_cast<double>(dimension + k) / k;
  return next == 1 || (terms <= (next == 2 ? 600 : 130) && next <= 21) ? next : 0;
}

/// How far the enclosure of the gap reaches below its value at the centre.
double shortfall(const BoxEvaluation& found) { return found.gap_at_centre.hi() - found.gap.lo(); }

std::uint64_t fingerprint(const std::vector<Hand>& partitions) {
  std::uint64_t hash = 0;
  for (const Hand& hand : partitions) {
    for (const BranchAndBound::Region& region : hand) {
      for (const DoubleInterval& range : region.box) {
        for (const double end : {range.lo(), range.hi()})
          hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(end)) * 0x9E3779B97F4A7C15U, 29);
      }
    }
  }
  return hash;
}

}  // namespace

Subdivision::Subdivision(const kernel::Goal& goal, Box bounds, kernel::Precision precision)
    : setting_(std::make_shared<BranchAndBound::Problem>(goal, std::move(bounds), precision)),
      branch_and_bound_(*setting_) {}

double Subdivision::advance(double work) {
  const double before = work_done();
  while (state() == State::open && work_done() - before < work) {
    branch_and_bound_.step(order_);
    if (state() != State::open) break;
    if (branch_and_bound_.boxes_done() >= next_trial_) consider_higher_order();
    const double round = round_share * work_done();
    if (std::min(kernel::job_count(round), branch_and_bound_.open_count()) >= min_jobs)
      share_round(round);
  }
  return work_done() - before;
}

void Subdivision::share_round(double work) {
  const std::size_t required = kernel::job_count(work);
  const double each = work / static_cast<double>(required);
  std::vector<Hand> partitions = branch_and_bound_.partition_regions(required);
  const auto run = [&](std::size_t i) {
    BranchAndBound part(*setting_, partitions[i]);
    while (part.state() == State::open && part.work_done() < each) part.step(order_);
    return part.outcome();
  };
  const std::string key =
      format_text("search {} {} {} {:.0f} {:x}",
                  kernel::job_key(setting_->evaluator->goal(), setting_->precision), order_,
                  partitions.size(), each, fingerprint(partitions));
  const std::vector<std::string> outcomes =
      kernel::execute_jobs({key, partitions.size(), run, true, work});
  branch_and_bound_.merge_subtrees(std::move(partitions), outcomes);
}

// A higher order is taken up if it shrinks the enclosures on some open boxes by enough to repay its
// cost. Near a minimum, the number of boxes goes as the shortfall to the power of half the
// dimension.
void Subdivision::consider_higher_order() {
  const std::size_t dimension = bounds().size();
  const std::size_t boxes_done = branch_and_bound_.boxes_done();
  const int next = order_after(order_, *setting_);
  next_trial_ = next == 0 ? SIZE_MAX : 2 * boxes_done + 8;
  const kernel::Precision precision = setting_->precision;
  const bool is_fast = precision.bits == kernel::Precision::double_bits;
  if (order_ == 0) {
    order_ = next;
    if (is_fast && next > 1) next_trial_ = boxes_per_tape;
  }
  if (next == 0 || order_ == next) return;

  const std::span<const BoxEvaluation> found = branch_and_bound_.last_found();
  std::vector<Box> sample;
  std::vector<double> shortfalls;
  for (std::size_t i = 0; i < found.size() && sample.size() < (is_fast ? 8 : 2); ++i) {
    if (found[i].is_closed() || !(shortfall(found[i]) > 0) || !found[i].gap.is_finite()) continue;
    sample.push_back(branch_and_bound_.last_boxes()[i]);
    shortfalls.push_back(shortfall(found[i]));
  }
  if (sample.size() < std::min<std::size_t>(dimension, is_fast ? 4 : 2)) {
    next_trial_ = boxes_done + boxes_done / 8;
    return;
  }
  const kernel::BoxEvaluator& evaluator = *setting_->evaluator;

  std::vector<BoxEvaluation> trial(sample.size());
  evaluator.evaluate(sample, next, true, precision, trial);
  trial_work_ += evaluator.work(next, precision) * static_cast<double>(sample.size());
  double gain = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const double ratio = std::log2(shortfalls[i] / shortfall(trial[i]));
    gain += std::max(std::isnan(ratio) ? 0 : std::min(ratio, 8.0), trial[i].is_closed() ? 1.5 : 0);
  }
  gain *= std::max(1.0, static_cast<double>(dimension) / 2) / static_cast<double>(sample.size());
  if (gain < 0.6 * std::log2(evaluator.work(next, precision) / evaluator.work(order_, precision)))
    return;
  order_ = next;
  next_trial_ = boxes_done + (is_fast && dimension == 1 && !evaluator.has_calls() ? boxes_per_tape
                                                                                  : boxes_done / 4);
}

DoubleInterval Subdivision::plain_gap(const Box& box) const {
  BoxEvaluation found;
  setting_->evaluator->evaluate({&box, 1}, 0, false, setting_->precision, {&found, 1});
  return found.gap;
}

bool Subdivision::is_promising() const {
  const auto is_far = [](const DoubleInterval& range) {
    return !range.is_finite() && range.midpoint().log2_magnitude() > 12;
  };
  return state() == State::open && std::ranges::none_of(get_unresolved_box(), is_far) &&
         std::ranges::none_of(branch_and_bound_.get_unresolved_box().splits,
                              [](int count) { return count > 22; });
}

}  // namespace lemmacert::lemmas

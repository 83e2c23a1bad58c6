#include "properties/local_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lemmacert::properties {
namespace {

using lemmas::Judgement;

constexpr double widest_reach = 2;
constexpr double narrowest_reach = 1e-7;
constexpr int most_steps = 40;
constexpr std::pair<bool, double> nowhere{true, HUGE_VAL};

}  // namespace

// Where enclosures cannot tell, the margin is mostly their width, and would lead only to more such.
LocalSearch::Height LocalSearch::height_of(const PointEvaluation& reading) const {
  const double margin = reading.margins[which_margin_];
  if (reading.judgement >= Judgement::unclear || !std::isfinite(margin)) return nowhere;
  return {reading.judgement == Judgement::outside, margin};
}

std::vector<Sample> LocalSearch::propose(Generator& generator, std::size_t count) const {
  return is_idle() ? std::vector<Sample>() : generator.near(centre_, previous_, reach_, count);
}

void LocalSearch::learn(std::span<const Sample> samples,
                        std::span<const PointEvaluation> readings) {
  const auto best = std::ranges::min_element(
      readings, {}, [&](const PointEvaluation& reading) { return height_of(reading); });
  const Height height = best == readings.end() ? nowhere : height_of(*best);
  if (is_idle()) {
    if (height == nowhere) return;
    centre_ = previous_ = samples[best - readings.begin()].point;
    height_ = height;
    reach_ = widest_reach;
    steps_ = 0;
    return;
  }
  if (height < height_) {
    previous_ = std::exchange(centre_, samples[best - readings.begin()].point);
    height_ = height;
    reach_ = std::min(1.2 * reach_, widest_reach);
  } else {
    reach_ /= 6;
  }
  if (++steps_ == most_steps || reach_ < narrowest_reach) centre_.clear();
}

}  // namespace lemmacert::properties

#include "properties/case_fuzzer.h"

#include <algorithm>
#include <bit>

#include "arith/deadline.h"
#include "arith/format.h"
#include "kernel/failure.h"
#include "kernel/replay.h"
#include "properties/agreement.h"

namespace lemmacert::properties {
namespace {

using lemmas::ExactPoint;
using lemmas::Judgement;

constexpr lemmas::SearchBudget budget_at_point{1e8, 5};
constexpr long largest_brood = 24;
constexpr int most_suspects = 6;
constexpr int most_barren_batches = 8;
constexpr std::size_t most_remembered = 1U << 20U;
constexpr int rough_bits = 22;
constexpr int shown_bits = 14;
constexpr long longest_shown_fraction = 5;

std::vector<Point> points_of(const std::vector<Sample>& samples) {
  std::vector<Point> points;
  points.reserve(samples.size());
  for (const Sample& sample : samples) points.push_back(sample.point);
  return points;
}

/// Whether it has a part that takes a search or a convolution at each point.
bool is_costly(const language::Expr& statement) {
  using language::Kind;
  bool found = false;
  (void)rewrite(statement, [&](const language::Expr& e) {
    found = found || e.is(Kind::root) || e.is(Kind::minimum) || e.is(Kind::maximum) ||
            e.is(Kind::exists) ||
            (e.is(Kind::law) && e.law() == language::DistributionKind::compound_poisson);
    return e;
  });
  return found;
}

/// As PointEvaluator::read, but a point is `holds` only if it provably meets the assumptions.
std::vector<lemmas::PointEvaluator::PointEvaluation> read_samples(
    const lemmas::PointEvaluator& judge, std::span<const Point> points, int bits) {
  std::vector<lemmas::PointEvaluator::PointEvaluation> readings = judge.read(points, bits);
  for (lemmas::PointEvaluator::PointEvaluation& reading : readings) {
    if (reading.judgement == Judgement::holds && !reading.meets_assumptions)
      reading.judgement = Judgement::unclear;
  }
  return readings;
}

std::uint64_t hash_of(const Point& point) {
  std::uint64_t hash = 0;
  for (const double x : point) {
    hash = (hash ^ std::bit_cast<std::uint64_t>(x == 0 ? 0.0 : x)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  }
  return hash;
}

}  // namespace

std::optional<Counterexample> counterexample_at(const language::Claim& claim,
                                                const language::VariableAssignment& pins) {
  try {
    if (auto proposal = lemmas::certify_point(claim, pins, budget_at_point))
      return Counterexample{pins, std::move(*proposal)};
    return std::nullopt;
  } catch (const kernel::Rejected&) {  // A variable has no value.
    return std::nullopt;
  }
}

CaseFuzzer::CaseFuzzer(const language::Claim& claim, language::VariableAssignment pins,
                       std::uint64_t seed, std::uint64_t stream, SampleStatistics& tally)
    : claim_(claim),
      pins_(std::move(pins)),
      tally_(tally),
      counterexample_search_(lemmas::whole_of(instantiate(claim, pins_))),
      generator_(judge().goal(), counterexample_search_.sampler(), seed, stream),
      local_searches_{LocalSearch(0), LocalSearch(1), LocalSearch(0), LocalSearch(1)},
      is_costly_(is_costly(judge().goal().statement)) {}

long CaseFuzzer::usual_runs() const {
  if (!judge().can_evaluate()) return 100;
  if (is_costly_) return 400;
  return judge().goal().statement.has_binder() ? 10'000 : 100'000;
}

bool CaseFuzzer::is_exhausted() const {
  if (judge().goal().variables.empty()) return batches_ > 0;
  return barren_batches_ >= most_barren_batches || is_hopeless();
}

/// Whether only the prover can judge a sample, and it mostly fails to.
bool CaseFuzzer::is_hopeless() const {
  return !judge().can_evaluate() && unsettled_ > passed_ + most_suspects;
}

std::optional<Counterexample> CaseFuzzer::run_batch(long most) {
  // Small at first, so that a costly claim that is plainly false fails at once.
  const long brood = std::min({largest_brood, 2L << std::min(batches_, 8), most / 8});
  std::vector<std::vector<Sample>> groups;
  long steered = 0;
  for (const LocalSearch& local_search : local_searches_) {
    groups.push_back(local_search.propose(generator_, brood));
    steered += std::ssize(groups.back());
  }
  ++batches_;
  groups.push_back(
      generator_.fresh(brood > 0 ? 8 * brood - steered : most, std::min(5 * batches_, 100)));

  std::vector<Sample> samples;
  std::vector<std::size_t> starts;
  for (std::vector<Sample>& group : groups) {
    drop_repeats(group);
    starts.push_back(samples.size());
    std::ranges::move(group, std::back_inserter(samples));
  }
  barren_batches_ = samples.empty() ? barren_batches_ + 1 : 0;
  std::vector<PointEvaluation> readings = read_in_doubles(points_of(samples));
  if (auto found = settle(samples, readings)) return found;

  // An idle search starts from its own share of the fresh samples, so that the starts lie apart.
  const std::size_t share = groups.back().size() / local_searches_.size();
  for (std::size_t i = 0; i < local_searches_.size(); ++i) {
    const bool is_idle = local_searches_[i].is_idle();
    const std::size_t first = is_idle ? starts.back() + i * share : starts[i];
    const std::size_t count = is_idle ? share : groups[i].size();
    local_searches_[i].learn(std::span(samples).subspan(first, count),
                             std::span(readings).subspan(first, count));
  }
  return std::nullopt;
}

// Rough enclosures of integrals and series are as rigorous as fine ones, and settle most samples.
std::vector<CaseFuzzer::PointEvaluation> CaseFuzzer::read_in_doubles(
    const std::vector<Point>& points) const {
  const bool is_mostly_tight = 2 * agreed_ > passed_;
  if (!judge().goal().statement.has_binder() || is_mostly_tight)
    return read_samples(judge(), points, 53);
  std::vector<PointEvaluation> readings = read_samples(judge(), points, rough_bits);
  std::vector<std::size_t> open;
  std::vector<Point> open_points;
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (readings[k].judgement < Judgement::unclear) continue;
    open.push_back(k);
    open_points.push_back(points[k]);
  }
  const std::vector<PointEvaluation> finer = read_samples(judge(), open_points, 53);
  for (std::size_t j = 0; j < open.size(); ++j) readings[open[j]] = finer[j];
  return readings;
}

// A corner or a small integer that is drawn again is no new evidence.
void CaseFuzzer::drop_repeats(std::vector<Sample>& samples) {
  std::erase_if(samples, [&](const Sample& sample) {
    const std::uint64_t hash = hash_of(sample.point);
    return seen_.size() < most_remembered ? !seen_.insert(hash).second : seen_.contains(hash);
  });
}

std::optional<Counterexample> CaseFuzzer::settle(const std::vector<Sample>& samples,
                                                 std::vector<PointEvaluation>& readings) {
  std::vector<std::size_t> open;
  std::vector<Point> open_points;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    if (readings[k].judgement == Judgement::fails) return refute(samples[k].point);
    if (readings[k].judgement < Judgement::unclear) continue;
    open.push_back(k);
    open_points.push_back(samples[k].point);
  }
  std::vector<bool> agrees(samples.size());
  const std::vector<bool> agreeing = agreements(open_points);
  for (std::size_t j = 0; j < open.size(); ++j) agrees[open[j]] = agreeing[j];

  // Arb is some hundred times slower, so it gets a share: first the samples with nothing to show.
  std::ranges::stable_sort(open, {}, [&](std::size_t k) {
    return std::pair(static_cast<bool>(agrees[k]), !samples[k].is_ordinary);
  });
  // Sides that meet at a tie are no news, and a costly claim cannot afford to confirm them.
  if (is_costly_)
    std::erase_if(open, [&](std::size_t k) { return agrees[k] && !samples[k].is_ordinary; });
  const long one_in = judge().goal().statement.has_binder() ? 512 : 8;
  const long allowed = 1 + (passed_ + unsettled_ + std::ssize(samples)) / one_in;
  // `allowed` shrinks after a large batch of discarded samples, so the difference may be negative.
  open.resize(judge().can_evaluate() ? std::clamp(allowed - precise_readings_, 0L, std::ssize(open))
                                     : 0);
  std::vector<bool> needs_algebra(samples.size(), !judge().can_evaluate());
  for (const std::size_t k : open) {
    ++precise_readings_;
    readings[k] =
        read_samples(judge(), {&samples[k].point, 1}, counterexample_search_.precise_bits())[0];
    if (readings[k].judgement == Judgement::fails) return refute(samples[k].point);
    if (readings[k].judgement < Judgement::unclear || agrees[k]) continue;
    agrees[k] = agreements({samples[k].point}, counterexample_search_.precise_bits())[0];
    needs_algebra[k] = !agrees[k] && suspects_followed_++ < most_suspects;
  }

  for (std::size_t k = 0; k < samples.size(); ++k) {
    if (readings[k].judgement == Judgement::outside) {
      count(samples[k], Outcome::discarded);
    } else if (readings[k].judgement == Judgement::holds) {
      count(samples[k], Outcome::held, readings[k].margins[0]);
    } else if (!needs_algebra[k] || is_hopeless()) {
      count(samples[k], agrees[k] ? Outcome::agreed : Outcome::unsettled);
    } else if (auto found = settle_exactly(samples[k])) {
      return found;
    }
  }
  return std::nullopt;
}

std::vector<bool> CaseFuzzer::agreements(const std::vector<Point>& points, int bits) {
  std::vector<bool> agrees(points.size());
  if (points.empty() || !judge().can_evaluate()) return agrees;
  const kernel::Goal& goal = judge().goal();
  if (!lenient_judge_) lenient_judge_.emplace(goal.with(up_to_agreement(goal.statement)));
  if (lenient_judge_->goal().statement == goal.statement) return agrees;
  const std::vector<PointEvaluation> readings = read_samples(*lenient_judge_, points, bits);
  for (std::size_t k = 0; k < points.size(); ++k)
    agrees[k] = readings[k].judgement == Judgement::holds;
  return agrees;
}

/// Where enclosures cannot tell, the prover may, one way or the other.
std::optional<Counterexample> CaseFuzzer::settle_exactly(const Sample& sample) {
  language::ExprMap<language::Expr> values;
  const ExactPoint point = lemmas::exact(sample.point);
  for (std::size_t i = 0; i < point.size(); ++i)
    values[judge().goal().variables[i].symbol] = point[i];
  std::vector<language::Expr> conditions = judge().goal().assumptions;
  conditions.push_back(judge().goal().statement);
  const kernel::Goal there = kernel::Goal().with(substitute(conjunction(conditions), values));
  // Once one sample has passed, the next will most likely pass too.
  const bool is_doubted = passed_ == 0;
  if (auto found = is_doubted ? follow({sample.point}, {}, false) : std::nullopt) return found;
  const bool holds = lemmas::Prover().prove(there, budget_at_point).has_value();
  if (auto found = is_doubted || holds ? std::nullopt : follow({sample.point}, {}, false))
    return found;
  count(sample, holds ? Outcome::held : Outcome::unsettled);
  return std::nullopt;
}

std::optional<Counterexample> CaseFuzzer::refute(const Point& point) {
  failure_ = point;
  return follow({point}, {}, false);
}

void CaseFuzzer::count(const Sample& sample, Outcome outcome, double margin) {
  tally_.count(outcome, sample.is_ordinary);
  if (outcome != Outcome::discarded) ++(outcome == Outcome::unsettled ? unsettled_ : passed_);
  if (outcome == Outcome::agreed) ++agreed_;
  if (!tally_.count_margin(margin)) return;
  tightest_ = sample.point;
  record_margin_ = margin;
}

std::optional<Counterexample> CaseFuzzer::try_near_tightest() {
  return tightest_.empty() ? std::nullopt : follow({}, {tightest_}, false);
}

std::optional<Counterexample> CaseFuzzer::try_corners() {
  return judge().goal().variables.empty() ? std::nullopt : follow({}, {}, true);
}

std::optional<Counterexample> CaseFuzzer::follow(const std::vector<Point>& suspects,
                                                 const std::vector<Point>& tight,
                                                 bool with_corners) {
  std::optional<Counterexample> found;
  counterexample_search_.follow(suspects, tight, with_corners, [&](const ExactPoint& point) {
    found = counterexample_at(claim_, pins_at(point));
    return found.has_value();
  });
  return found;
}

language::VariableAssignment CaseFuzzer::pins_at(const ExactPoint& point) const {
  return lemmas::pins_at(pins_, judge().goal().symbols(), point);
}

std::optional<language::VariableAssignment> CaseFuzzer::failure() const {
  if (!failure_) return std::nullopt;
  return pins_at(lemmas::exact(*failure_));
}

std::vector<kernel::NamedValue> CaseFuzzer::describe_tightest() const {
  // Rounding may leave the domain, and then the point is given as it is.
  ExactPoint point = lemmas::rounded(tightest_, shown_bits);
  if (judge().judge(point, 53) == Judgement::outside) point = lemmas::exact(tightest_);
  const language::VariableAssignment pins = pins_at(point);
  std::vector<kernel::NamedValue> described =
      kernel::describe_point(instantiate(claim_, pins), pins);
  for (auto& [name, text] : described) {
    const auto number = language::Rational::parse(text);
    if (number && number->bits() > longest_shown_fraction)
      text = format_text("{:.5g}", number->approximate());
  }
  return described;
}

}  // namespace lemmacert::properties

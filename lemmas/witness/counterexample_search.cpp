#include "lemmas/witness/counterexample_search.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "arith/deadline.h"
#include "identities/obligations.h"
#include "lemmas/numeric/recognise.h"

namespace lemmacert::lemmas {
namespace {

using language::Rational;

constexpr std::size_t max_products = 48;
constexpr std::size_t max_unresolved_regions = 6;
constexpr std::size_t brood = 32;
constexpr double precise_slowdown = 200;

/// Where something that must not be 0, and depends on variable i alone, is 0 next to x: as a
/// `root`.
std::vector<Expr> poles_near(const Goal& goal, std::size_t i, double x) {
  const Expr& symbol = goal.variables[i].symbol;
  const Rational place = Rational::from_double(x);
  const Rational radius = (1 + place.abs()) / 1'000'000;
  const language::Range range{Rational::simplest_between(place - 8 * radius, place - radius),
                              Rational::simplest_between(place + radius, place + 8 * radius)};
  std::vector<Expr> poles;
  for (const identities::Obligation& obligation : identities::obligations(goal.statement)) {
    const Expr& condition = obligation.condition;
    const auto comparison =
        kernel::Comparison::of(condition.is(language::Kind::negation) ? condition[0] : condition);
    if (!comparison || comparison->gap.free_symbols() != std::vector{symbol}) continue;
    const auto value_at = [&](const Expr& end) {
      return approximate(substitute(comparison->gap, symbol, end));
    };
    if (value_at(range.lo) * value_at(range.hi) < 0)
      poles.push_back(
          component(bind(language::Kind::root, symbol, range.expr(), comparison->gap), 0));
  }
  return poles;
}

}  // namespace

ExactPoint exact(const Point& point) {
  ExactPoint values;
  for (const double x : point) values.emplace_back(Rational::from_double(x));
  return values;
}

ExactPoint rounded(const Point& point, int bits) {
  ExactPoint values;
  for (const double x : point) {
    const Rational radius = Rational::from_double(std::ldexp(std::abs(x), -bits));
    values.emplace_back(Rational::simplest_between(Rational::from_double(x) - radius,
                                                   Rational::from_double(x) + radius));
  }
  return values;
}

int CounterexampleSearch::precise_bits() const {
  return judge_.goal().statement.has_binder() ? (round_ < 3 ? 80 : 128)
                                              : 256 << std::min(round_ / 3, 3);
}

bool CounterexampleSearch::find_counterexample(
    const std::vector<UnresolvedRegion>& unresolved_regions, double work, const Confirm& confirm) {
  confirm_ = &confirm;
  precise_work_ = work;
  exact_tries_ = 4 + 4 * round_;
  // A failure that a subdivision has seen is the best lead, and the latest regions are the most
  // refined.
  std::vector<UnresolvedRegion> leads(unresolved_regions.rbegin(), unresolved_regions.rend());
  std::stable_partition(leads.begin(), leads.end(), [](const UnresolvedRegion& lead) {
    return lead.state == Subdivision::State::fails;
  });
  std::vector<Point> centres;
  centres.reserve(leads.size());
  for (const UnresolvedRegion& lead : leads) centres.push_back(lead.centre);
  std::erase_if(leads, [&, count = std::size_t{0}](const UnresolvedRegion& lead) mutable {
    return lead.state == Subdivision::State::fails || ++count > max_unresolved_regions;
  });
  // One point may be past a limit, as a sum of too many terms is, where others are not.
  const auto succeeds = [](const auto& search) {
    try {
      return search();
    } catch (const arith::Unsupported&) {
      return false;
    }
  };
  // With no enclosures to shorten a witness by, the corners are the plainest to be had.
  if (!judge_.can_evaluate() && round_ == 0) {
    if (succeeds([&] { return try_special_points(); })) return true;
    exact_tries_ = 4;
  }
  const bool found = succeeds([&] { return try_points(centres, judge_.read(centres, 53)); }) ||
                     succeeds([&] { return try_random(work); }) ||
                     std::ranges::any_of(leads,
                                         [&](const UnresolvedRegion& lead) {
                                           return succeeds([&] { return try_near(lead); });
                                         }) ||
                     succeeds([&] { return try_special_points(); });
  ++round_;
  return found;
}

bool CounterexampleSearch::follow(const std::vector<Point>& suspects,
                                  const std::vector<Point>& tight, bool with_corners,
                                  const Confirm& confirm) {
  confirm_ = &confirm;
  precise_work_ = 0;
  exact_tries_ = 4;
  return std::ranges::any_of(suspects, [&](const Point& point) { return try_suspect(point); }) ||
         std::ranges::any_of(tight, [&](const Point& point) { return try_near({{}, point}); }) ||
         (with_corners && try_special_points());
}

bool CounterexampleSearch::try_special_points() {
  const auto ends = [&](const ExactPoint& point, std::size_t i) {
    return judge_.closed_ends(point, i);
  };
  const auto plain = [&](const ExactPoint& point, std::size_t i) {
    std::vector<Expr> values{0, 1, Rational(1, 2), -1, 2};
    std::ranges::copy(ends(point, i), std::back_inserter(values));
    if (i > 0) values.push_back(point[i - 1]);
    return values;
  };
  return try_products(ends) || try_products(plain);
}

bool CounterexampleSearch::try_near(const UnresolvedRegion& unresolved_region) {
  const Goal& goal = judge_.goal();
  const std::vector<Expr> constants =
      constants_in(language::conjunction({goal.statement, conjunction(goal.assumptions)}));
  const bool found = try_products([&](const ExactPoint& point, std::size_t i) {
    const double x = unresolved_region.centre[i];
    std::vector<Expr> values = judge_.closed_ends(point, i);
    values.insert(values.end(), point.begin(), point.begin() + static_cast<std::ptrdiff_t>(i));
    std::erase_if(values, [&](const Expr& value) {
      return !(std::abs(approximate(value) - x) <= 1e-2 * (1 + std::abs(x)));
    });
    std::ranges::copy(exact_values_near(x, constants), std::back_inserter(values));
    values.resize(std::min<std::size_t>(values.size(), 5));
    if (!std::isfinite(x)) return values;
    if (unresolved_region.state == Subdivision::State::stuck ||
        unresolved_region.state == Subdivision::State::unclear)
      std::ranges::copy(poles_near(goal, i, x), std::back_inserter(values));
    values.emplace_back(Rational::from_double(x));
    return values;
  });
  if (found) return true;

  // A claim that is only just false fails close to where it is tight.
  std::vector<Point> around(4 * brood, unresolved_region.centre);
  for (Point& point : around) {
    const double scale = std::exp2(-40 * sampler_.uniform() * sampler_.uniform());
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (!goal.variables[i].range.integer) point[i] += scale * (2 * sampler_.uniform() - 1);
    }
  }
  return try_points(around, judge_.read(around, 53));
}

bool CounterexampleSearch::try_products(
    const std::function<std::vector<Expr>(const ExactPoint&, std::size_t)>& values) {
  const std::size_t dimension = judge_.goal().variables.size();
  const std::size_t count = max_products * (1 + round_);
  for (std::size_t k = 0; k < count; ++k) {
    ExactPoint point;
    std::size_t rest = k;
    for (std::size_t i = 0; i < dimension; ++i) {
      const std::vector<Expr> options = values(point, i);
      if (options.empty()) return false;
      // In order while few variables vary, and at random once that would take too long.
      const std::size_t choice = k < count / 2 || dimension < 3
                                     ? rest
                                     : static_cast<std::size_t>(sampler_.uniform() * 5040);
      point.push_back(options[choice % options.size()]);
      rest /= options.size();
    }
    if (rest > 0) break;
    if (try_exact(point)) return true;
  }
  return false;
}

bool CounterexampleSearch::try_random(double work) {
  if (judge_.goal().variables.empty()) return false;
  const auto count = static_cast<std::size_t>(std::clamp(work / 2 / judge_.cost(), 16.0, 1e5));
  const double reach = judge_.goal().statement.has_binder() ? 8 + std::min(round_, 6)
                                                            : 30.0 * (1 << std::min(round_ + 1, 4));
  const std::vector<Point> coordinates = sampler_.draw_coordinates(count, reach);
  const std::vector<Point> points = sampler_.place(coordinates);
  const std::vector<PointEvaluator::PointEvaluation> readings = judge_.read(points, 53);
  if (try_points(points, readings)) return true;

  const std::size_t starts = 1 + std::min<std::size_t>(count / 2000, 8);
  for (std::size_t k = 0; k < 2 * starts && judge_.can_evaluate(); ++k) {
    // The best of a slice, so that the starts lie apart.
    const auto slice = std::span(readings).subspan(k / 2 * (count / starts), count / starts);
    const auto best = std::ranges::min_element(
        slice, {},
        [&](const PointEvaluator::PointEvaluation& reading) { return reading.margins[k % 2]; });
    if (descend(coordinates[&*best - readings.data()], best->margins[k % 2], k % 2,
                std::min<std::size_t>(count / starts / brood / 2, 60)))
      return true;
  }
  return false;
}

// Random steps of all sizes, in all variables or in one, keeping the best.
bool CounterexampleSearch::descend(Point coordinates, double margin, std::size_t which_margin,
                                   std::size_t steps) {
  double reach = 4;
  for (std::size_t step = 0; step < steps && reach > 1e-12; ++step) {
    std::vector<Point> trials(brood, coordinates);
    for (Point& trial : trials) {
      const double scale = reach * std::exp2(-6 * sampler_.uniform());
      const auto only =
          static_cast<std::size_t>(sampler_.uniform() * 2 * static_cast<double>(trial.size()));
      for (std::size_t i = 0; i < trial.size(); ++i) {
        if (only >= trial.size() || only == i) trial[i] += scale * (2 * sampler_.uniform() - 1);
      }
    }
    const std::vector<Point> points = sampler_.place(trials);
    const std::vector<PointEvaluator::PointEvaluation> readings = judge_.read(points, 53);
    const auto best =
        std::ranges::min_element(readings, {}, [&](const PointEvaluator::PointEvaluation& reading) {
          return reading.margins[which_margin];
        });
    if (best->judgement == Judgement::fails) return try_points(points, readings);
    const bool is_better = best->margins[which_margin] < margin;
    reach = is_better ? std::min(reach * 1.2, 16.0) : reach / 4;
    if (!is_better) continue;
    margin = best->margins[which_margin];
    coordinates = trials[best - readings.begin()];
  }
  const std::vector<Point> last = sampler_.place({coordinates});
  return steps > 0 && round_ >= 2 && try_near({{}, last[0]});
}

bool CounterexampleSearch::try_points(
    const std::vector<Point>& points,
    const std::vector<PointEvaluator::PointEvaluation>& readings) {
  std::vector<Point> open;
  int failures = 0;
  for (std::size_t k = 0; k < points.size() && failures < 4; ++k) {
    if (readings[k].judgement >= Judgement::unclear) open.push_back(points[k]);
    if (readings[k].judgement != Judgement::fails) continue;
    if (try_exact(exact(points[k]))) return true;
    ++failures;
  }

  const double cost = precise_slowdown * judge_.cost();
  open.resize(std::min(open.size(), static_cast<std::size_t>(std::max(
                                        precise_work_ / 2 / cost, precise_work_ > 0 ? 1.0 : 0.0))));
  precise_work_ -= cost * static_cast<double>(open.size());
  const std::vector<PointEvaluator::PointEvaluation> precise =
      judge_.read(open, judge_.can_evaluate() ? precise_bits() : 53);
  for (const Judgement required : {Judgement::fails, Judgement::maybe_undefined}) {
    const auto found =
        std::ranges::find(precise, required, &PointEvaluator::PointEvaluation::judgement);
    if (found != precise.end() && try_exact(exact(open[found - precise.begin()]))) return true;
  }
  return !open.empty() && !judge_.can_evaluate() && try_suspect(open[0]);
}

bool CounterexampleSearch::try_suspect(const Point& point) {
  if (judge_.can_evaluate()) return try_exact(exact(point));
  // Only a proof can tell whether a nearby point fails too, so the short ones come first.
  return std::ranges::any_of(std::array{2, 6, 12, 30},
                             [&](int bits) { return try_exact(rounded(point, bits)); });
}

bool CounterexampleSearch::try_exact(const ExactPoint& point) {
  arith::check_deadline();
  std::vector<std::uint64_t> key{static_cast<std::uint64_t>(round_ / 2)};
  for (const Expr& value : point) key.push_back(value.hash());
  if (!seen_.insert(key).second) return false;

  int bits = 53;
  Judgement judgement = judge_.judge(point, bits);
  if (judgement >= Judgement::unclear) {
    if (exact_tries_ <= 0) return false;
    judgement = judge_.judge(point, bits = precise_bits());
  }
  if (judgement == Judgement::outside || judgement == Judgement::holds) return false;
  if (judgement != Judgement::fails) --exact_tries_;
  const bool is_long = std::ranges::any_of(
      point, [](const Expr& x) { return x.number() != nullptr && x.number()->bits() > 24; });
  if (judgement == Judgement::fails || (is_long && judge_.can_evaluate())) {
    const ExactPoint simpler = judge_.simplest(point, bits);
    if (simpler != point && (*confirm_)(simpler)) return true;
  }
  return (*confirm_)(point);
}

}  // namespace lemmacert::lemmas

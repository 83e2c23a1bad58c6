#include "lemmas/margin/gap.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "identities/series/leading.h"
#include "kernel/compile/compile.h"
#include "kernel/cost.h"
#include "kernel/replay.h"
#include "kernel/sign_prover.h"
#include "lemmas/numeric/subdivision.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;
using language::Kind;
using language::Range;
using language::Rational;

constexpr std::size_t first_draws = 32;
constexpr int max_moves = 32;
/// How far a Sampler's coordinates may go. Sums and integrals get costly toward infinity.
constexpr double reach = 20;
constexpr double reach_with_binders = 4.5;
/// A coordinate past this has run to an end of its range.
constexpr double near_end = 4;
/// Exact algebra has no estimate of cost, so it is only tried on what is small.
constexpr std::uint32_t max_exact_size = 400;
constexpr long max_exact_bits = 16;
/// The share of its work that a subdivision may take; the check needs as much again. The estimates
/// for sums and integrals run high, so those get more.
constexpr double plain_share = 1.0 / 20, binder_share = 1.0 / 2;
/// A plainer point is preferred unless its gap is larger by this factor.
constexpr double tolerance = 1.001;

/// Whether a constant is shown to be defined, and exactly 0.
bool vanishes(const Expr& constant) {
  if (constant.number() != nullptr) return constant.is_zero();
  const Goal none;
  kernel::SignProver facts(none);
  return constant.tree_size() <= max_exact_size &&
         identities::is_zero(constant, facts.for_algebra()) && facts.is_defined(constant);
}

bool is_evident(const Expr& condition) {
  const Goal none;
  kernel::SignProver facts(none);
  return condition.is_true() || (facts.is_defined(condition) && facts.holds(condition));
}

DoubleInterval enclose(const Expr& constant) {
  if (const Rational* number = constant.number()) return DoubleInterval(*number);
  return kernel::compile({&constant, 1}, {}).run_once<DoubleInterval>({})[0];
}

bool is_short(const Expr& value) {
  return value.number() == nullptr || value.number()->bits() <= max_exact_bits;
}

/// A plain value near x: a closed end of the constant range, or else a rational inside it.
Expr plain_value(double x, const Range& range, int bits) {
  if (range.integer) return Rational::from_double(x);
  const double lo = approximate(range.lo);
  const double hi = approximate(range.hi);
  double radius = std::ldexp(std::fmax(std::abs(x), std::fmin(1, hi - lo)), -bits);
  const bool is_low = x - lo < hi - x;
  if (std::abs(x - (is_low ? lo : hi)) <= radius) {
    if (!(is_low ? range.lo_open : range.hi_open)) return is_low ? range.lo : range.hi;
    radius = std::ldexp(std::fmin(x - lo, hi - x), -bits);
  }
  return Rational::simplest_between(Rational::from_double(x - radius),
                                    Rational::from_double(x + radius));
}

}  // namespace

Gap::Gap(Goal domain, const Expr& gap)
    : domain_(std::move(domain)),
      gap_(gap),
      tape_(kernel::compile(std::vector{gap, conjunction(domain_.assumptions)}, domain_.symbols())),
      cost_(kernel::cost_of(tape_, kernel::nesting_of(gap), 0)),
      sampler_(domain_) {}

std::optional<LowPoint> Gap::low_point(double work) {
  if (domain_.variables.empty()) return cost_ <= work ? at({}) : std::nullopt;
  if (2 * first_draws * cost_ > work) return std::nullopt;
  const Place place = [&](std::vector<Point>& all) {
    const double far = gap_.has_binder() ? reach_with_binders : reach;
    for (Point& z : all) {
      for (std::size_t i = 0; i < z.size(); ++i) {
        const Range& range = domain_.variables[i].range;
        const bool falls = range.lo.is(Kind::infinity);
        z[i] = std::clamp(z[i], falls ? -far : -reach, range.hi.is(Kind::infinity) ? far : reach);
      }
    }
    return sampler_.place(all);
  };
  const Guess guess = descend(lowest(sampler_.draw_coordinates(first_draws, near_end), place),
                              Point(domain_.variables.size(), 1), place, work / 2);
  // A variable that ran to an open end is often of no account, and then a plain value serves.
  Point central = guess.coordinates;
  for (std::size_t i = 0; i < central.size(); ++i) {
    const Range& range = domain_.variables[i].range;
    if (std::abs(central[i]) >= near_end && (central[i] < 0 ? range.lo_open : range.hi_open))
      central[i] = 0;
  }
  if (central == guess.coordinates) return settle(guess);
  std::optional<LowPoint> plain = settle(lowest({central}, place));
  if (plain && plain->gap.hi() <= tolerance * guess.height) return plain;
  for (std::size_t i = 0; plain && i < central.size(); ++i) {
    if (central[i] == guess.coordinates[i]) continue;
    if (auto limit = limit_from(*plain, i, guess.coordinates[i] < 0 ? -1 : 1)) return limit;
  }
  return settle(guess);
}

std::optional<LowPoint> Gap::low_point_near(const kernel::Box& box, double work) {
  Point centre;
  Point scales;
  for (const DoubleInterval& range : box) {
    centre.push_back(range.midpoint().lo());
    scales.push_back(range.is_finite() ? (range.hi() - range.lo()) / 4 : 1);
  }
  const Place place = [&](std::vector<Point>& all) {
    return sampler_.place(std::vector(all.size(), Point(box.size())),
                          [&](std::size_t k, std::size_t i, const Point&) { return all[k][i]; });
  };
  return settle(descend(lowest({centre}, place), scales, place, work));
}

Gap::Guess Gap::lowest(std::vector<Point> coordinates, const Place& place) const {
  arith::check_deadline();
  const std::vector<Point> points = place(coordinates);
  const arith::Columns<DoubleInterval> outputs = evaluate_at(tape_, points);
  Guess best;
  for (std::size_t k = 0; k < points.size(); ++k) {
    const DoubleInterval& gap = outputs[0][k];
    if (outputs[1][k].is_positive() && gap.is_defined() && gap.hi() < best.height &&
        std::ranges::all_of(points[k], [](double x) { return std::isfinite(x); })) {
      best = {coordinates[k], points[k], gap.hi()};
    }
  }
  return best;
}

/// Steps along each axis, and as many at random, which follow a valley.
Gap::Guess Gap::descend(Guess guess, const Point& scales, const Place& place, double work) {
  const std::size_t axes = scales.size();
  const std::size_t count = axes == 1 ? 2 : 4 * axes;
  double step = 1;
  for (int move = 0; move < max_moves && !guess.point.empty() && step > 1e-4; ++move) {
    work -= cost_ * static_cast<double>(count);
    if (work < 0) break;
    std::vector<Point> trials(count, guess.coordinates);
    for (std::size_t k = 0; k < count; ++k) {
      for (std::size_t i = 0; i < axes; ++i) {
        const double along = k % 2 == 0 ? 1 : -1;
        const double share = k >= 2 * axes ? 2 * sampler_.uniform() - 1 : k / 2 == i ? along : 0;
        trials[k][i] += step * scales[i] * share;
      }
    }
    Guess next = lowest(std::move(trials), place);
    step *= next.height < guess.height ? 1.5 : 0.3;
    if (next.height < guess.height) guess = std::move(next);
  }
  return guess;
}

/// The plainest exact point that is about as low as the guess.
std::optional<LowPoint> Gap::settle(const Guess& guess) const {
  if (guess.point.empty()) return std::nullopt;
  std::optional<LowPoint> best;
  std::vector<Expr> last;
  for (const int bits : {2, 4, 7, 11, 18, 40}) {
    std::vector<Expr> values = rounded(guess.point, bits);
    if (std::exchange(last, values) == values) continue;
    std::optional<LowPoint> found = at(std::move(values));
    if (found && (!best || found->gap.hi() < best->gap.hi())) best = std::move(found);
    if (best && best->gap.hi() <= tolerance * guess.height) break;
  }
  return best;
}

std::vector<Expr> Gap::rounded(const Point& point, int bits) const {
  std::vector<Expr> values;
  for (const auto& [symbol, range] : domain_.variables) {
    const Range here = Range::of(substitute(range.expr(), bindings(values)));
    values.push_back(plain_value(point[values.size()], here, bits));
  }
  return values;
}

language::ExprMap<Expr> Gap::bindings(const std::vector<Expr>& values) const {
  language::ExprMap<Expr> map;
  for (std::size_t i = 0; i < values.size(); ++i) map[domain_.variables[i].symbol] = values[i];
  return map;
}

/// Nothing unless the point is shown to be in the domain. Every upper bound comes from here, or
/// from limit_from.
std::optional<LowPoint> Gap::at(std::vector<Expr> values) const {
  const language::ExprMap<Expr> map = bindings(values);
  std::vector<Expr> conditions = domain_.assumptions;
  std::vector<DoubleInterval> inputs;
  for (const auto& [symbol, range] : domain_.variables) {
    conditions.push_back(range.contains(symbol));
    inputs.push_back(enclose(map.at(symbol)));
  }
  if (!std::ranges::all_of(conditions,
                           [&](const Expr& each) { return is_evident(substitute(each, map)); })) {
    return std::nullopt;
  }
  const DoubleInterval gap = tape_.run_once<DoubleInterval>(inputs, {.bits = 40})[0];
  if (!gap.is_defined() || !gap.is_finite() || gap.is_negative()) return std::nullopt;
  const bool is_contact = !gap.is_positive() && std::ranges::all_of(values, is_short) &&
                          vanishes(substitute(gap_, map));
  return LowPoint{
      std::move(values),
      is_contact ? DoubleInterval(0) : DoubleInterval::between(std::max(gap.lo(), 0.0), gap.hi())};
}

/// If the gap tends to 0 as variable i goes to its open end on this side. The path stays in the
/// domain, since it starts there and nothing else depends on that variable.
std::optional<LowPoint> Gap::limit_from(LowPoint start, std::size_t i, int side) const {
  const auto& [x, range] = domain_.variables[i];
  if (range.integer || !(side < 0 ? range.lo_open : range.hi_open) || domain_.constrains(x) ||
      gap_.tree_size() > max_exact_size) {
    return std::nullopt;
  }
  const Expr end = substitute(side < 0 ? range.lo : range.hi, bindings(start.values));
  const Expr u = language::fresh_symbol("u");
  start.values[i] = end.is(Kind::infinity) ? side / u : end - side * u;
  const Goal none;
  kernel::SignProver facts(none);
  const std::optional<Expr> limit =
      identities::limit(substitute(gap_, bindings(start.values)), u, facts.for_algebra());
  if (!limit || !vanishes(*limit)) return std::nullopt;
  start.values[i] = end;
  return LowPoint{std::move(start.values), 0, i};
}

Gap::Bound Gap::bound_below(double level, double work) const {
  if (cost_ > work) return {};
  Goal goal = domain_.with(less_equal(Rational::from_double(level), gap_));
  const std::optional<kernel::Box> box = kernel::bounding_box(goal);
  if (!box || goal.statement.is_true()) return {.is_shown = true};
  // A cover of an open range must be told that the gap is defined, but may then drop fewer boxes.
  goal.is_defined = std::ranges::any_of(goal.variables,
                                        [](const kernel::Variable& each) {
                                          return each.range.lo_open || each.range.hi_open;
                                        }) ||
                    !goal.assumptions.empty();
  Subdivision subdivision(goal, *box, {});
  subdivision.advance(work * (gap_.has_binder() ? binder_share : plain_share));
  if (subdivision.state() == Subdivision::State::fails)
    return {.lower_at = subdivision.get_unresolved_box()};
  if (subdivision.state() != Subdivision::State::covered) return {};
  try {
    check_cover(goal, subdivision.cover(), kernel::Arithmetic::as_recorded);
    return {.is_shown = true};
  } catch (const kernel::Rejected&) {
    return {};
  }
}

}  // namespace lemmacert::lemmas

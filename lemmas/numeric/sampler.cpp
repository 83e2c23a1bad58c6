#include "lemmas/numeric/sampler.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "kernel/compile/compile.h"

namespace lemmacert::lemmas {
namespace {

using arith::DoubleInterval;
using language::Kind;

/// The point of (lo, hi) with coordinate z.
double position(double lo, double hi, double z) {
  if (std::isinf(lo) && std::isinf(hi)) return std::sinh(z);
  if (std::isinf(hi)) return lo + std::exp(z);
  if (std::isinf(lo)) return hi - std::exp(-z);
  return z < 0 ? lo + (hi - lo) / (1 + std::exp(-z)) : hi - (hi - lo) / (1 + std::exp(z));
}

/// A point in the range for all values of its ends, or NaN.
double position(const language::Range& range, const DoubleInterval& lo, const DoubleInterval& hi,
                double z, double override_coordinate) {
  if (!lo.is_defined() || !hi.is_defined()) return NAN;
  double least = range.lo.is(Kind::infinity) ? -HUGE_VAL : lo.hi();
  double most = range.hi.is(Kind::infinity) ? HUGE_VAL : hi.lo();
  const bool is_granted = std::isfinite(override_coordinate) &&
                          !(range.lo_open && override_coordinate <= least) &&
                          !(range.hi_open && override_coordinate >= most);
  double x = 0;
  if (range.integer) {
    x = std::round(is_granted ? override_coordinate : position(least - 0.5, most + 0.5, z));
  } else {
    x = is_granted ? override_coordinate : position(least, most, z);
    if (range.lo_open) least = std::nextafter(least, HUGE_VAL);
    if (range.hi_open) most = std::nextafter(most, -HUGE_VAL);
  }
  return least <= most && std::isfinite(x) ? std::clamp(x, least, most) : NAN;
}

template <class T>
arith::Columns<T> columns_of(std::span<const Point> points, std::size_t count) {
  arith::Columns<T> columns(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const Point& point : points)
      columns[i].push_back(std::isfinite(point[i]) ? T::point(point[i]) : T::unknown());
  }
  return columns;
}

bool may_be_zero(const DoubleInterval& value) {
  return !value.is_positive() && !value.is_negative();
}

}  // namespace

Sampler::Sampler(const Goal& goal) : variables_(goal.variables), slack_count_(goal.slack.size()) {
  const std::vector<Expr> symbols = goal.symbols();
  for (const auto& [symbol, range] : variables_) {
    std::vector<Expr> ends{range.lo, range.hi};
    std::ranges::replace_if(ends, [](const Expr& end) { return end.is(Kind::infinity); }, 0);
    ends_.push_back(kernel::compile(
        ends, std::span(symbols).first(range.expr().is_constant() ? 0 : ends_.size())));
  }
}

std::vector<Point> Sampler::draw_coordinates(std::size_t count, double reach) {
  std::vector<Point> points(count, Point(variables_.size()));
  for (std::size_t i = 0; i < count; ++i) {
    for (double& z : points[i]) {
      const double t = uniform();
      z = i % 2 == 0 || uniform() < 0.4
              ? std::log(t / (1 - t))
              : (2 * t - 1) * reach * std::pow(uniform(), reach > 20 ? 2 : 0.5);
    }
  }
  return points;
}

std::vector<Point> Sampler::place(std::vector<Point> coordinates,
                                  const CoordinateOverride& override_coordinate) const {
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    const arith::Columns<DoubleInterval> ends = evaluate_at(ends_[i], coordinates);
    for (std::size_t k = 0; k < coordinates.size(); ++k) {
      coordinates[k][i] =
          position(variables_[i].range, ends[0][k], ends[1][k], coordinates[k][i],
                   override_coordinate ? override_coordinate(k, i, coordinates[k]) : NAN);
    }
  }
  std::mt19937 corners;
  for (Point& point : coordinates) {
    for (std::size_t i = 0; i < slack_count_; ++i)
      point.push_back(static_cast<double>(corners() % 2));
  }
  return coordinates;
}

arith::Columns<DoubleInterval> evaluate_at(const arith::Tape& tape, std::span<const Point> points,
                                           int bits) {
  arith::Columns<DoubleInterval> results(tape.output_count());
  if (points.empty()) return results;
  if (bits <= 53) {
    results = tape.run(columns_of<DoubleInterval>(points, tape.input_count()),
                       {.bits = std::min(bits, 40)});
  } else {
    const arith::PrecisionScope precision(bits);
    const auto precise =
        tape.run(columns_of<arith::ArbInterval>(points, tape.input_count()), {.bits = bits - 24});
    for (std::size_t i = 0; i < results.size(); ++i) {
      for (const arith::ArbInterval& value : precise[i])
        results[i].push_back(value.to_double_interval());
    }
  }
  for (std::vector<DoubleInterval>& column : results)
    column.resize(points.size(), DoubleInterval(column[0]));
  return results;
}

double approximate(const Expr& constant) {
  if (const language::Rational* number = constant.number()) return number->approximate();
  if (constant.is(Kind::infinity)) return constant.index() * HUGE_VAL;
  const DoubleInterval value = kernel::compile({&constant, 1}, {}).run_once<DoubleInterval>({})[0];
  return value.is_finite() ? value.midpoint().lo() : NAN;
}

Probe::Probe(const Goal& goal) : symbols_(goal.symbols()) {
  const bool is_costly = goal.statement.has_binder();
  std::vector<Point> drawn = Sampler(goal).draw(symbols_.empty() ? 1
                                                : is_costly      ? 32
                                                                 : 96,
                                                is_costly ? 7 : 12);
  const Expr assumed = conjunction(goal.assumptions);
  const std::vector<DoubleInterval> met =
      evaluate_at(kernel::compile({&assumed, 1}, symbols_), drawn)[0];
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    const bool is_placed = std::ranges::all_of(drawn[i], [](double x) { return std::isfinite(x); });
    if (is_placed && met[i].is_defined() && met[i].is_positive())
      points_.push_back(std::move(drawn[i]));
  }
}

std::vector<DoubleInterval> Probe::values(const Expr& e, int bits, std::size_t most) const {
  try {
    return evaluate_at(kernel::compile({&e, 1}, symbols_),
                       std::span(points_).first(std::min(most, points_.size())), bits)[0];
  } catch (const arith::Unsupported&) {
    return {};
  }
}

std::optional<Point> Probe::counterexample(const Expr& condition) const {
  const std::vector<DoubleInterval> truths = values(condition);
  const auto found = std::ranges::find_if(
      truths, [](const DoubleInterval& truth) { return truth.is_zero() && truth.is_defined(); });
  if (found == truths.end()) return std::nullopt;
  return points_[found - truths.begin()];
}

int Probe::sign(const Expr& e) const {
  const std::vector<DoubleInterval> found = values(e);
  return static_cast<int>(std::ranges::any_of(found, &DoubleInterval::is_positive)) -
         static_cast<int>(std::ranges::any_of(found, &DoubleInterval::is_negative));
}

bool Probe::vanishes(const Expr& e) const {
  const std::vector<DoubleInterval> found = values(e);
  if (!std::ranges::all_of(found, may_be_zero) ||
      (!found.empty() && std::ranges::none_of(found, &DoubleInterval::is_finite)))
    return false;
  // The sign survives in a double where the value underflows.
  return e.has_binder() ||
         std::ranges::all_of(values(call(language::Op::sign, e), 256, 3), may_be_zero);
}

bool Probe::is_singular(const Expr& e) const {
  const std::vector<DoubleInterval> found = values(e);
  // Doubles also lose a value by overflow.
  return !found.empty() && std::ranges::none_of(found, &DoubleInterval::is_defined) &&
         (e.has_binder() || std::ranges::none_of(values(e, 128, 3), &DoubleInterval::is_defined));
}

}  // namespace lemmacert::lemmas

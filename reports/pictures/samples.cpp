#include "reports/pictures/samples.h"

#include <algorithm>
#include <cmath>

#include "arith/deadline.h"
#include "identities/lower.h"
#include "kernel/compile/compile.h"
#include "kernel/cost.h"
#include "kernel/cover/box.h"

namespace lemmacert::reports {
namespace {

using arith::DoubleInterval;
using language::Expr;

struct Resolution {
  double least, most;
};
/// Samples along an axis, for one variable and for two.
constexpr Resolution resolutions[] = {{17, 121}, {10, 32}};
/// How much of an infinite range is shown.
constexpr double window = 10;
constexpr double largest = 1e100;
constexpr arith::Accuracy accuracy{.bits = 30};
/// The deadline is checked after this many samples.
constexpr std::size_t batch = 64;

std::optional<Axis> axis_of(const kernel::Variable& variable, const DoubleInterval& range,
                            double focus, std::size_t count) {
  double lo = range.lo();
  double hi = range.hi();
  if (std::isinf(lo)) lo = std::fmin(std::isinf(hi) ? -window / 2 : hi - window, focus - 1);
  if (std::isinf(hi)) {
    hi = std::fmax(std::isinf(range.lo()) ? window / 2 : lo + window, focus + 1);
  }
  if (!(lo > -largest && hi < largest && hi - lo > 1e-12 * std::abs(lo) + 1 / largest)) {
    return std::nullopt;
  }
  const bool integer = variable.range.integer;
  if (integer && hi - lo < static_cast<double>(count))
    count = static_cast<std::size_t>(hi - lo) + 1;
  const bool logarithmic = lo > 1 / largest && hi > 500 * lo;
  return Axis{variable.symbol.name(),         lo, hi, logarithmic, integer,
              std::max<std::size_t>(count, 2)};
}

double value_of(const DoubleInterval& value, const DoubleInterval& inside) {
  const bool is_known = inside.is_defined() && inside.is_positive() && value.is_defined() &&
                        value.lo() > -largest && value.hi() < largest &&
                        value.hi() - value.lo() <= 1e-3 * (1 + std::abs(value.lo()));
  if (!is_known) return NAN;
  return value.is_positive() || value.is_negative() ? value.lo() / 2 + value.hi() / 2 : 0;
}

/// The tape's last output says whether a point is in the domain.
void fill(Samples& samples, const arith::Tape& tape) {
  const std::vector<Axis>& axes = samples.axes;
  const std::size_t total = axes[0].count * (axes.size() == 2 ? axes[1].count : 1);
  samples.values.resize(tape.output_count() - 1);
  for (std::size_t first = 0; first < total; first += batch) {
    arith::check_deadline();
    arith::Columns<DoubleInterval> inputs(axes.size());
    for (std::size_t i = first; i < std::min(first + batch, total); ++i) {
      inputs[0].push_back(DoubleInterval::point(axes[0].sample(i % axes[0].count)));
      if (axes.size() == 2)
        inputs[1].push_back(DoubleInterval::point(axes[1].sample(i / axes[0].count)));
    }
    arith::Columns<DoubleInterval> outputs = tape.run(inputs, accuracy);
    for (std::vector<DoubleInterval>& column : outputs)
      column.resize(inputs[0].size(), DoubleInterval(column[0]));
    for (std::size_t k = 0; k < samples.values.size(); ++k) {
      for (std::size_t i = 0; i < inputs[0].size(); ++i) {
        samples.values[k].push_back(value_of(outputs[k][i], outputs.back()[i]));
      }
    }
  }
}

}  // namespace

double Axis::sample(std::size_t i) const {
  const double t = static_cast<double>(i) / static_cast<double>(count - 1);
  const double x = logarithmic ? lo * std::pow(hi / lo, t) : std::lerp(lo, hi, t);
  if (integer) return std::round(x);
  // A little inside the ends, which may be open or rounded outward.
  const double inset = i == 0 || i + 1 == count ? 1e-12 * std::abs(x) : 0;
  return i == 0 ? x + inset : x - inset;
}

double Axis::fraction(double x) const {
  return logarithmic ? std::log(x / lo) / std::log(hi / lo) : (x - lo) / (hi - lo);
}

double approximate(const Expr& constant) {
  if (const language::Rational* number = constant.number()) return number->approximate();
  const Expr lowered = identities::lower(constant);
  return value_of(kernel::compile({&lowered, 1}, {}).run_once<DoubleInterval>({}, accuracy)[0], 1);
}

std::optional<Samples> sample(const language::Instance& instance, std::span<const Expr> expressions,
                              std::span<const double> focus, double budget) {
  const kernel::Goal goal = kernel::domain_of(instance);
  const std::size_t dimension = goal.variables.size();
  if (dimension < 1 || dimension > 2) return std::nullopt;

  std::vector<Expr> outputs;
  for (const Expr& e : expressions) outputs.push_back(identities::lower(e));
  std::vector<Expr> conditions;
  for (const language::Clause& clause : instance.clauses) {
    if (!clause.variable) {
      conditions.push_back(clause.condition);
      continue;
    }
    language::Range range = language::Range::of(clause.domain);
    range.integer = false;  // The axis sees to that.
    conditions.push_back(range.contains(clause.variable));
  }
  outputs.push_back(identities::lower(language::conjunction(conditions)));
  int nesting = 0;
  for (const Expr& e : outputs) nesting = std::max(nesting, kernel::nesting_of(e));
  const arith::Tape tape = kernel::compile(outputs, goal.symbols());

  const auto [least, most] = resolutions[dimension - 1];
  const double points = budget / kernel::cost_of(tape, nesting, 0);
  const double count = std::min(dimension == 1 ? points : std::sqrt(points), most);
  const std::optional<kernel::Box> box = kernel::bounding_box(goal);
  if (count < least || !box) return std::nullopt;

  Samples samples;
  for (std::size_t i = 0; i < dimension; ++i) {
    const std::optional<Axis> axis =
        axis_of(goal.variables[i], (*box)[i], focus.size() == dimension ? focus[i] : NAN,
                static_cast<std::size_t>(count));
    if (!axis) return std::nullopt;
    samples.axes.push_back(*axis);
    samples.is_cut = samples.is_cut || !(*box)[i].is_finite();
  }
  fill(samples, tape);
  return samples;
}

}  // namespace lemmacert::reports

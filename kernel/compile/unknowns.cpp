#include "kernel/compile/unknowns.h"

#include <deque>
#include <mutex>

#include "arith/deadline.h"

namespace lemmacert::kernel {
namespace {

using arith::Value;
using arith::roots::Axis;
using language::Kind;
using language::Range;

constexpr std::size_t kept_operators = 64;

std::optional<double> as_double(const Expr& end) {
  if (end.is(Kind::infinity)) return end.index() * HUGE_VAL;
  if (!end.number()) return std::nullopt;
  const arith::PrecisionScope precision(64);
  const arith::DoubleInterval value = arith::ArbInterval(*end.number()).to_double_interval();
  return value.is_point() ? std::optional(value.lo()) : std::nullopt;
}

/// The range itself, if it can be an axis.
std::optional<Axis> plain_axis(const Range& range) {
  const std::optional<double> lo = as_double(range.lo), hi = as_double(range.hi);
  if (!lo || !hi || *lo >= *hi) return std::nullopt;
  return Axis{*lo, *hi, range.lo_open, range.hi_open};
}

Axis axis_of(const Range& range) {
  if (const std::optional<Axis> plain = plain_axis(range)) return *plain;
  if (range.lo == language::infinity(1) || range.hi == language::infinity(-1))
    throw arith::Unsupported("a range starts at its infinite end");
  return {range.lo.is(Kind::infinity) ? -HUGE_VAL : 0,
          range.is_bounded()            ? 1
          : range.hi.is(Kind::infinity) ? HUGE_VAL
                                        : 0,
          range.lo_open, range.hi_open};
}

const Expr& finite_end(const Range& range) {
  return range.lo.is(Kind::infinity) ? range.hi : range.lo;
}

}  // namespace

Unknowns::Unknowns(const language::Binder& binder, const Expr& whole)
    : variables_(binder.variables), domains_(binder.domains), parameters_(whole.free_symbols()) {
  for (const Expr& domain : domains_) axes_.push_back(axis_of(Range::of(domain)));
}

bool Unknowns::is_bounded() const {
  return std::ranges::all_of(axes_, [](const Axis& a) { return std::isfinite(a.hi - a.lo); });
}

arith::Tape Unknowns::compile(std::span<const Expr> outputs) const {
  arith::TapeBuilder builder;
  Tracer tracer(builder);
  const std::vector<Value> coordinates = builder.inputs(variables_.size());
  for (const Expr& parameter : parameters_) tracer.define(parameter, builder.input());
  for (std::size_t i = 0; i < variables_.size(); ++i)
    tracer.define(variables_[i], position(tracer, domains_[i], coordinates[i]));
  return builder.finish(tracer.trace(outputs));
}

Expr Unknowns::coordinate(std::size_t i, const Expr& value) const {
  const Range range = Range::of(domains_[i]);
  if (plain_axis(range)) return value;
  return range.is_bounded() ? (value - range.lo) / (range.hi - range.lo)
                            : value - finite_end(range);
}

Value position(Tracer& tracer, const Expr& range, Value coordinate) {
  const Range ends = Range::of(range);
  if (plain_axis(ends)) return coordinate;
  if (!ends.is_bounded()) return tracer.trace(finite_end(ends)) + coordinate;
  // The first form is exact at the ends, and the others are tighter on a wide interval.
  const Value lo = tracer.trace(ends.lo), hi = tracer.trace(ends.hi);
  return meet(lo * (1 - coordinate) + hi * coordinate,
              meet(lo + tracer.trace(ends.hi - ends.lo) * coordinate, hull(lo, hi)));
}

Expr are_ordered(std::span<const Expr> ranges, bool strictly) {
  std::vector<Expr> conditions;
  for (const Expr& domain : ranges) {
    const Range range = Range::of(domain);
    if (range.is_bounded()) {
      conditions.push_back(strictly ? less(range.lo, range.hi) : less_equal(range.lo, range.hi));
    } else if (!finite_end(range).is(Kind::infinity)) {
      conditions.push_back(defined(finite_end(range)));
    }
  }
  return conjunction(std::move(conditions));
}

std::vector<Value> call_for(Tracer& tracer, const Expr& binder,
                            const std::function<std::shared_ptr<const arith::Operator>()>& make) {
  using Entry = std::pair<Expr, std::shared_ptr<const arith::Operator>>;
  static std::mutex mutex;
  static auto* const kept = new std::deque<Entry>();
  std::unique_lock lock(mutex);
  const auto found = std::ranges::find(*kept, binder, &Entry::first);
  std::shared_ptr<const arith::Operator> callee = found == kept->end() ? nullptr : found->second;
  lock.unlock();
  if (!callee) {
    callee = make();
    const std::lock_guard adding(mutex);
    kept->emplace_front(binder, callee);
    if (kept->size() > kept_operators) kept->pop_back();
  }
  return tracer.builder().call(callee, tracer.trace(binder.free_symbols()));
}

}  // namespace lemmacert::kernel

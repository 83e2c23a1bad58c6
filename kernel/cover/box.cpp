#include "kernel/cover/box.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernel/compile/compile.h"

namespace lemmacert::kernel {
namespace {

using arith::ArbInterval;
using arith::DoubleInterval;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Rounds in Arb, so that replay does not rest on the arithmetic of doubles.
DoubleInterval enclose_end(const Expr& end, std::span<const Expr> symbols, const Box& earlier) {
  if (end.is(Kind::infinity)) return DoubleInterval::unknown();
  // Twice the bits of a double, so that the rounded ends do not depend on Arb's version.
  const arith::PrecisionScope precision(128);
  if (const Rational* number = end.number()) return ArbInterval(*number).to_double_interval();
  const std::vector<ArbInterval> inputs(earlier.begin(), earlier.end());
  return compile({&end, 1}, symbols.first(earlier.size()))
      .run_once(inputs, {.bits = 64})[0]
      .to_double_interval();
}

}  // namespace

std::optional<Box> bounding_box(const Goal& goal) {
  const std::vector<Expr> symbols = goal.symbols();
  Box box;
  for (const auto& [symbol, range] : goal.variables) {
    double lo = enclose_end(range.lo, symbols, box).lo();
    double hi = enclose_end(range.hi, symbols, box).hi();
    if (range.integer) {
      lo = std::ceil(lo);
      hi = std::floor(hi);
    }
    if (lo > hi) return std::nullopt;
    box.push_back(DoubleInterval::between(lo, hi));
  }
  return box;
}

double split_point(const DoubleInterval& range) {
  const double lo = range.lo();
  const double hi = range.hi();
  if (lo == -infinity && hi == infinity) return 0;
  if (-lo > hi) return -split_point(-range);
  if (hi == infinity) {
    return lo < 0 ? 0
                  : std::min(std::max({1.0, 2 * lo, lo * lo / 64}),
                             std::numeric_limits<double>::max());
  }
  if (lo > 0 && hi / 16 > lo) return std::ldexp(1.0, (std::ilogb(lo) + std::ilogb(hi)) / 2);
  return std::clamp(lo / 2 + hi / 2, lo, hi);
}

std::pair<DoubleInterval, DoubleInterval> halves(const DoubleInterval& range, bool integer) {
  const double middle = split_point(range);
  // From 2^53 on, the next integer is not a double.
  if (integer && !range.is_point() && std::abs(middle) < 0x1p52) {
    const double last = std::min(std::floor(middle), range.hi() - 1);
    return {DoubleInterval::between(range.lo(), last),
            DoubleInterval::between(last + 1, range.hi())};
  }
  return {DoubleInterval::between(range.lo(), middle), DoubleInterval::between(middle, range.hi())};
}

}  // namespace lemmacert::kernel

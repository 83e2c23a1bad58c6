// The SIMD code, compiled once for each instruction set and chosen when first run.

#include "arith/interval/lanes.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "arith/interval/arb_interval.h"
#include "arith/interval/dot.h"
#include "arith/interval/simd/dispatch.h"
#include "arith/interval/simd/rounding.h"

// Vectors of unknown size cannot be members of a struct, and SSSE3 is not worth its compile time.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "arith/interval/lanes.cpp"
#include <hwy/foreach_target.h>  // Before highway.h.
#include <hwy/highway.h>

#include "arith/interval/simd/operations-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lemmacert::arith::HWY_NAMESPACE {

using Bytes = hn::Rebind<std::uint8_t, Doubles>;
using Integers = hn::Rebind<std::int32_t, Doubles>;

HWY_INLINE Range load(const double* lo, const double* hi) {
  return {Neg(LoadU(Doubles(), lo)), LoadU(Doubles(), hi)};
}

HWY_INLINE Range load(const LaneRegister& from, std::size_t i) {
  return load(from.lo + i, from.hi + i);
}

HWY_INLINE const std::uint8_t* levels(const LaneRegister& from) {
  return reinterpret_cast<const std::uint8_t*>(from.regularity);
}

HWY_INLINE std::uint8_t* levels(LaneRegister& to) {
  return reinterpret_cast<std::uint8_t*>(to.regularity);
}

HWY_INLINE V load_levels(const LaneRegister& from, std::size_t i) {
  return PromoteTo(Doubles(), PromoteTo(Integers(), LoadU(Bytes(), levels(from) + i)));
}

HWY_INLINE void store_levels(V level, LaneRegister& to, std::size_t i) {
  StoreU(DemoteTo(Bytes(), DemoteTo(Integers(), level)), Bytes(), levels(to) + i);
}

/// Zeros are stored as +0.
HWY_INLINE void store(Range x, LaneRegister& to, std::size_t i) {
  Store(all(0) - x.minus_lo, Doubles(), to.lo + i);
  Store(x.hi + all(0), Doubles(), to.hi + i);
}

HWY_INLINE void store_least_levels(const LaneRegister& a, const LaneRegister& b, LaneRegister& to) {
  const hn::CappedTag<std::uint8_t, LaneRegister::width> row;
  for (std::size_t i = 0; i < LaneRegister::width; i += Lanes(row)) {
    StoreU(Min(LoadU(row, levels(a) + i), LoadU(row, levels(b) + i)), row, levels(to) + i);
  }
}

HWY_NOINLINE void run_precisely(const LaneStep& step, LaneRegister* registers, std::size_t lane) {
  const PrecisionScope precision(64);
  const ArbInterval a(registers[step.a].get(lane));
  const ArbInterval b = arity(step.op) > 1 ? ArbInterval(registers[step.b].get(lane)) : a;
  registers[step.result].set(lane, apply(step.op, a, b, b, step.n).to_double_interval());
}

/// Lowers the regularity of the vector at lane i to `cap`, and computes its deferred lanes.
HWY_NOINLINE void apply_cap(V cap, const LaneStep& step, LaneRegister* registers, std::size_t i,
                            std::size_t count) {
  LaneRegister& result = registers[step.result];
  store_levels(Min(load_levels(result, i), cap), result, i);
  if (!any(cap == all(deferred))) return;
  HWY_ALIGN double caps[widest];
  Store(cap, Doubles(), caps);
  const RoundingScope rounding(Rounding::to_nearest);
  for (std::size_t lane = i; lane < std::min(count, i + vector_size); ++lane) {
    if (caps[lane - i] == deferred) run_precisely(step, registers, lane);
  }
}

/// Runs an operation whose result has at most the least regularity of its operands.
template <auto f>
HWY_NOINLINE void run(const LaneStep& step, LaneRegister* registers, std::size_t count) {
  constexpr bool binary = std::is_invocable_v<decltype(f), Range, Range>;
  const LaneRegister& a = registers[step.a];
  const LaneRegister& b = registers[binary ? step.b : step.a];
  LaneRegister& result = registers[step.result];
  store_least_levels(a, b, result);
  for (std::size_t i = 0; i < count; i += vector_size) {
    Outcome outcome;
    if constexpr (binary) {
      outcome = as_outcome(f(load(a, i), load(b, i)));
    } else if constexpr (std::is_invocable_v<decltype(f), Range, int>) {
      outcome = f(load(a, i), step.n);
    } else {
      outcome = as_outcome(f(load(a, i)));
    }
    store(outcome.range, result, i);
    if (HWY_UNLIKELY(!every(outcome.cap == level(smooth)))) {
      apply_cap(outcome.cap, step, registers, i, count);
    }
  }
}

/// Runs an operation that has its own rule of regularity.
template <auto f>
HWY_NOINLINE void run_with_levels(const LaneStep& step, LaneRegister* registers,
                                  std::size_t count) {
  const LaneRegister &a = registers[step.a], &b = registers[step.b], &c = registers[step.c];
  for (std::size_t i = 0; i < count; i += vector_size) {
    const Outcome outcome = f({load(a, i), load_levels(a, i)}, {load(b, i), load_levels(b, i)},
                              {load(c, i), load_levels(c, i)});
    store(outcome.range, registers[step.result], i);
    store_levels(outcome.cap, registers[step.result], i);
  }
}

using Kernel = void (*)(const LaneStep&, LaneRegister*, std::size_t);

template <auto f>
constexpr Kernel kernel_of() {
  if constexpr (std::is_invocable_v<decltype(f), Outcome, Outcome, Outcome>) {
    return run_with_levels<f>;
  } else {
    return run<f>;
  }
}

HWY_NOINLINE void run_steps(std::span<const LaneStep> steps, LaneRegister* registers,
                            std::size_t count) {
  static constexpr Kernel kernels[] = {
#define LEMMACERT_X(name, operands) kernel_of<name##_op>(),
      LEMMACERT_OPS(LEMMACERT_X)
#undef LEMMACERT_X
  };
  for (const LaneStep& step : steps) kernels[static_cast<int>(step.op)](step, registers, count);
}

HWY_NOINLINE void run_one(Op op, const DoubleInterval& a, const DoubleInterval& b,
                          const DoubleInterval& c, int n, DoubleInterval* result) {
  LaneRegister registers[4];
  const DoubleInterval* operands[] = {&a, &b, &c};
  const auto last = static_cast<std::uint32_t>(arity(op) - 1);
  for (std::uint32_t i = 0; i <= last; ++i) {
    Store(all(operands[i]->lo()), Doubles(), registers[i].lo);
    Store(all(operands[i]->hi()), Doubles(), registers[i].hi);
    std::memset(registers[i].regularity, static_cast<int>(operands[i]->regularity()),
                LaneRegister::width);
  }
  const LaneStep step{op, n, 3, 0, std::min(last, 1U), last};
  run_steps({&step, 1}, registers, 1);
  *result = registers[3].get(0);
}

template <bool products>
HWY_INLINE Range term_at(Ends a, Ends b, std::size_t i) {
  const Range first = load(a.lo + i, a.hi + i);
  return products ? first * load(b.lo + i, b.hi + i) : first;
}

/// The sum of `widest` ends, in pairs.
HWY_INLINE double total_of(const double* x) {
  return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
}

/// Sums `count` >= `widest` terms, in `widest` running sums whatever the size
/// of a vector. The last row overlaps the one before it, and its repeated terms are masked.
template <bool products>
HWY_INLINE DoubleInterval accumulate(Ends a, Ends b, std::size_t count) {
  HWY_ALIGN double minus_lo[widest], hi[widest];
  const std::size_t left_over = count % widest;
  for (std::size_t column = 0; column < widest; column += vector_size) {
    Range total = point(0);
    for (std::size_t row = 0; row + widest <= count; row += widest) {
      total = total + term_at<products>(a, b, row + column);
    }
    if (left_over != 0) {
      const Mask fresh = Iota(Doubles(), column) >= all(static_cast<double>(widest - left_over));
      total = total + pick(fresh, term_at<products>(a, b, count - widest + column), point(0));
    }
    Store(total.minus_lo, Doubles(), minus_lo + column);
    Store(total.hi, Doubles(), hi + column);
  }
  return DoubleInterval::between(0 - total_of(minus_lo), total_of(hi) + 0);
}

HWY_NOINLINE void run_dot(Ends a, Ends b, std::size_t count, DoubleInterval* result) {
  *result = accumulate<true>(a, b, count);
}

HWY_NOINLINE void run_sum(Ends a, std::size_t count, DoubleInterval* result) {
  *result = accumulate<false>(a, a, count);
}

}  // namespace lemmacert::arith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmacert::arith {
namespace {

/// A few terms, followed by zeros to fill one row.
struct PaddedRow {
  static constexpr std::size_t size = HWY_NAMESPACE::widest;

  PaddedRow(Ends terms, std::size_t count) {
    std::copy_n(terms.lo, count, lo);
    std::copy_n(terms.hi, count, hi);
  }
  [[nodiscard]] Ends ends() const { return {lo, hi}; }

  double lo[size] = {};
  double hi[size] = {};
};

}  // namespace

void run_lanes(std::span<const LaneStep> steps, LaneRegister* registers, std::size_t count) {
  const RoundingScope rounding(Rounding::upward);
  LEMMACERT_DISPATCH(run_steps)(steps, registers, count);
}

DoubleInterval apply_in_one_lane(Op op, const DoubleInterval& a, const DoubleInterval& b,
                                 const DoubleInterval& c, int n) {
  DoubleInterval result;
  const RoundingScope rounding(Rounding::upward);
  LEMMACERT_DISPATCH(run_one)(op, a, b, c, n, &result);
  return result;
}

DoubleInterval dot(Ends a, Ends b, std::size_t count) {
  if (count < PaddedRow::size) {
    return dot(PaddedRow(a, count).ends(), PaddedRow(b, count).ends(), PaddedRow::size);
  }
  DoubleInterval result;
  const RoundingScope rounding(Rounding::upward);
  LEMMACERT_DISPATCH(run_dot)(a, b, count, &result);
  return result;
}

DoubleInterval sum(Ends a, std::size_t count) {
  if (count < PaddedRow::size) return sum(PaddedRow(a, count).ends(), PaddedRow::size);
  DoubleInterval result;
  const RoundingScope rounding(Rounding::upward);
  LEMMACERT_DISPATCH(run_sum)(a, count, &result);
  return result;
}

}  // namespace lemmacert::arith
#endif

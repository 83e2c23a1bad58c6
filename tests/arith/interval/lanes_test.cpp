#include "arith/interval/lanes.h"

#include <gtest/gtest.h>

#include <cfenv>
#include <random>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "arith/format.h"
#include "arith/interval/dot.h"
#include "arith/interval/simd/dispatch.h"
#include "tests/arith/interval/support.h"

namespace lemmacert::arith {
namespace {

constexpr std::size_t width = LaneRegister::width;

/// Calls `check` on each instruction set that this processor has.
template <class Check>
void on_every_target(Check check) {
  for (int set = 0; set <= static_cast<int>(widest_instruction_set()); ++set) {
    SCOPED_TRACE(set);
    const InstructionSetScope scope(static_cast<InstructionSet>(set));
    check();
  }
}

DoubleInterval random_operand(std::mt19937_64& random) {
  const DoubleInterval conditions[] = {0, 1, DoubleInterval::between(0, 1)};
  const DoubleInterval x =
      random() % 8 == 0 ? conditions[random() % 3] : awkward_interval(random());
  return random() % 4 == 0 ? x.with_regularity(static_cast<Regularity>(random() % 4)) : x;
}

bool same_bits(const DoubleInterval& a, const DoubleInterval& b) {
  const auto bits = [](double x) { return std::bit_cast<std::uint64_t>(x); };
  return bits(a.lo()) == bits(b.lo()) && bits(a.hi()) == bits(b.hi()) &&
         a.regularity() == b.regularity();
}

TEST(Lanes, EveryTargetGivesTheBitsOfScalarArithmetic) {
  std::mt19937_64 random(1);
  for (const Op op : all_ops) {
    for (int round = 0; round < 24; ++round) {
      const int n = round % 8 - 2;
      const std::size_t count = round % 2 == 0 ? width : 1 + random() % width;
      LaneRegister registers[4];
      for (std::size_t i = 0; i < 3 * width; ++i) {
        const DoubleInterval garbage =
            DoubleInterval::between(std::bit_cast<double>(random()), std::nan(""));
        registers[i / width].set(i % width, i % width < count ? random_operand(random) : garbage);
      }
      std::vector<DoubleInterval> expected;
      for (std::size_t i = 0; i < count; ++i) {
        expected.push_back(
            apply(op, registers[0].get(i), registers[1].get(i), registers[2].get(i), n));
      }
      on_every_target([&] {
        const LaneStep step{op, n, 3, 0, arity(op) > 1 ? 1U : 0U, arity(op) > 2 ? 2U : 0U};
        run_lanes({&step, 1}, registers, count);
        for (std::size_t i = 0; i < count; ++i) {
          ASSERT_TRUE(same_bits(registers[3].get(i), expected[i]))
              << name(op) << " of " << show(registers[0].get(i)) << ", "
              << show(registers[1].get(i)) << ": " << show(registers[3].get(i)) << " against "
              << show(expected[i]);
        }
      });
    }
  }
}

// With 200 bits ArbInterval is the true range, so this checks both soundness and tightness on wide
// intervals. It is also the check of polygamma, which MPFR lacks.
TEST(Lanes, FollowPreciseOnIntervals) {
  std::mt19937_64 random(2);
  for (const Op op : all_ops) {
    for (int round = 0; round < 300; ++round) {
      const DoubleInterval a = random_operand(random), b = random_operand(random),
                           c = random_operand(random);
      const int n = op == Op::polygamma ? round % 25 : round % 9 - 4;
      if (op == Op::polygamma && a.lo() < -5) continue;
      const DoubleInterval fast = apply(op, a, b, c, n);
      const PrecisionScope scope(200);
      const DoubleInterval precise =
          apply(op, ArbInterval(a), ArbInterval(b), ArbInterval(c), n).to_double_interval();
      const auto where = [&] {
        return format_text("{} of {}, {}, n = {}: {} against {}", name(op), show(a), show(b), n,
                           show(fast), show(precise));
      };
      ASSERT_TRUE(fast.lo() <= fast.hi() && fast.lo() < inf && fast.hi() > -inf) << where();
      ASSERT_EQ(fast.regularity(), precise.regularity()) << where();
      if (!fast.is_defined()) continue;
      // ArbInterval bounds a turning point by a tangent, and DoubleInterval by its known value.
      const auto close = [](double x, double y) {
        return std::min(std::abs(x), std::abs(y)) > 1e307 ||
               std::abs(x - y) <= 1e-300 + 1e-12 * std::abs(y) + (std::abs(y) < 1 ? 1e-15 : 0);
      };
      ASSERT_TRUE(nearby(fast).contains(precise)) << where();
      if (op == Op::pow) continue;
      ASSERT_TRUE(close(fast.lo(), precise.lo()) && close(fast.hi(), precise.hi())) << where();
    }
  }
}

TEST(Lanes, StepsReadEarlierResults) {
  LaneRegister registers[3];
  for (std::size_t i = 0; i < width; ++i) registers[0].set(i, static_cast<int>(i));
  const LaneStep steps[] = {{Op::sqr, 0, 1, 0, 0, 0}, {Op::sub, 0, 2, 1, 0, 0}};
  run_lanes(steps, registers, width);
  EXPECT_EQ(show(registers[2].get(31)), show(DoubleInterval(31 * 30)));
}

std::vector<DoubleInterval> every_op_on_some_inputs() {
  std::vector<DoubleInterval> results;
  const DoubleInterval inputs[] = {DoubleInterval::point(0.3), DoubleInterval::between(-2.7, -2.6),
                                   DoubleInterval::point(1e22),
                                   DoubleInterval::between(0x1p-1074, 1e-200)};
  for (const Op op : all_ops) {
    for (const DoubleInterval& x : inputs)
      results.push_back(apply(op, x, DoubleInterval::point(1e-200), x, 3));
    results.push_back(apply(op, inputs[0], inputs[1], inputs[0], 3));
  }
  return results;
}

void expect_same_ends(const std::vector<DoubleInterval>& a, const std::vector<DoubleInterval>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    EXPECT_TRUE(a[i].lo() == b[i].lo() && a[i].hi() == b[i].hi()) << name(all_ops[i / 5]);
  }
}

TEST(Lanes, NeitherNeedNorChangeTheCallersRoundingMode) {
  const std::vector<DoubleInterval> expected = every_op_on_some_inputs();
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    const volatile double one = 1, ten = 10;
    std::fesetround(mode);
    const volatile double before[] = {one / ten, -one / ten};
    const std::vector<DoubleInterval> results = every_op_on_some_inputs();
    const volatile double after[] = {one / ten, -one / ten};
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(before[0] == after[0] && before[1] == after[1]);
    expect_same_ends(results, expected);
  }
}

#if defined(__x86_64__)
TEST(Lanes, HonourSubnormalsWhenTheCallerFlushesThem) {
  const std::vector<DoubleInterval> expected = every_op_on_some_inputs();
  const unsigned outer = _mm_getcsr();
  _mm_setcsr(outer | 0x8040);
  const std::vector<DoubleInterval> results = every_op_on_some_inputs();
  const unsigned left = _mm_getcsr();
  _mm_setcsr(outer);
  EXPECT_EQ(left & 0x8040, 0x8040U);
  expect_same_ends(results, expected);
}
#endif

TEST(Dot, EnclosesTheExactSumAlikeOnEveryTarget) {
  std::mt19937_64 random(3);
  for (const std::size_t count : {0, 1, 7, 8, 9, 15, 16, 45, 256, 700}) {
    std::vector<DoubleInterval> a, b;
    std::vector<ArbInterval> exact_a, exact_b;
    for (std::size_t i = 0; i < count; ++i) {
      a.emplace_back(Rational(static_cast<long>(random() % 2001) - 1000, 997));
      b.push_back(DoubleInterval::between(-0.1 * static_cast<double>(i % 2), 0.7));
      exact_a.emplace_back(a.back());
      exact_b.emplace_back(b.back());
    }
    const PrecisionScope scope(300);
    const DoubleInterval product = dot(a, b), total = sum(a);
    for (const auto& [fast, exact] :
         {std::pair{product, dot(exact_a, exact_b)}, std::pair{total, sum(exact_a)}}) {
      EXPECT_TRUE(ArbInterval(fast).contains(exact)) << count;
      EXPECT_NEAR(fast.hi() - fast.lo(), exact.hi() - exact.lo(), 1e-11) << count;
    }
    on_every_target([&] {
      EXPECT_EQ(show(dot(a, b)), show(product));
      EXPECT_EQ(show(sum(a)), show(total));
    });
  }
}

TEST(Dot, KeepsTheLeastRegularityAndTakesZeroTimesInfinityAsZero) {
  const std::vector<DoubleInterval> a = {DoubleInterval::unknown(), 2}, b = {0, 3};
  EXPECT_EQ(show(dot(a, b)), show(DoubleInterval::between(6, 6, Regularity::unknown)));
  EXPECT_FALSE(sum(a).is_defined());
}

}  // namespace
}  // namespace lemmacert::arith

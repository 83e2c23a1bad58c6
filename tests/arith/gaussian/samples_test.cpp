#include "arith/quadrature/gaussian/samples.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <utility>

#include "arith/interval/simd/dispatch.h"

namespace lemmacert::arith::gaussian {
namespace {

constexpr int order = 9;

struct Problem {
  std::vector<DoubleInterval> values;
  long first;
  double step;
  DoubleInterval mean, variance;

  [[nodiscard]] std::vector<DoubleInterval> fast() const {
    return Samples<DoubleInterval>(values, first, step, order).sums(mean, variance, order);
  }

  /// From the definition, at one law.
  [[nodiscard]] std::vector<ArbInterval> exact(double m, double v) const {
    const PrecisionScope scope(200);
    const ArbInterval h = ArbInterval::point(step), deviation = sqrt(ArbInterval::point(v));
    std::vector<ArbInterval> sums(order + 1);
    for (int j = static_cast<int>(first); const DoubleInterval& value : values) {
      const ArbInterval z = (h * j++ - ArbInterval::point(m)) / deviation;
      ArbInterval before, term = ArbInterval(value) * normal_pdf(z) * h / deviation;
      for (int k = 0; k <= order; ++k) {
        sums[k] += term / powi(deviation, k);
        before = std::exchange(term, z * term - k * before);
      }
    }
    return sums;
  }
};

/// Every other one has a single value that is not 0, so that no error hides behind larger terms.
Problem random_problem(std::mt19937& random, int index) {
  const auto unit = [&] { return static_cast<double>(random()) / 0x1p32; };
  const double step = std::ldexp(33 + random() % 31, -9), m = unit(), v = 0.02 + unit();
  const double width = index % 3 == 0 ? 1e-12 : 0;
  std::vector<DoubleInterval> values(121);
  for (DoubleInterval& value : values)
    value = DoubleInterval::point(index % 2 == 0 ? unit() - 0.25 : 0);
  values[random() % values.size()] = DoubleInterval::point(unit());
  return {values, -60, step, DoubleInterval::between(m, m + width),
          DoubleInterval::between(v, v + width)};
}

TEST(Samples, RoundingStaysWithinItsBound) {
  std::mt19937 random(3);
  for (int i = 0; i < 100; ++i) {
    const Problem problem = random_problem(random, i);
    const std::vector<DoubleInterval> sums = problem.fast();
    const std::vector<ArbInterval> exact = problem.exact(problem.mean.hi(), problem.variance.hi());
    for (int k = 0; k <= order; ++k)
      EXPECT_TRUE(sums[k].contains(exact[k].to_double_interval())) << i;
    if (problem.mean.is_point()) {
      EXPECT_LT(sums[0].log2_width(), -44);
    }
  }
}

TEST(Samples, BothWaysInArbMatchTheDefinition) {
  std::mt19937 random(4);
  const Problem problem = random_problem(random, 2);
  const std::vector<ArbInterval> exact = problem.exact(problem.mean.hi(), problem.variance.hi());
  const std::vector<ArbInterval> values(problem.values.begin(), problem.values.end());
  const PrecisionScope scope(100);
  for (const int prepared : {0, order}) {
    const std::vector<ArbInterval> sums =
        Samples<ArbInterval>(values, problem.first, problem.step, prepared)
            .sums(ArbInterval(problem.mean), ArbInterval(problem.variance), order);
    for (int k = 0; k <= order; ++k) {
      EXPECT_TRUE(sums[k].contains(exact[k]));
      EXPECT_LT(sums[k].log2_width(), -70);
    }
  }
}

TEST(Samples, AWideLawIsRefused) {
  std::mt19937 random(5);
  Problem problem = random_problem(random, 2);
  problem.variance = DoubleInterval::between(1, 1.01);
  EXPECT_FALSE(problem.fast()[0].is_defined());
}

TEST(Samples, EveryInstructionSetGivesTheSameBits) {
  std::mt19937 random(6);
  for (int i = 0; i < 20; ++i) {
    const Problem problem = random_problem(random, i);
    const std::vector<DoubleInterval> expected = problem.fast();
    for (int set = 0; set <= static_cast<int>(widest_instruction_set()); ++set) {
      const InstructionSetScope scope(static_cast<InstructionSet>(set));
      const std::vector<DoubleInterval> sums = problem.fast();
      for (int k = 0; k <= order; ++k) {
        EXPECT_TRUE(sums[k].lo() == expected[k].lo() && sums[k].hi() == expected[k].hi()) << set;
      }
    }
  }
}

}  // namespace
}  // namespace lemmacert::arith::gaussian

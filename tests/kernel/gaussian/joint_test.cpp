#include <gtest/gtest.h>

#include "kernel/compile/compile.h"
#include "language/claim.h"

namespace lemmacert::kernel {
namespace {

using arith::DoubleInterval;

DoubleInterval value_of(const std::string& text, int bits) {
  const std::filesystem::path model = LEMMACERT_SOURCE_DIR "/papers/models/deep-rbm.claims";
  const Expr e = language::parse_expression(text, {}, {&model, 1});
  return compile({&e, 1}, {}).run_once<DoubleInterval>({}, {bits})[0];
}

// The mean of cos(x + u) over a centred x is exp(-var/2) cos(u), which leaves two variables.
TEST(JointExpectation, HoldsTheValueOfAReducedIntegralAtEveryAccuracy) {
  const std::string rest = "y ~ normal(1/3, var = 1/5), z ~ normal(1, var = 1/10)]";
  const DoubleInterval expected = value_of("exp(-1/2) * E[cos(tanh(y) * tanh(z)); " + rest, 46);
  for (const int bits : {16, 24, 34, 46}) {
    const DoubleInterval found =
        value_of("E[cos(x + tanh(y) * tanh(z)); x ~ normal(), " + rest, bits);
    EXPECT_TRUE(found.is_defined() && found.lo() <= expected.lo() && expected.hi() <= found.hi());
    if (bits == 46) {
      EXPECT_LT(found.log2_width(), -28);
    }
  }
}

// On a lattice of step h, a wave of period h looks constant.
TEST(JointExpectation, IsNotFooledByAWave) {
  for (int frequency = 4; frequency <= 12; ++frequency) {
    const DoubleInterval found =
        value_of("E[sin(1 + " + std::to_string(frequency) +
                     "*x + tanh(y) * tanh(z)); x ~ normal(), y ~ normal(0, var = "
                     "1/9), z ~ normal(0, var = 1/9)]",
                 24);
    EXPECT_TRUE(found.lo() < 1e-3 && found.hi() > 0) << frequency;
  }
}

TEST(JointExpectation, MeetsTheSumRuleOfTheDeepRbm) {
  const DoubleInterval two = value_of(
      "sum_rule_2(1, [1/4, 1/10], [1/5, 1/3]) - RS(2, 1, [1/2, 1/2], [1/4, 1/10], [1/5, 1/3])", 34);
  EXPECT_TRUE(two.is_defined() && two.contains(0) && two.log2_width() < -14);
  const DoubleInterval three = value_of(
      "sum_rule_3(1, [1/4, 1/10, 1/5], [1/5, 1/3, 1/4])"
      " - RS(3, 1, [1/3, 1/3, 1/3], [1/4, 1/10, 1/5], [1/5, 1/3, 1/4])",
      34);
  EXPECT_TRUE(three.is_defined() && three.contains(0) && three.log2_width() < -6);
}

}  // namespace
}  // namespace lemmacert::kernel

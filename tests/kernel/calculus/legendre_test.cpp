#include "arith/quadrature/legendre.h"

#include <gtest/gtest.h>

namespace lemmacert::arith {
namespace {

TEST(Legendre, EveryTabledNodeAndWeightHoldsThatOfArb) {
  const PrecisionScope precision(128);
  int checked = 0;
  for (int count = 4; count == LegendreRule<DoubleInterval>::count_for(count) && count > checked;) {
    const auto& fast = LegendreRule<DoubleInterval>::of(count);
    const auto& precise = LegendreRule<ArbInterval>::of(count);
    ASSERT_EQ(fast.nodes.size(), count);
    for (int i = 0; i < count; ++i) {
      EXPECT_TRUE(ArbInterval(fast.nodes[i]).contains(precise.nodes[i])) << count << ", " << i;
      EXPECT_TRUE(ArbInterval(fast.weights[i]).contains(precise.weights[i])) << count << ", " << i;
    }
    checked = count;
    count = LegendreRule<DoubleInterval>::count_for(count + 1);
  }
  EXPECT_EQ(checked, 32);
}

}  // namespace
}  // namespace lemmacert::arith

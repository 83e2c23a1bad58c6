// Each expectation has more outcomes than are written out. The references are closed forms.

#include <gmock/gmock.h>

#include "arith/deadline.h"
#include "tests/lemmas/models/support.h"

namespace lemmacert::tests {
namespace {

const std::string chain = "E[exp(x*sum(s[i]*s[i + 1]; i in 1..16)); s[1..17] ~ spin(1/2)]";

TEST(Enumeration, SumsAnIsingChainInBothArithmetics) {
  EXPECT_TRUE(matches(enclose(chain, 40, DoubleInterval(1) / 3), "cosh(1/3)^16", 1e-11));
  EXPECT_TRUE(matches(enclose<ArbInterval>(chain, 70, 1), "cosh(1)^16", 1e-18));
  EXPECT_TRUE(matches(enclose("diff(" + chain + ", x)", 40, DoubleInterval(1)),
                      "16*cosh(1)^15*sinh(1)", 1e-7));
}

TEST(Enumeration, KeepsTheSignsOfRegroupedTerms) {
  EXPECT_TRUE(matches(enclose("E[(3 - sum((-1)^i*s[i]; i in 1..18) - s[1]*s[18])*(s[2] - s[17]);"
                              "  s[1..18] ~ spin(1/2)]"),
                      "-2", 1e-10));
}

TEST(Enumeration, TakesAnyFiniteLaw) {
  EXPECT_TRUE(matches(enclose("E[prod(if s[i] == s[i + 1] then 2 else 1; i in 1..11);"
                              "  s[1..12] ~ discrete([1, 5, 7], [1/3, 1/3, 1/3])]"),
                      "(4/3)^11", 1e-10));
  EXPECT_TRUE(matches(enclose("P[sum(k[i]; i in 1..8) == 5; k[i in 1..8] ~ binomial(4, 1/3)]"),
                      "binomial(32, 5)*2^27/3^32", 1e-12));
}

TEST(Enumeration, FollowsLawsThatUseEarlierDraws) {
  EXPECT_TRUE(matches(enclose("E[sum(s[i]*y[i]; i in 1..10);"
                              "  s[1..10] ~ spin(1/5), y[i in 1..10] ~ spin((1 + s[i]/i)/2)]"),
                      "sum(1/i; i in 1..10)", 1e-10));
  EXPECT_TRUE(
      matches(enclose("E[(k + sum(s[i]; i in 1..17))^2; k ~ poisson(1/2), s[1..17] ~ spin(1/2)]"),
              "17 + 3/4", 1e-8));
}

TEST(Enumeration, CountsIndicesThatTheBodyDoesNotUse) {
  EXPECT_TRUE(matches(enclose("sum(i; i in 1..100, j in 1..100, k in -3..96)"), "5050*10^4", 1e-6));
  EXPECT_TRUE(matches(enclose("sum(k; i in 1..100, j in 1..100, k in -3..96)"), "4650*10^4", 1e-6));
}

TEST(Enumeration, NeedsTheBodyAtExactlyThePossibleOutcomes) {
  const std::string body = "E[log(sum(1 + s[i]; i in 1..17)); s[1..17] ~ spin(";
  EXPECT_FALSE(enclose(body + "999/1000)]").is_defined());
  EXPECT_TRUE(matches(enclose(body + "1)]"), "log(34)", 1e-12));
  EXPECT_TRUE(matches(enclose("E[log(1 + s[9]*y[9]); s[1..9] ~ spin(1/3),"
                              "  y[i in 1..9] ~ spin((1 + s[i])/2)]"),
                      "log(2)", 1e-12));
  EXPECT_FALSE(enclose("E[1; s[1..17] ~ spin(x)]", 40, DoubleInterval(2)).is_defined());
}

TEST(Enumeration, ProvesABoundInAParameterAndRefutesItsTwin) {
  // The variance 68 p (1 - p) is largest at p = 1/2.
  const std::string claim =
      "for p in [2/5, 3/5] show E[(sum(s[i]; i in 1..17) - 17*(2*p - 1))^2; s[1..17] ~ spin(p)]";
  EXPECT_EQ(verdict_on(claim + " < 17.01"), Verdict::proved);
  EXPECT_EQ(verdict_on(claim + " < 16.99"), Verdict::refuted);
}

TEST(Enumeration, RefusesASumThatIsTooLargeWithItsSize) {
  const auto refusal = [](const char* size) {
    return testing::ThrowsMessage<arith::Unsupported>(testing::HasSubstr(size));
  };
  EXPECT_THAT([] { return tape_of("mutual_information(8, 2, 1, 1/2)"); }, refusal("2^36 outcomes"));
  EXPECT_THAT([] { return tape_of("sum(sin(a*b*c*d*e); a, b, c, d, e in 1..128)"); },
              refusal("2^35 terms"));
}

}  // namespace
}  // namespace lemmacert::tests

// The references are closed forms: E exp(z S) = exp(the sum of rate (exp(z jump) - 1)).

#include "arith/quadrature/lattice.h"
#include "tests/lemmas/models/support.h"

namespace lemmacert::tests {
namespace {

const std::string rates = "[1, 1/2, 1/3, 2, 1]", jumps = "[1/3, -1, pi, 1/7, sqrt(2)]";

std::string mean(const std::string& body, const std::string& r = rates,
                 const std::string& j = jumps) {
  return "E[" + body + "; S ~ compound_poisson(" + r + ", " + j + ")]";
}

/// The sum of rate * term, for a term in the jump J.
std::string total(const std::string& term) {
  return "sum(at(" + rates + "[i]*(" + term + "); J = " + jumps + "[i]); i in 1..5)";
}

const std::string cosine = "exp(" + total("cos(J) - 1") + ")*cos(" + total("sin(J)") + ")";

// At a low accuracy the grid is coarse and the count is short, so each remainder is needed.
TEST(CompoundPoisson, EnclosesTransformsAtEveryAccuracy) {
  for (const int bits : {1, 4, 10, 20, 36}) {
    const double width = std::exp2(8 - bits);
    EXPECT_TRUE(matches(enclose(mean("cos(S)"), bits), cosine, width)) << bits;
    EXPECT_TRUE(
        matches(enclose(mean("S^2"), bits), total("J^2") + "+" + total("J") + "^2", 64 * width));
    for (const std::string z : {"(1/4)", "(-1)"}) {
      EXPECT_TRUE(matches(enclose(mean("exp(" + z + "*S)"), bits),
                          "exp(" + total("expm1(" + z + "*J)") + ")", 64 * width))
          << bits << z;
    }
  }
}

TEST(CompoundPoisson, ReachesHighPrecision) {
  EXPECT_TRUE(matches(enclose<ArbInterval>(mean("cos(S)"), 70), cosine, 1e-19));
  EXPECT_TRUE(matches(enclose<ArbInterval>(mean("exp(S)", "[1, 1/2]", "[1/3, -pi]"), 90),
                      "exp(expm1(1/3) + expm1(-pi)/2)", 1e-24));
}

TEST(CompoundPoisson, BoundsATailThatHoldsMostOfTheMean) {
  EXPECT_TRUE(matches(enclose(mean("exp(S)", "[1/4; i in 1..4]", "[3; i in 1..4]"), 4),
                      "exp(expm1(3))", 1e9));
}

TEST(CompoundPoisson, IsExactForIntegerJumps) {
  // 0; 1; 1 + 1 or 2.
  EXPECT_TRUE(matches(enclose(mean("if S <= 2 then 1 else 0", rates, "[1, 2, 3, 5, 8]")),
                      "exp(-29/6)*(1 + 1 + 1/2 + 1/2)", 1e-11));
}

TEST(CompoundPoisson, EnclosesBodiesWithJumpsAndKinks) {
  const std::string quarters = "[1/4; i in 1..4]", thirds = "[1/3; i in 1..4]";
  EXPECT_TRUE(
      matches(enclose(mean("if S < 1/2 then 1 else 0", quarters, thirds), 20), "2/exp(1)", 1e-4));
  // Rounding alone would put every sum of two jumps below the threshold.
  EXPECT_TRUE(matches(enclose(mean("if S < 2/3 - 1e-9 then 1 else 0", quarters, thirds), 20),
                      "2/exp(1)", 0.2));
  EXPECT_TRUE(matches(enclose(mean("abs(S - 1/3)", quarters, thirds), 20), "2/(3*exp(1))", 0.01));
}

TEST(CompoundPoisson, EnclosesEveryValueOfAWideParameter) {
  const DoubleInterval x = DoubleInterval::between(1, 1 + 0x1p-8);
  for (const std::string end : {"1", "(257/256)"}) {
    EXPECT_TRUE(matches(enclose(mean("exp(-S)", "[x; i in 1..4]", "[1/3; i in 1..4]"), 30, x),
                        "exp(4*" + end + "*expm1(-1/3))", 0.05));
    EXPECT_TRUE(matches(enclose(mean("exp(-S)", "[1; i in 1..4]", "[x/3; i in 1..4]"), 30, x),
                        "exp(4*expm1(-" + end + "/3))", 0.01));
  }
}

TEST(CompoundPoisson, HasNoValueWhereTheLawOrTheMeanHasNone) {
  EXPECT_FALSE(enclose(mean("1", "[1, 1, 1, -1/100]", "[1, 2, 3, 4]")).is_defined());
  EXPECT_FALSE(enclose(mean("1", "[1, 0]", "[1, log(x)]")).is_defined());
  EXPECT_FALSE(enclose(mean("log(S)", rates, "[1, 2, 3, 5, 8]"), 10).is_defined());
  EXPECT_FALSE(enclose(mean("sqrt(1000 - S)", rates, "[1, 2, 3, 5, 8]"), 10).is_defined());
  EXPECT_FALSE(enclose(mean("exp(S^2/10^6)", rates, "[1, 2, 3, 5, 8]"), 10).is_defined());
  EXPECT_TRUE(matches(enclose(mean("cos(S)", "[0; i in 1..5]")), "1", 1e-14));
}

TEST(CompoundPoisson, ProvesABoundInAParameterAndRefutesItsTwin) {
  // E (S - x)^2 is least at the mean, where it is the variance 10/3.
  const std::string claim =
      "for x in [0, 5] show " + mean("(S - x)^2", "[1; i in 1..4]", "[i/3; i in 1..4]");
  EXPECT_EQ(verdict_on(claim + " > 10/3 - 1e-5"), Verdict::proved);
  EXPECT_EQ(verdict_on(claim + " > 10/3 + 1e-5"), Verdict::refuted);
}

TEST(Lattice, TheDefectIsAttainedByTheFirstMomentThatIsLost) {
  const DoubleInterval mass = 2, place = DoubleInterval::point(0.3);
  const auto spread = arith::interpolate<DoubleInterval>({&mass, 1}, {&place, 1}, 0.5, 4);
  for (int k = 0; k <= 4; ++k) {
    DoubleInterval error = mass * powi(place, k);
    for (long i = spread.measure.first; i <= spread.measure.last(); ++i) {
      error -=
          spread.measure.weights[i - spread.measure.first] * powi(DoubleInterval(int(i)) / 2, k);
    }
    EXPECT_NEAR(std::abs(error.lo()), k < 4 ? 0 : spread.error_bound.hi(), 1e-13) << k;
  }
}

}  // namespace
}  // namespace lemmacert::tests

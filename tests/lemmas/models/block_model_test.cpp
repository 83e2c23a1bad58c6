// The 20-digit references were computed apart from lemmacert, by direct summation.

#include "tests/lemmas/models/support.h"

namespace lemmacert::tests {
namespace {

TEST(BlockModel, MatchesFiniteSystems) {
  EXPECT_TRUE(
      matches(enclose("mutual_information(3, 3/2, -1, 1/2)"), "0.68319621152429079706", 1e-12));
  EXPECT_TRUE(
      matches(enclose("mutual_information(4, 2, 1/2, 1/3)"), "0.18648025147070301392", 1e-12));
  EXPECT_TRUE(matches(enclose("free_energy(4, 3/2, -1, 1/2)"), "-0.20246914600844032970", 1e-12));
}

TEST(BlockModel, MeetsTheFreeEnergyIdentityWhenEnumerated) {
  EXPECT_TRUE(matches(enclose("mutual_information(6, 2, 1/2, 1/3) + 6*free_energy(6, 2, 1/2, 1/3)"),
                      "5/2*E[h(6, 2 + a*b/2); a, b ~ spin(1/3)]", 1e-10));
}

// delta_1/2 + delta_-1 / 2, once as it is and once in 256 pieces.
const std::string measures[] = {"2, [1/2, -1], [1, 1/2]",
                                "256, [if i <= 128 then 1/2 else -1; i in 1..256], [if i <= 128 "
                                "then 1/128 else 1/256; i in 1..256]"};

TEST(BlockModel, MatchesPsiAndItsDerivative) {
  for (const std::string& mu : measures) {
    EXPECT_TRUE(matches(enclose("psi(2, 1, 1/3, " + mu + ")"), "-0.87800244871784866721", 1e-9));
    EXPECT_TRUE(matches(enclose("psi_derivative(2, 1, 1/3, " + mu + ", -1)"),
                        "-0.30314121125621706360", 1e-9));
    EXPECT_TRUE(matches(enclose("Gamma_moment(2, 1, 1/3, " + mu + ", 1)"), "-1/3", 1e-9));
  }
}

TEST(BlockModel, MatchesTheFunctionalAtAPointMass) {
  EXPECT_TRUE(matches(enclose("P_functional(3, -2, 1/2, 1, [0], [1])"), "3*(log(3) - 1)/2", 1e-12));
}

TEST(BlockModel, HasTheNishimoriIdentityOnlyForTheTruePosterior) {
  const auto claim = [](const std::string& believed) {
    const std::string draws =
        "; s[1..3] ~ spin(p), G[i in 1..3, j in i+1..3] ~ bernoulli(link(3, 3/2, D, s, i, j))]";
    const std::string spin = "mean_spin(3, 3/2, " + believed + ", p, G, 1)";
    return "for D in [-1, 1], p in [1/4, 3/4] show E[s[1]*" + spin + "^2" + draws + " == E[" +
           spin + "^3" + draws;
  };
  EXPECT_EQ(verdict_on(claim("D")), Verdict::proved);
  EXPECT_EQ(verdict_on(claim("D + 1/1000")), Verdict::refuted);
}

}  // namespace
}  // namespace lemmacert::tests

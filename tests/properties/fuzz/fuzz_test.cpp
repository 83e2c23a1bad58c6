#include "properties/fuzz.h"

#include <gmock/gmock.h>

#include <fstream>

#include "kernel/certificate.h"
#include "kernel/replay.h"
#include "tests/temporary_directory.h"

namespace lemmacert::properties {
namespace {

using kernel::ClaimResult;
using kernel::Verdict;
using testing::HasSubstr;
using testing::MatchesRegex;
using tests::TemporaryDirectory;

language::Claim claim_of(std::string_view clauses) {
  return language::parse_claims("claim \"claim\" " + std::string(clauses)).front();
}

bool survives_fuzzing(std::string_view clauses, const FuzzOptions& options) {
  return fuzz(claim_of(clauses), options).verdict == Verdict::tested;
}

ClaimResult fuzzed(std::string_view clauses, long runs = 2000) {
  return fuzz(claim_of(clauses), {.runs = runs});
}

/// The witness as text, once its certificate has been replayed.
std::string witness(std::string_view clauses, Verdict verdict = Verdict::refuted) {
  const language::Claim claim = claim_of(clauses);
  const ClaimResult finding = fuzz(claim);
  EXPECT_EQ(finding.verdict, verdict) << clauses << ": " << finding.reason;
  if (finding.verdict != verdict) return {};
  EXPECT_EQ(kernel::replay(claim, finding.certificate).verdict, verdict);
  std::string text;
  for (const auto& [name, value] : finding.witness)
    text.append(text.empty() ? "" : ", ").append(name).append(" = ").append(value);
  return text;
}

TEST(Fuzz, FindsEndsCornersAndTies) {
  EXPECT_EQ(witness("for x in [1/10, 1] show x > 1/10"), "x = 1/10");
  EXPECT_EQ(witness("for x in [0, pi] show x < pi"), "x = pi");
  EXPECT_EQ(witness("for q[1..3] in [2, 7] show q[1] - q[2] + q[3] < 12"),
            "q[1] = 7, q[2] = 2, q[3] = 7");
  EXPECT_NE(witness("for x in (3, 4), y in (3, 5) show (x - y)^2 > 0"), "");
  EXPECT_EQ(witness("for x in [0, 1] show (7*x - 3)^2 > 0"), "x = 3/7");
}

TEST(Fuzz, FindsTinyAndHugeScales) {
  EXPECT_NE(witness("for x in (0, 1) show log(x) > -60"), "");
  EXPECT_NE(witness("for x in [2, inf) show log(x)^9 < 10^16"), "");
  EXPECT_EQ(witness("for n in 1..inf show (n - 4711)^2 > 0"), "n = 4711");
}

TEST(Fuzz, SteersIntoANarrowValley) {
  EXPECT_NE(witness("for q[1..4] in [0, 1] "
                    "show sum((q[i] - sqrt(i/7))^2; i in 1..4) > 1e-8"),
            "");
}

TEST(Fuzz, UsesArbWhereDoublesCannotTell) {
  EXPECT_NE(witness("for x in [1, 2] show sin(x)^2 + cos(x)^2 == 1 + 1e-40*x"), "");
}

TEST(Fuzz, FindsWhereThereIsNoValue) {
  EXPECT_EQ(witness("for x in [-1, 1] show x/x == 1", Verdict::undefined), "x = 0");
}

TEST(Fuzz, ShrinksToTheFirstCaseThatFails) {
  EXPECT_THAT(witness("for n in 1..9, x in [0, 1] show n < 3 or x^n < 0.99"),
              HasSubstr("n = 3, x = 1"));
}

TEST(Fuzz, KeepsToRangesAndAssumptions) {
  EXPECT_TRUE(
      survives_fuzzing("for x in (0, 1/10), y in (x, 1) show 0 < x < y < 1", {.runs = 5000}));
  EXPECT_TRUE(
      survives_fuzzing("for x, y in [0, 1] assume x + y < 1 show x*y < 1/4", {.runs = 5000}));
}

TEST(Tested, ReportsSeedCountAndMargins) {
  const ClaimResult finding = fuzz(claim_of("for x in [0, 1] show (x - 0.3)^2 > -1/50"), {9, 3000});
  ASSERT_EQ(finding.verdict, Verdict::tested);
  EXPECT_EQ(finding.certificate, "");
  const kernel::Sampling& sampling = finding.sampling.value();
  EXPECT_EQ(sampling.seed, 9);
  EXPECT_EQ(sampling.held, 3000);
  EXPECT_NEAR(sampling.smallest_margin.value(), 0.02, 1e-9);
  EXPECT_EQ(sampling.tightest.at(0).value, "3/10");
  ASSERT_EQ(sampling.margins_by_decade.size(), 2);
  EXPECT_EQ(sampling.margins_by_decade.at(-2) + sampling.margins_by_decade.at(-1), 3000);
}

TEST(Tested, DependsOnTheSeedAlone) {
  const language::Claim claim = claim_of("for x, y in [0, 9] show exp(x) + y > x*sin(y)");
  const auto margins = [&](std::uint64_t seed) {
    return fuzz(claim, {seed, 2000}).sampling->margins_by_decade;
  };
  EXPECT_EQ(margins(1), margins(1));
  EXPECT_NE(margins(1), margins(2));
}

TEST(Tested, CountsEachPointOnce) {
  EXPECT_EQ(fuzzed("for n in 1..5 show n^2 < 30").sampling->passed(), 5);
  EXPECT_EQ(fuzzed("for x in [1, 1] show x < 2").sampling->passed(), 1);
}

TEST(Tested, SaysThatAnIdentityOnlyAgrees) {
  const ClaimResult finding = fuzzed("for x in [1, 2] show sin(x)^2 + cos(x)^2 == 1");
  EXPECT_EQ(finding.verdict, Verdict::tested);
  EXPECT_THAT(finding.reason, HasSubstr("only shown to agree"));
  EXPECT_EQ(finding.sampling->held, 0);
}

TEST(Tested, IsNotGivenForAgreementOfAStrictComparison) {
  EXPECT_NE(fuzzed("for x in [1, 2] show sin(x)^2 + cos(x)^2 < 1").verdict, Verdict::tested);
  EXPECT_NE(fuzzed("for x in [1, 2] show sin(x)^2 + cos(x)^2 != 1").verdict, Verdict::tested);
}

TEST(Tested, IsNotGivenWithoutEnoughSamples) {
  const ClaimResult discarded = fuzzed("for x in [0, 1] assume sin(x) > 2 show x > 5");
  EXPECT_EQ(discarded.verdict, Verdict::undecided);
  EXPECT_THAT(discarded.reason, HasSubstr("too few samples"));
  const ClaimResult unsettled = fuzzed("for x in [1, 2] show sin(exp(exp(20*x))) < 1");
  EXPECT_EQ(unsettled.verdict, Verdict::undecided);
  EXPECT_THAT(unsettled.reason, HasSubstr("could not be judged"));
  EXPECT_EQ(fuzz(claim_of("for x in [0, 1] show x < 2"), {.timeout = {}}).verdict,
            Verdict::undecided);
}

TEST(Tested, CountsOnlySamplesThatProvablyMeetTheAssumptions) {
  // The domain is empty. Each show takes another path: enclosures, agreement and the prover.
  for (const std::string show :
       {"1 + x > 1", "sin(x)^2 + cos(x)^2 == 1", "psd([[2, x], [x, 1]])"}) {
    const ClaimResult finding = fuzzed("for x in (0, 1] assume exp(x) == 1 + x show " + show, 500);
    EXPECT_EQ(finding.verdict, Verdict::undecided) << show;
    EXPECT_EQ(finding.sampling.value().passed(), 0) << show;
  }
}

TEST(Fuzz, SurvivesBatchesThatAnEquationDiscards) {
  EXPECT_EQ(fuzzed("for X in [0, inf), Y in [0, inf) assume Y^2 == 4 + X^2 "
                   "show (2 + X^2 + X*Y)/2 <= exp(X)",
                   0)
                .verdict,
            Verdict::undecided);
}

TEST(Tested, AsksTheProverAboutWhatHasNoEnclosure) {
  EXPECT_TRUE(survives_fuzzing("for x in [0, 1] show psd([[2, x], [x, 1]])", {.runs = 20}));
  EXPECT_NE(witness("for x in [0, 2] show psd([[2, x], [x, 1]])"), "");
}

TEST(Corpus, IsReplayedFirstAndNotTrusted) {
  const TemporaryDirectory directory;
  const FuzzOptions options{.runs = 500, .corpus = directory.path() / "corpus"};
  const language::Claim needle = claim_of("for x in [0, 1000] show floor(x*1000) != 314159");
  ASSERT_EQ(fuzz(claim_of("for x in [314.159, 315] show x > 314.159"), options).verdict,
            Verdict::refuted);
  std::ofstream(options.corpus / "claim.txt", std::ios::app) << "x = (\ny = 1\n\nx = 1 < 2\n";

  const ClaimResult again = fuzz(needle, options);
  EXPECT_EQ(again.verdict, Verdict::refuted);
  EXPECT_EQ(again.sampling->passed(), 0);
  EXPECT_TRUE(survives_fuzzing("for x in [0, 1] show x < 2", options));
}

TEST(Measures, ShrinkToTheFewestAtoms) {
  EXPECT_EQ(witness("for mu in probabilities([0, 1]) show E[x; x ~ mu] < 1"), "mu = dirac(1)");
  EXPECT_THAT(witness("for mu in probabilities([0, 1]) show E[x^2; x ~ mu] <= E[x; x ~ mu]^2"),
              MatchesRegex(R"(mu = 1/2\*dirac\([01]\) \+ 1/2\*dirac\([01]\))"));
  EXPECT_EQ(witness("for mu in signed_measures([0, 1]) show integral(1; x ~ mu) >= 0"),
            "mu = -dirac(0)");
}

TEST(Measures, KeepToTheirKind) {
  const FuzzOptions few{.runs = 3000};
  EXPECT_TRUE(
      survives_fuzzing("for mu in measures([1, 2]) show integral(x - 1; x ~ mu) >= 0", few));
  EXPECT_TRUE(survives_fuzzing(
      "for mu, nu in probabilities([-1, 1]) "
      "show abs(E[x; x ~ mu] - E[x; x ~ nu]) <= wasserstein(mu, nu) <= 2*total_variation(mu, nu)",
      few));
  EXPECT_NE(witness("for mu in measures([0, 1]) show E[1; x ~ mu] == 1", Verdict::undefined), "");
}

TEST(Measures, AreNeverProved) {
  const language::Claim claim = claim_of("for mu in probabilities([0, 1]) show true");
  EXPECT_ANY_THROW(
      (void)kernel::replay(claim, kernel::write_certificate(claim, Verdict::proved, "")));
  const language::Claim bound = claim_of("for mu in probabilities([0, 1]) show E[x; x ~ mu] >= 0");
  EXPECT_THROW((void)kernel::replay(
                   bound, kernel::write_certificate(bound, Verdict::refuted,
                                                    "at mu.atoms | 2\nat mu.point[1] | 1\n"
                                                    "at mu.weight[1] | -1\nat mu.point[2] | 0\n"
                                                    "part 2\n")),
               kernel::Rejected);
}

TEST(Measures, HaveTheirExactValues) {
  for (const char* fact : {
           "total_variation(dirac(0), dirac(1)) == 1",
           "total_variation(dirac(0) + dirac(0), 3*dirac(0) + dirac(1)/2) == 3/2",
           "total_variation(dirac(1) - dirac(1), 0*dirac(2)) == 0",
           "wasserstein(dirac(3)/2 + dirac(-1)/2, dirac(0)) == 2",
           "wasserstein(dirac(0)/4 + dirac(0)/4 + dirac(5)/2, dirac(5)/4 + 3/4*dirac(1)) == 3/2",
           "integral(1/x; x ~ dirac(0) + dirac(2) - dirac(0)) == 1/2",
           "integral(y; y ~ pushforward(1/x; x ~ reweight(x^2; x ~ dirac(0) + 2*dirac(3)))) == 6",
           "E[x; x ~ 2*dirac(4) - dirac(4)] == 4",
       }) {
    EXPECT_EQ(decide_or_test(claim_of(std::string("show ") + fact), {}).verdict, Verdict::proved)
        << fact;
  }
  for (const char* term :
       {"wasserstein(dirac(0), 2*dirac(0))", "integral(1; x ~ dirac(1/0))",
        "wasserstein(2*dirac(0) - dirac(1), dirac(0))", "E[1; x ~ 2*dirac(0) - dirac(1)]"}) {
    witness(std::string("show ") + term + " >= 0", Verdict::undefined);
  }
}

TEST(Measures, DoNotShowTheirAtoms) {
  for (const char* misuse : {"mu[1] > 0", "mu == mu", "[mu][1] > 0", "mu*mu > 0", "mu + 1 > 0",
                             "1/mu > 0", "mu^2 > 0", "wasserstein(mu, 1) > 0"}) {
    EXPECT_THROW(fuzzed(std::string("for mu in measures([0, 1]) show ") + misuse),
                 language::InputError)
        << misuse;
  }
}

TEST(DecideOrTest, CallsTestedOnlyWhatExpectsIt) {
  const auto verdict = [](const std::string& clauses) {
    return decide_or_test(claim_of(clauses), {.runs = 500}).verdict;
  };
  const std::string mean = "for mu in probabilities([0, 1]) show E[x; x ~ mu] ";
  EXPECT_EQ(verdict(mean + "< 2 expect tested"), Verdict::tested);
  EXPECT_EQ(verdict(mean + "< 2"), Verdict::undecided);
  EXPECT_EQ(verdict(mean + "< 1"), Verdict::refuted);
  EXPECT_EQ(verdict(mean + "< 1 expect tested"), Verdict::refuted);
  EXPECT_EQ(verdict("for x in [0, 1] show x < 2 expect tested"), Verdict::proved);
}

}  // namespace
}  // namespace lemmacert::properties

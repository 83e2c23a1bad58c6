#include <gmock/gmock.h>

#include "kernel/parallel.h"
#include "lemmas/sharpen.h"
#include "support/threads.h"
#include "tests/lemmas/expect_verdicts.h"

namespace lemmacert::lemmas {
namespace {

using arith::Rational;
using kernel::Verdict;
using testing::HasSubstr;

constexpr std::chrono::minutes ample{3};

language::Claim claim_of(const std::string& body) {
  return language::parse_claims("claim \"c\" " + body)[0];
}
kernel::ClaimResult finding_of(const std::string& body) { return decide(claim_of(body), ample); }

TEST(Claims, ClassicalInequalitiesAndTheirTwins) {
  expect_verdicts("tests/lemmas/claims/classical.claims");
}
TEST(Claims, FurtherKinds) { expect_verdicts("tests/lemmas/claims/kinds.claims"); }
TEST(Claims, MethodsAndTheirTwins) { expect_verdicts("tests/lemmas/claims/methods.claims"); }
TEST(Claims, OtherFields) { expect_verdicts("examples/fields.claims"); }
TEST(Claims, WithLemmasAndHints) { expect_verdicts("tests/lemmas/claims/assisted.claims"); }
TEST(Claims, TwinsForTheFuzzer) { expect_verdicts("tests/fuzz/twins.claims"); }
TEST(Claims, Definedness) { expect_verdicts("tests/lemmas/claims/definedness.claims"); }
TEST(Claims, Traps) { expect_verdicts("tests/lemmas/claims/traps.claims"); }

TEST(Witness, IsShortAndShowsTheSidesAsWritten) {
  const kernel::ClaimResult finding =
      finding_of("for x in [0, 10] show 5 > x > x^2 - 7 and 1/4 > x/2");
  ASSERT_EQ(finding.witness.size(), 1);
  EXPECT_EQ(finding.witness[0].value, "1");
  EXPECT_EQ(finding.reason, "left > right is false");
  ASSERT_EQ(finding.sides.size(), 2);
  EXPECT_EQ(finding.sides[0].value, "[0.25, 0.25]");
  EXPECT_EQ(finding.sides[1].value, "[0.5, 0.5]");
}

TEST(Domain, WithNoPointIsAnInputError) {
  EXPECT_THROW(finding_of("for x in [1, 0] show x > 5"), language::InputError);
  EXPECT_THROW(finding_of("for x in [0, 1] assume x^2 > 2 show x > 5"), language::InputError);
  EXPECT_EQ(finding_of("for x in [0, 1], y in [x, 1/2] show x <= 1/2").verdict, Verdict::proved);
}

TEST(Undecided, SaysHowCloselyAnEquationHolds) {
  const kernel::ClaimResult finding =
      finding_of("show gamma(1/7)*gamma(6/7) == pi/sin(pi/7) + 1e-5000");
  EXPECT_EQ(finding.verdict, Verdict::undecided);
  EXPECT_THAT(finding.reason, HasSubstr("agree within"));
}

TEST(Certificate, DoesNotDependOnThreads) {
  const std::string body =
      "for x, y, z in [0, 3] show sin(x*y) + sin(y*z) + sin(z*x + 1) + (x - y)^2/9 > -3";
  std::array<std::string, 2> texts;
  for (int threads = 1; threads <= 2; ++threads) {
    support::with_threads(threads, [&] { texts[threads - 1] = finding_of(body).certificate; });
  }
  EXPECT_THAT(texts[0], HasSubstr("verdict proved"));
  EXPECT_EQ(texts[0], texts[1]);
}

TEST(Certificate, DoesNotDependOnTheOrderOfJobs) {
  const std::string body =
      "for x, y in [0, 30] show cos(x*y) + cos(x - y) + cos(x*y + x - y) > -1.501";
  std::array<int, 2> rounds{};
  const std::string usual = finding_of(body).certificate;
  const kernel::ExecutorScope backwards([&](const kernel::Jobs& jobs) {
    ++rounds[jobs.is_search ? 0 : 1];
    std::vector<std::string> results(jobs.count);
    for (std::size_t i = jobs.count; i-- > 0;) results[i] = jobs.run(i);
    return results;
  });
  EXPECT_THAT(usual, HasSubstr("verdict proved"));
  EXPECT_EQ(finding_of(body).certificate, usual);
  EXPECT_GT(rounds[0], 0);
  EXPECT_GT(rounds[1], 0);
}

TEST(Sharpen, BracketsABestConstant) {
  const language::Claim claim = claim_of("let C = 1 for x in [0, pi/2] show sin(x) >= C*x");
  const Bracket bracket = sharpen(claim, "C", 0, 1, 6, ample);
  EXPECT_EQ(bracket.low.value, Rational(636619, 1000000));
  EXPECT_EQ(bracket.high.value, Rational(636620, 1000000));
  EXPECT_EQ(bracket.low.finding.verdict, Verdict::proved);
  EXPECT_EQ(bracket.high.finding.verdict, Verdict::refuted);
  EXPECT_FALSE(sharpen(claim, "C", 0, Rational(1, 2), 6, ample).has_turn());
  EXPECT_THROW(static_cast<void>(sharpen(claim, "x", 0, 1, 6, ample)), language::InputError);
}

}  // namespace
}  // namespace lemmacert::lemmas

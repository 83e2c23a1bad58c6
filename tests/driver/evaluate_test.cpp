#include "driver/evaluate.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "language/claim.h"

namespace lemmacert::driver {
namespace {

using Status = Evaluation::Status;
using testing::HasSubstr;

Evaluation evaluated(const char* text, int digits = 10) {
  return evaluate(language::parse_expression(text), digits, std::chrono::minutes(5));
}

TEST(Evaluate, GivesTheDigitsAskedFor) {
  EXPECT_EQ(evaluated("pi", 5).value, "[3.1415, 3.1416]");
  EXPECT_EQ(evaluated("exp(1)", 30).value,
            "[2.71828182845904523536028747135, 2.71828182845904523536028747136]");
  EXPECT_EQ(evaluated("1/4 + 0.1").value, "[0.35, 0.35]");
}

TEST(Evaluate, RaisesThePrecisionPastCancellation) {
  EXPECT_EQ(evaluated("(exp(1e-200) - 1)/3", 4).value, "[3.333e-201, 3.334e-201]");
  EXPECT_EQ(evaluated("1/(3*exp(1e-200) - 3)", 4).value, "[3.333e199, 3.334e199]");
}

TEST(Evaluate, EnclosesAHiddenZeroTightly) {
  const Evaluation zero = evaluated("sin(1)^2 + cos(1)^2 - 1");
  EXPECT_EQ(zero.status, Status::near_zero);
  EXPECT_THAT(zero.value, testing::MatchesRegex(R"(\[-[0-9.]+e-[0-9]+, [0-9.]+e-[0-9]+\])"));
}

TEST(Evaluate, SaysWhenAJumpKeepsTheEnclosureWide) {
  const Evaluation jump = evaluated("floor(sin(1)^2 + cos(1)^2)");
  EXPECT_EQ(jump.status, Status::wide);
  EXPECT_EQ(jump.value, "[0, 1]");
}

TEST(Evaluate, NeverEnclosesWhatMayBeUndefined) {
  for (const char* text : {"1/0", "0*log(-1)", "tanh(tan(pi/2))", "sqrt(3 - pi)", "1/0 < 1"}) {
    const Evaluation result = evaluated(text);
    EXPECT_EQ(result.status, Status::unknown) << text;
    EXPECT_EQ(result.value, "") << text;
    EXPECT_THAT(result.reason, HasSubstr("may be undefined")) << text;
  }
  EXPECT_THAT(evaluated("1 + exp(log(sin(4)))").reason, testing::StartsWith("log(sin(4)) may"));
}

TEST(Evaluate, DecidesConditionsOnlyWhenEnclosuresDo) {
  EXPECT_EQ(evaluated("exp(pi) > pi^exp(1)").value, "true");
  EXPECT_EQ(evaluated("exp(1e-100) <= 1").value, "false");
  EXPECT_EQ(evaluated("sin(1)^2 + cos(1)^2 == 1").status, Status::unknown);
}

}  // namespace
}  // namespace lemmacert::driver

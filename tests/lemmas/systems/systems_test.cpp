#include <gtest/gtest.h>

#include "kernel/check.h"
#include "kernel/replay.h"
#include "lemmas/decide.h"
#include "lemmas/prover.h"
#include "tests/lemmas/expect_verdicts.h"

namespace lemmacert::lemmas {
namespace {

using kernel::Verdict;

TEST(Systems, ClaimsAndTheirTwins) { expect_verdicts("tests/lemmas/systems/systems.claims"); }
TEST(Systems, DeepRbm) { expect_verdicts("tests/lemmas/systems/deep-rbm.claims"); }

/// Whether the step applies to the statement, and all the goals that it leaves are proved.
bool proves(const std::string& statement, const std::string& line, bool is_defined = true) {
  Goal goal = Goal().with(language::parse_expression(statement));
  goal.is_defined = is_defined;
  Prover prover;
  const auto goals = prover.apply(goal, kernel::Step::parse(line, goal));
  return goals && prover.prove_all(*goals, {2e7, 1});
}

bool defines(const std::string& text, const std::string& rule) {
  Prover prover;
  const auto goals = prover.apply(Goal().with(defined(language::parse_expression(text))), {rule});
  return goals && prover.prove_all(*goals, {2e7, 1});
}

TEST(SystemRules, Throughout) {
  EXPECT_TRUE(defines("min(sqrt(x); x in [0, 1])", "throughout"));
  EXPECT_FALSE(defines("min(sqrt(x); x in [-1e-9, 1])", "throughout"));
  EXPECT_FALSE(defines("max(x - floor(x); x in [0, 1])", "throughout"));
  EXPECT_TRUE(defines("max(max(x*y; y in [0, x]); x in [0, 1])", "throughout"));
  EXPECT_FALSE(defines("max(x - max(floor(y); y in [0, x]); x in [0, 1])", "throughout"));
  EXPECT_FALSE(defines("min(x; x in [pi, 3])", "throughout"));
}

TEST(SystemRules, Solvable) {
  EXPECT_TRUE(defines("root(x^2 - 1; x in (-1, 1])", "solvable"));
  EXPECT_FALSE(defines("root(x^2 - 1; x in [-1, 1])", "solvable"));
  EXPECT_FALSE(defines("root(x^2 - nearby(1); x in (-1, 1])", "solvable"));
  const std::string nested = "root(x - sum(nearby(1)/2^k; k in 0..inf); x in [0, 3])";
  EXPECT_FALSE(defines(nested, "solvable"));
}

TEST(SystemRules, NowhereAndNone) {
  EXPECT_TRUE(proves("not exists x in (0, 1]: x == 0", "nowhere"));
  EXPECT_FALSE(proves("not exists x in [0, 1]: x == 0", "nowhere"));
  EXPECT_TRUE(proves("not exists unique x in (0, 1]: x == 0", "none"));
  EXPECT_FALSE(proves("not exists unique x in [0, 1]: x == 0", "none"));
}

TEST(SystemRules, Witness) {
  EXPECT_TRUE(proves("exists x in [0, 1]: x >= 1", "witness | 0 | 1"));
  EXPECT_FALSE(proves("exists x in [0, 1): x >= 1", "witness | 0 | 1"));
  EXPECT_FALSE(proves("exists x in [0, 1]: x > 1", "witness | 0 | 1"));
  EXPECT_FALSE(proves("exists x in [-1, 1]: log(x) == 0", "witness | 0 | 1", false));
}

TEST(SystemRules, Within) {
  EXPECT_TRUE(proves("exists x in [0, 1]: x^2 == 1/2", "within | 0.7 | 0.71"));
  EXPECT_FALSE(proves("exists x in [0, 0.707]: x^2 == 1/2", "within | 0.7 | 0.71"));
}

TEST(SystemRules, Crossing) {
  EXPECT_TRUE(proves("exists x in [0, 2]: 0 == x + abs(x) - 3/2", "crossing | 0 | 2"));
  EXPECT_FALSE(proves("exists x in [0, 2]: 0 == x + floor(x) - 3/2", "crossing | 0 | 2"));
  EXPECT_FALSE(proves("exists x in [0, 1/2]: 0 == x + abs(x) - 3/2", "crossing | 0 | 2"));
  for (const char* step : {"crossing | 0 | 2", "crossing | 2 | 0"})
    EXPECT_FALSE(proves("exists x in [0, 2]: 0 == x + 1e-9", step));
}

TEST(SystemRules, Dependent) {
  EXPECT_TRUE(proves("exists x in [0, 1]: 0 == x - 1/3 and 0 == 3*x - 1", "dependent | 1 | 3"));
  EXPECT_FALSE(proves("exists x in [0, 1]: 0 == x - 1/3 and 0 == 3*x - 1.01", "dependent | 1 | 3"));
}

TEST(SystemRules, Injective) {
  EXPECT_TRUE(proves("exists unique x in [0, 1]: 0 == x^2", "injective | 1"));
  EXPECT_FALSE(proves("exists unique x in [0, 1]: 0 == x^2 - x/1000", "injective | 1"));
  EXPECT_FALSE(proves("exists unique x in [0, 1]: 0 == x^2 + 1e-9", "injective | 1"));
  EXPECT_FALSE(proves("exists unique x in [0, 1]: 0 == x - floor(x)", "injective | 1"));
}

TEST(SystemRules, Only) {
  EXPECT_TRUE(proves("exists unique x in [-1, 1): x^2 == 1", "only | -1"));
  EXPECT_FALSE(proves("exists unique x in [-1, 1]: x^2 == 1", "only | -1"));
  EXPECT_FALSE(proves("exists unique x in [-1, 1]: x^2 == 1", "only | 1"));
  EXPECT_FALSE(proves("exists unique x in (-1, 1): x^2 == 1", "only | -1"));
  EXPECT_FALSE(proves("exists unique x in [0, 1]: x^2 == 2", "only | 1"));
}

TEST(SystemRules, Several) {
  EXPECT_TRUE(proves("not exists unique x in [-1, 1]: x^2 == 1e-9", "several | 0 | 0"));
  EXPECT_FALSE(proves("not exists unique x in [-1, 1]: x^2 == 0", "several | 0 | 0"));
  EXPECT_FALSE(proves("not exists unique x in [0, 1]: x^2 == 1/4", "several | 0 | -1/4"));
}

TEST(SystemRules, Everywhere) {
  EXPECT_TRUE(proves("min(x^2; x in [-1, 1]) >= 0", "everywhere | 0"));
  EXPECT_FALSE(proves("min(x^2; x in [-1, 1]) > 0", "everywhere | 0"));
  EXPECT_FALSE(proves("min(x^2; x in [1, -1]) >= 0", "everywhere | 0"));
}

TEST(SystemRules, Attained) {
  EXPECT_TRUE(proves("min(x^2; x in [-1, 1]) <= 0", "attained | 0 | 0"));
  EXPECT_FALSE(proves("max(x^2; x in [-1, 1]) <= 0", "attained | 0 | 0"));
  EXPECT_FALSE(proves("min(x^2; x in [1e-9, 1]) <= 0", "attained | 0 | 0"));
}

TEST(SystemRules, Beside) {
  const std::string step = "beside | 0 | 1 | 2 | 1";
  EXPECT_TRUE(proves("root(x^3 - 1; x in [0, 2]) >= 1", step));
  EXPECT_FALSE(proves("root(x^3 - 1; x in [0, 2]) > 1", step));
  EXPECT_FALSE(proves("root(x^3 - 1; x in [0, 2]) >= 1.001", "beside | 0 | 1 | 0 | -1"));
  EXPECT_FALSE(proves("root(x^3 - 1; x in [0, 2]) <= 0.999", step));
  EXPECT_FALSE(proves("root(x - 1/2 - 2*floor(x/2); x in [0, 2]) >= 1", "beside | 0 | 1 | 2 | -1"));
  EXPECT_FALSE(proves("root(x^3 - 1; x in [0, 2]) >= 1.001", "beside | 0 | 1 | 2 | -1"));
}

TEST(SystemRules, BothWays) {
  EXPECT_TRUE(proves("min(x^2; x in [1, 2]) == 1", "both_ways"));
  EXPECT_FALSE(proves("min(x^2; x in [1, 2]) == 1.001", "both_ways"));
  EXPECT_FALSE(proves("min(x^2; x in [1, 2]) == 0.999", "both_ways"));
}

}  // namespace
}  // namespace lemmacert::lemmas
